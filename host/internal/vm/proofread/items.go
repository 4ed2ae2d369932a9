package proofread

import (
	"slices"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/flow"
)

// Items describe the tables that the host draws.
type Items struct {
	// Callbacks are those that return items, in lists of any depth.
	Callbacks []string
	// Kinds has the fields that make a table an item, each with the further fields that it brings.
	Kinds map[string][]string
	// Shapes has the further fields that only some shapes bring, by the word in the field that ShapeField names.
	Shapes     map[string][]string
	ShapeField string
	// Members is the field of such a shape that holds further items.
	Members string
	// Declared are the sprites whose items read further fields.
	Declared DeclaredSprites
	// Common are the fields of every item, and OfLists those of a list.
	Common, OfLists []string
	// Position is the field that tells an item from other tables with a sprite or a text.
	Position string
	// Colors are the fields that hold one.
	Colors []string
}

// DeclaredSprites describe the sprites that the scripts have declared.
type DeclaredSprites struct {
	// Field is that which names an item's sprite, and Fields are those that a declared sprite brings.
	Field  string
	Fields []string
	// Names has the folded names that the source declares.
	Names map[string]bool
}

// fieldsOf takes a computed name to be a declared one, if there are any.
func (d DeclaredSprites) fieldsOf(table *flow.Value) []string {
	for _, use := range table.Field(d.Field).Uses {
		if use.IsWrite && len(d.Names) > 0 && (use.Word == "" || d.Names[text.Fold(use.Word)]) {
			return d.Fields
		}
	}
	return nil
}

func (items Items) allFields() []string {
	all := slices.Concat(items.Common, items.OfLists)
	for kind, fields := range items.Kinds {
		all = append(append(all, kind), fields...)
	}
	return all
}

// findInItems finds the fields that nothing reads, and that are nearly one which the item lacks.
// Any other field is the script's own.
func (s *search) findInItems() {
	drawn := s.drawnTables()
	allFields := s.Items.allFields()
	for _, table := range s.graph.Tables {
		fields := s.fieldsOfItem(table, drawn[table])
		for _, name := range table.Names {
			if fields == nil || slices.Contains(allFields, name) || slices.Contains(fields, name) || s.mayBeRead(table, name) {
				continue
			}
			meant := s.meantAmong(name, fields, text.IsMisspelling)
			for _, write := range table.Field(name).Uses {
				if meant != "" && !s.isFull() && s.isNeverRead(write) && !isSetToo(table, meant, write) {
					s.add(write, "there is no field of an item called %.60q%s", name, didYouMean(meant))
				}
			}
		}
	}
}

// fieldsOfItem returns the fields that the host would read from a table, or nil if it is neither an item nor drawn.
func (s *search) fieldsOfItem(table *flow.Value, isDrawn bool) (fields []string) {
	hasPosition := table.Field(s.Items.Position).IsWritten
	fields = s.fieldsOfShape(table)
	if !isDrawn && !hasPosition && fields == nil {
		return nil
	}
	kinds := sortedKeys(s.Items.Kinds)
	for _, kind := range kinds {
		if table.Field(kind).IsWritten {
			fields = append(fields, s.Items.Kinds[kind]...)
		}
	}
	hasKind := slices.ContainsFunc(kinds, func(kind string) bool { return table.Field(kind).IsWritten })
	switch {
	case hasKind:
		return slices.Concat(s.Items.Common, fields, kinds, s.Items.Declared.fieldsOf(table))
	case isDrawn:
		return slices.Concat(kinds, s.Items.OfLists)
	}
	return nil
}

// fieldsOfShape returns the fields that a table has because of the shape that its constructor names.
func (s *search) fieldsOfShape(table *flow.Value) (fields []string) {
	for _, use := range table.Field(s.Items.ShapeField).Uses {
		fields = append(fields, s.Items.Shapes[use.Word]...)
	}
	return fields
}

// drawnTables returns the items and lists that the callbacks may return.
func (s *search) drawnTables() map[*flow.Value]bool {
	var queue []*flow.Value
	for _, callback := range s.Items.Callbacks {
		queue = append(queue, s.resultsOf(callback)...)
	}
	drawn := map[*flow.Value]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if table := queue[0]; !drawn[table] {
			drawn[table] = true
			queue = append(queue, table.Entries()...)
			if slices.Contains(s.fieldsOfShape(table), s.Items.Members) {
				queue = append(queue, table.Field(s.Items.Members).Values()...)
			}
		}
	}
	return drawn
}

// isSetToo reports whether the table that a write touches also gets the field that may have been meant.
// A constructor is not excused by a helper or a class that gives many tables that field as a default.
func isSetToo(table *flow.Value, meant string, write *flow.Use) bool {
	return slices.ContainsFunc(table.Field(meant).Uses, func(other *flow.Use) bool {
		isOnlyHere := !other.InConstructor && len(other.Tables) == 1
		return other.IsWrite && (!write.InConstructor || other.IsBeside(write) || isOnlyHere)
	})
}
