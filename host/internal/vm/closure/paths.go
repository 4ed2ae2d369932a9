package closure

import (
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/script"
)

// maxPathSteps is how much of the end of a long path is shown.
const maxPathSteps = 8

// Path returns the way to an item from the nearest variable or module, as in kinds.crow.
func (c *Catalog) Path(item *Item) string {
	var steps []string
	for at := item; at != nil && len(steps) < maxPathSteps; at = at.parent {
		text, startsPath := c.stepText(at)
		steps = append(steps, text)
		if startsPath {
			break
		}
	}
	slices.Reverse(steps)
	return strings.TrimPrefix(strings.Join(steps, ""), ".")
}

func (c *Catalog) stepText(item *Item) (text string, startsPath bool) {
	switch s := item.step; s.kind {
	case rootStep:
		if file := c.moduleOf(item); file != nil {
			return file.ModuleName(), true
		}
		return s.name, true
	case upvalueStep:
		return s.name, true
	case fieldStep:
		return "." + s.name, item.parent.Value == c.globals
	case literalKeyStep:
		return "[" + s.name + "]", false
	case listStep:
		return "[" + strconv.Itoa(s.position) + "]", false
	case metatableStep:
		return ".(metatable)", false
	case valueStep:
		return "", false
	}
	return "[…]", false
}

// moduleOf returns the file that returned an item, or nil.
func (c *Catalog) moduleOf(item *Item) *script.File {
	if key, isModule := strings.CutPrefix(item.step.name, modulePrefix); isModule && item.parent == nil {
		return c.program.FileWithKey(key)
	}
	return nil
}

// NameOfBuiltIn returns the name of a function that is written in Go, or "" if it has none.
func (c *Catalog) NameOfBuiltIn(value *lua.LFunction) string {
	if c == nil {
		return ""
	}
	if sleeper, found := c.sleepers[value]; found {
		return "of " + sleeper.Code.File + ", which is off"
	}
	if item := c.Find(value); item != nil {
		return c.Path(item)
	}
	return ""
}

// ClassName returns what the scripts call a listed table that serves as a class, or "" for any other value.
func (c *Catalog) ClassName(value *lua.LTable) string {
	item := c.Find(value)
	if item == nil || item.IsAsleep || item.Loss != nil {
		return ""
	}
	metatable, _ := item.loaded.metatable.(*lua.LTable)
	makesInstances := metatable != nil && metatable.RawGetString("__call") != lua.LNil && metatable.RawGetString("__index") != lua.LValue(metatable)
	if item.loadedField("__index") == lua.LNil && !makesInstances {
		return ""
	}
	// Some libraries keep the metatable of the instances in a field of the class.
	name, _, _ := strings.Cut(c.Path(item), ".__")
	return name
}

// functionsNear returns the functions of files that are in an item, and then those on the way to it.
func (c *Catalog) functionsNear(item *Item) (functions []*compile.Function) {
	add := func(near *Item) {
		if near != nil && near.function() != nil && c.fileOf(near.function().Chunk) != nil {
			functions = append(functions, near.function())
		}
	}
	for _, value := range item.steps(true) {
		add(c.Find(value))
	}
	for at := item; at != nil; at = at.parent {
		add(at)
	}
	return functions
}

// placeOf returns a line that has to do with an item, or the zero place.
func (c *Catalog) placeOf(item *Item) script.Place {
	if functions := c.functionsNear(item); len(functions) > 0 {
		return PlaceOf(functions[0])
	}
	return script.Place{}
}
