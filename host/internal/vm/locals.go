package vm

import (
	"fmt"
	"iter"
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
	maxShownLocals = 8
	maxShownLength = 100
	// A table shows more than minShownEntries only if there is room.
	minShownEntries = 3
)

// LocalsAt returns the locals and upvalues that a running line names, but for those that hold functions.
// It calls no metamethod.
func (m *VM) LocalsAt(place script.Place) (locals []script.Local) {
	for f := range m.frames() {
		if f.place() != place || !f.KnowsLocals() {
			continue
		}
		variables, fields := proofread.NamesInLine(m.program, place)
		var names []string
		var values []lua.LValue
		for _, name := range variables {
			if value, found := m.variableOf(f, name); found && !isFunction(value) && len(names) < maxShownLocals {
				names = append(names, name)
				values = append(values, value)
			}
		}
		room := roomForEachTable(values)
		for i, name := range names {
			shown := text.Printable(text.Shorten(sketch(values[i], fields, room), maxShownLength))
			locals = append(locals, script.Local{Name: text.Shorten(name, maxShownLength), Value: shown})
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

// roomForEachTable shares a line among the values that are tables with data.
func roomForEachTable(values []lua.LValue) int {
	count := 0
	for _, value := range values {
		if t, isTable := value.(*lua.LTable); isTable && hasData(table.Of(t)) {
			count++
		}
	}
	return maxShownLength / max(count, 1)
}

// Sketch writes the start of a table, or else a whole value.
func Sketch(value lua.LValue) string { return sketch(value, nil, 0) }

// sketch puts the wanted fields of a table first, and only counts its named functions. Room is a length in bytes.
func sketch(value lua.LValue, wanted []string, room int) string {
	t, isTable := value.(*lua.LTable)
	if !isTable {
		return Describe(value)
	}
	var entries []string
	position := 1
	length := len("{...}")
	for key, held := range dataOf(table.Of(t), wanted) {
		entry := brief(held)
		if key == lua.LNumber(position) {
			position++
		} else {
			entry = strings.TrimPrefix(PathStep(key), ".") + " = " + entry
		}
		length += len(entry) + len(", ")
		if len(entries) >= minShownEntries && length > room {
			return "{" + strings.Join(entries, ", ") + ", ...}"
		}
		entries = append(entries, entry)
	}
	if functions := countFunctions(table.Of(t)); functions > 0 {
		entries = append(entries, text.Count(functions, "function"))
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

// dataOf yields the entries that are not named functions, with the wanted fields first.
func dataOf(t *table.Table, wanted []string) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		seen := map[lua.LValue]bool{}
		offer := func(key, value lua.LValue) (goesOn bool) {
			if value == lua.LNil || isNamedFunction(key, value) || seen[key] {
				return true
			}
			seen[key] = true
			return yield(key, value)
		}
		for _, name := range wanted {
			if key := lua.LString(name); !offer(key, t.Get(key)) {
				return
			}
		}
		for key, value := range t.All() {
			if !offer(key, value) {
				return
			}
		}
	}
}

func hasData(t *table.Table) bool {
	for range dataOf(t, nil) {
		return true
	}
	return false
}

func countFunctions(t *table.Table) (count int) {
	for key, value := range t.All() {
		if isNamedFunction(key, value) {
			count++
		}
	}
	return count
}

// isNamedFunction is true of what a module offers. A list of functions is data.
func isNamedFunction(key, value lua.LValue) bool {
	return key.Type() == lua.LTString && isFunction(value)
}

func isFunction(value lua.LValue) bool { return value.Type() == lua.LTFunction }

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
