package closure

import (
	"iter"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/compile"
)

// step leads from an item to one that it held when loading ended.
type step struct {
	kind stepKind
	// name is that of a root, a field or an upvalue. For a key that is a number or a boolean, it is the key's text.
	name string
	// position counts from 1, along the list or among the keys that are tables and functions.
	position int
}

type stepKind byte

const (
	rootStep stepKind = iota
	fieldStep
	// literalKeyStep is a field whose key is a number or a boolean.
	literalKeyStep
	metatableStep
	upvalueStep
	environmentStep
	// valueStep leads from a variable to what is in it.
	valueStep

	// These go by position.
	listStep
	keyStep
	keyedValueStep
)

// steps yields the tables, functions and variables in an item: either those that have names, or those that have positions.
func (item *Item) steps(byName bool) iter.Seq2[step, any] {
	return func(yield func(step, any) bool) {
		goesOn := true
		offer := func(s step, value any) {
			if goesOn && hasItem(value) {
				goesOn = yield(s, value)
			}
		}
		if byName {
			item.offerNamed(offer)
		} else if _, isTable := item.Value.(*lua.LTable); isTable {
			item.offerPositioned(offer)
		}
	}
}

func (item *Item) offerNamed(offer func(step, any)) {
	switch value := item.Value.(type) {
	case *lua.Upvalue:
		offer(step{kind: valueStep}, item.loaded.list[0])
	case *lua.LFunction:
		if function := compile.FunctionOf(value); function != nil {
			for _, upvalue := range function.Upvalues {
				offer(step{kind: upvalueStep, name: upvalue.Name}, value.Upvalues[upvalue.Index])
			}
			offer(step{kind: environmentStep}, value.Env)
		}
	case *lua.LTable:
		for _, field := range item.loaded.fields {
			if name, isName := field.Key.(lua.LString); isName {
				offer(step{kind: fieldStep, name: string(name)}, field.Value)
			} else if isLiteral(field.Key) && hasItem(field.Value) {
				offer(step{kind: literalKeyStep, name: literalText(field.Key)}, field.Value)
			}
		}
		offer(step{kind: metatableStep}, item.loaded.metatable)
	}
}

func (item *Item) offerPositioned(offer func(step, any)) {
	for i, value := range item.loaded.list {
		offer(step{kind: listStep, position: i + 1}, value)
	}
	position := 0
	for _, field := range item.loaded.fields {
		if !isLiteral(field.Key) {
			position++
			offer(step{kind: keyStep, position: position}, field.Key)
			offer(step{kind: keyedValueStep, position: position}, field.Value)
		}
	}
}

// isLiteral reports whether a value is the same in every VM.
func isLiteral(value lua.LValue) bool {
	return !hasItem(value) && value.Type() != lua.LTUserData
}

// literalText is different for any two literals of one type. For other values it is their type.
func literalText(value lua.LValue) string {
	if n, isNumber := value.(lua.LNumber); isNumber {
		return strconv.FormatFloat(float64(n), 'g', -1, 64)
	}
	if isLiteral(value) {
		return value.String()
	}
	return value.Type().String()
}
