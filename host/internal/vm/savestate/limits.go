package savestate

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
)

// docs/reference/lua.md states these limits. A reload holds a state several times over,
// and that must fit in the memory that scripts may use.
const (
	maxTables = 250_000
	maxValues = 2_000_000
	maxText   = 32 << 20
	// maxFunctions counts closures and their own variables.
	maxFunctions = 250_000
	// maxTexts counts the different texts that closures were compiled from. Together they have the budget of a program.
	maxTexts  = 2000
	textLimit = "2000 texts from loadstring, with a million tokens"
)

// shortString is how much of each string is not counted as text. The limit on values bounds that part.
const shortString = 32

// size is how much a state holds, apart from its host objects.
type size struct{ tables, values, text, functions int }

// addClosure counts every upvalue as a value, since each takes memory.
func (s *size) addClosure(closure *lua.LFunction) {
	s.functions++
	s.values += len(closure.Upvalues)
}

func (s *size) addText(length int) { s.text += max(length-shortString, 0) }

// limit is one that a state is over.
type limit struct {
	name  string
	weigh measure
}

// measure says how much one entry of a table counts towards a limit, without what lies in other tables.
type measure func(key, value lua.LValue) int

// eachOf returns the measure that adds up what a key and its value count for.
func eachOf(weigh func(lua.LValue) int) measure {
	return func(key, value lua.LValue) int { return weigh(key) + weigh(value) }
}

func tablesIn(value lua.LValue) int {
	if value.Type() == lua.LTTable {
		return 1
	}
	return 0
}

func functionsIn(value lua.LValue) int {
	if value.Type() == lua.LTFunction {
		return 1
	}
	return 0
}

func textIn(value lua.LValue) int {
	text, _ := value.(lua.LString)
	return max(len(text)-shortString, 0)
}

// exceededLimit returns the limit that the size is over, or nil.
func (s size) exceededLimit() *limit {
	switch {
	case s.tables > maxTables:
		return &limit{fmt.Sprintf("%d tables", maxTables), eachOf(tablesIn)}
	case s.values > maxValues:
		return &limit{fmt.Sprintf("%d values", maxValues), func(_, _ lua.LValue) int { return 1 }}
	case s.functions > maxFunctions:
		return &limit{fmt.Sprintf("%d closures and upvalues", maxFunctions), eachOf(functionsIn)}
	case s.text > maxText:
		return &limit{fmt.Sprintf("%d MiB of text", maxText>>20), eachOf(textIn)}
	}
	return nil
}

// objectCount is how much a state holds of one kind of host object.
type objectCount struct{ objects, entries int }

// exceededLimit returns the limit of a kind that the count is over, or nil.
func (c objectCount) exceededLimit(kind *vm.ObjectKind) *limit {
	switch {
	case c.objects > kind.MaxObjects:
		return &limit{fmt.Sprintf("%d %s", kind.MaxObjects, kind.Plural), eachOfKind(kind, func(vm.Object) int { return 1 })}
	case c.entries > kind.MaxEntries:
		return &limit{fmt.Sprintf("%d %s in %s", kind.MaxEntries, kind.EntriesName, kind.Plural), eachOfKind(kind, vm.Object.Len)}
	}
	return nil
}

// eachOfKind is eachOf for the host objects of one kind.
func eachOfKind(kind *vm.ObjectKind, weigh func(vm.Object) int) measure {
	return eachOf(func(value lua.LValue) int {
		if object, ok := value.(*lua.LUserData); ok && vm.KindOf(object) == kind {
			return weigh(vm.ObjectOf(object))
		}
		return 0
	})
}
