package closure

import (
	"cmp"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/compile"
)

// maxPortraitEntries bounds how much of a table's list, and of its fields, is compared.
const maxPortraitEntries = 64

// portraits describe the items of a catalog in words, so that they can be compared with those of another.
type portraits struct {
	*Catalog
	// codeName is the same for a function before and after the edit.
	codeName func(*compile.Function) string
	shallow  map[*Item]ID
	deep     map[*Item]ID
}

// newPortraits calls each function of a file by the ID that it has become in the catalog after the edit.
func newPortraits(c *Catalog, edited func(*compile.Function) *compile.Function, after *Catalog) *portraits {
	codeName := func(function *compile.Function) string {
		if c.fileOf(function.Chunk) == nil {
			return strconv.Itoa(function.Number) + " of " + string(function.Chunk.TokenHash[:])
		}
		if function = edited(function); function == nil {
			return "gone"
		}
		return function.Chunk.Name + " " + after.idsOf(function.Chunk).ids[function.Number].String()
	}
	return &portraits{c, codeName, map[*Item]ID{}, map[*Item]ID{}}
}

func ownPortraits(c *Catalog) *portraits {
	return newPortraits(c, func(function *compile.Function) *compile.Function { return function }, c)
}

// words describes an item, and leaves it to describe to word the values in it.
func (p *portraits) words(item *Item, describe func(lua.LValue) string) (words []string) {
	if function := item.function(); function != nil {
		words = append(words, p.codeName(function))
		for _, upvalue := range function.Upvalues {
			variable := p.Find(item.Value.(*lua.LFunction).Upvalues[upvalue.Index])
			if variable != nil && p.topLevelCell(upvalue) == nil {
				words = append(words, upvalue.Name+"="+describe(variable.loaded.list[0]))
			}
		}
		return words
	}
	if KindOf(item) == FunctionKind && item.parent == nil {
		return []string{item.step.name}
	}
	list, fields := item.loaded.list, item.loaded.fields
	for i, value := range list[:min(len(list), maxPortraitEntries)] {
		words = append(words, strconv.Itoa(i+1)+"="+describe(value))
	}
	for _, field := range fields[:min(len(fields), maxPortraitEntries)] {
		words = append(words, literalText(field.Key)+"="+describe(field.Value))
	}
	return words
}

func (p *portraits) shallowHash(item *Item) ID {
	if _, known := p.shallow[item]; !known {
		p.shallow[item] = hashOf(p.words(item, literalText)...)
	}
	return p.shallow[item]
}

// deepWords also tell what the tables and functions in an item hold.
func (p *portraits) deepWords(item *Item) []string {
	return p.words(item, func(value lua.LValue) string {
		if inner := p.Find(value); inner != nil {
			return p.shallowHash(inner).String()
		}
		return literalText(value)
	})
}

func (p *portraits) deepHash(item *Item) ID {
	if _, known := p.deep[item]; !known {
		p.deep[item] = hashOf(p.deepWords(item)...)
	}
	return p.deep[item]
}

// entriesOf returns the items that a table has by position.
func (p *portraits) entriesOf(parent *Item) (entries []*Item, siblings []sibling) {
	for step, value := range parent.steps(false) {
		entry := p.Find(value)
		if entry == nil {
			continue
		}
		s := sibling{label: strconv.Itoa(int(step.kind)), exact: p.deepHash(entry), words: p.deepWords(entry)}
		slices.Sort(s.words)
		// A function can only have become one with the same code, and a table that has a name is mostly known by that.
		if function := entry.function(); function != nil {
			s.label += p.codeName(function)
		} else if name := cmp.Or(entry.loadedLiteral("name"), entry.loadedLiteral("id")); name != "" {
			s.label += name
			s.isNamed = true
		}
		entries = append(entries, entry)
		siblings = append(siblings, s)
	}
	return entries, siblings
}

// loadedLiteral returns the text of a field, or "" if that is no string, number or boolean.
func (item *Item) loadedLiteral(name lua.LString) string {
	if value := item.loadedField(name); value != lua.LNil && isLiteral(value) {
		return literalText(value)
	}
	return ""
}
