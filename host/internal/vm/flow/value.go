package flow

import "slices"

// Value is a function, or all the tables that one constructor makes.
type Value struct {
	// Path is set for a value of the host.
	Path string
	// Constructor and its File are set for a table of a script.
	Constructor *Constructor
	File        string
	// Names are those of the fields that scripts use, in the order of the files.
	Names []string
	// These are set if keys that may be names are worked out as the script runs.
	HasComputedReads, HasComputedWrites bool
	// IsIterated is set if pairs goes through the table.
	IsIterated bool

	function *signature
	fields   map[string]*Field
	// These have what is stored at positions, under keys that may be positions or names, and under names.
	list, computed, contents set
	// bases are the tables that it takes fields from.
	bases, callHandlers set
}

// Field is what scripts do with one name in one table.
type Field struct {
	Uses              []*Use
	IsRead, IsWritten bool

	holds *set
}

// Values returns what the field may hold.
func (f Field) Values() []*Value { return f.holds.all() }

// Field returns the zero value if nothing uses the name.
func (v *Value) Field(name string) Field {
	if field := v.fields[name]; field != nil {
		return *field
	}
	return Field{}
}

func (v *Value) fieldToChange(name string) *Field {
	if v.fields == nil {
		v.fields = map[string]*Field{}
	}
	if v.fields[name] == nil {
		v.fields[name] = &Field{}
	}
	return v.fields[name]
}

func (v *Value) addUse(use *Use) {
	field := v.fieldToChange(use.Name)
	if field.Uses == nil {
		v.Names = append(v.Names, use.Name)
	}
	field.Uses = append(field.Uses, use)
	field.IsRead = field.IsRead || !use.IsWrite && !use.isOwnDefault
	field.IsWritten = field.IsWritten || use.IsWrite
}

// Entries returns what the table may have in its list, or under other computed keys.
func (v *Value) Entries() []*Value { return slices.Concat(v.list.values, v.computed.values) }

// IsFunction reports whether the value is a function of a script.
func (v *Value) IsFunction() bool { return v.function != nil }

// Results returns what a function may give as its first result.
func (v *Value) Results() []*Value {
	if v.function == nil {
		return nil
	}
	return v.function.out.at(0).all()
}

// Use is an access to a named field or a global, and the tables that it may touch.
type Use struct {
	*Access
	File   string
	Tables []*Value
	// IsUncertain is set if it may touch other tables too.
	IsUncertain bool

	owner *set
}

// IsBeside reports whether two uses are in the same constructor.
func (u *Use) IsBeside(other *Use) bool {
	return u.InConstructor && other.InConstructor && u.owner == other.owner
}
