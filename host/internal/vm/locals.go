package vm

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/closure"
	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/proofread"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// These keep the values that a fault shows to a line or two.
const (
	maxShownLocals  = 8
	maxShownEntries = 3
	maxShownLength  = 100
)

// LocalsAt returns the locals and upvalues that a running line names, but for those that hold functions.
// It calls no metamethod.
func (m *VM) LocalsAt(place script.Place) (locals []script.Local) {
	for f := range m.frames() {
		if f.place() != place || !f.KnowsLocals() {
			continue
		}
		variables, fields := proofread.NamesInLine(m.program, place)
		for _, name := range variables {
			value, found := m.variableOf(f, name)
			if found && value.Type() != lua.LTFunction && len(locals) < maxShownLocals {
				shown := text.Printable(text.Shorten(Sketch(value, fields), maxShownLength))
				locals = append(locals, script.Local{Name: text.Shorten(name, maxShownLength), Value: shown})
			}
		}
		break
	}
	return locals
}

func (m *VM) variableOf(f frame, name string) (value lua.LValue, found bool) {
	if register, isLocal := f.Register(name); isLocal {
		nameOfRegister, value := m.L.GetLocal(f.info, register+1)
		return value, nameOfRegister != "" && value != nil
	}
	if index := slices.Index(f.function.Proto.DbgUpvalues, name); index >= 0 {
		return f.function.Upvalues[index].Value(), true
	}
	return nil, false
}

// Sketch writes the start of a table, with the wanted fields first, or else a whole value.
func Sketch(value lua.LValue, wanted []string) string {
	t, isTable := value.(*lua.LTable)
	if !isTable {
		return Describe(value)
	}
	keys := firstKeys(table.Of(t), wanted)
	var entries []string
	position := 1
	for _, key := range keys {
		entry := brief(table.Of(t).Get(key))
		if key == lua.LNumber(position) {
			position++
		} else {
			entry = strings.TrimPrefix(PathStep(key), ".") + " = " + entry
		}
		entries = append(entries, entry)
	}
	if len(keys) < table.Of(t).Len()+table.Of(t).FieldCount() {
		entries = append(entries, "...")
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

func firstKeys(t *table.Table, wanted []string) (keys []lua.LValue) {
	add := func(key lua.LValue) {
		if len(keys) < maxShownEntries && t.Get(key) != lua.LNil && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	for _, name := range wanted {
		add(lua.LString(name))
	}
	for key := range t.All() {
		if len(keys) == maxShownEntries {
			break
		}
		add(key)
	}
	return keys
}

// brief writes a value that is inside a table.
func brief(value lua.LValue) string {
	switch v := value.(type) {
	case *lua.LFunction:
		if function := compile.FunctionOf(v); function != nil {
			return "function " + closure.PlaceOf(function).String()
		}
	case *lua.LTable:
		if table.Of(v).Len()+table.Of(v).FieldCount() == 0 {
			return "{}"
		}
		return "{...}"
	case lua.LNumber:
		if len(Text(v)) > 10 {
			return fmt.Sprintf("%.7g", float64(v))
		}
	}
	return Describe(value)
}
