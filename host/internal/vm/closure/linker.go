package closure

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// Kind is the type of an item's value. Saved states hold these numbers.
type Kind byte

const (
	TableKind Kind = iota
	FunctionKind
	VariableKind
)

// KindOf returns the type of an item's value.
func KindOf(item *Item) Kind {
	switch item.Value.(type) {
	case *lua.LTable:
		return TableKind
	case *lua.LFunction:
		return FunctionKind
	}
	return VariableKind
}

// Linker finds in a VM what a saved state refers to. For whatever it cannot find, it
// gives a stand-in with a Loss. A state that still has one of those cannot be saved.
type Linker struct {
	to    *Catalog
	store *table.Store
	// from is the catalog that the state was saved with. It is another than to only after an edit, and so are the matches set.
	from  *Catalog
	code  *codeMatch
	items *itemMatch

	linked map[reference]*Item
	// bySleepingID is for waking the items of mods that are on again.
	bySleepingID map[ID]*Item
	sleeping     *portraits
	// lostFunctions saves finding a line again for each closure of one function.
	lostFunctions map[*compile.Function]*script.Fault
	standIns      int
}

type reference struct {
	kind     Kind
	id       ID
	isAsleep bool
}

// NewLinker links into the VM of one catalog what was saved in the VM of another, or of the same.
func NewLinker(from, to *Catalog, store *table.Store) *Linker {
	l := &Linker{from: from, to: to, store: store, linked: map[reference]*Item{}, lostFunctions: map[*compile.Function]*script.Fault{}}
	from.identify()
	to.identify()
	if from != to {
		l.code = matchCode(from.program, to.program)
		l.items = matchItems(from, to, l.code)
		l.sleeping = ownPortraits(from)
	}
	return l
}

// StandIns returns how many the linker has made.
func (l *Linker) StandIns() int { return l.standIns }

// Item returns the item that a state has under an ID. It is always of the kind that is asked for.
func (l *Linker) Item(kind Kind, id ID, isAsleep bool) *Item {
	key := reference{kind, id, isAsleep}
	if l.linked[key] == nil {
		l.linked[key] = l.link(key)
	}
	return l.linked[key]
}

func (l *Linker) link(saved reference) *Item {
	if saved.isAsleep {
		return l.wake(saved.kind, saved.id)
	}
	item := l.from.byID[saved.id]
	switch {
	case item == nil || KindOf(item) != saved.kind:
		return l.lose(saved.kind, l.to.program.FaultAt(script.Place{}, "refers to something that the scripts do not make"))
	case l.from == l.to:
		return item
	case l.items.partnerOf(item) != nil:
		return l.items.partnerOf(item)
	case l.isOfModThatGoesOff(item) || l.isBuiltInClass(item):
		return l.sleeper(saved.kind, l.sleeping.sleepingID(item))
	}
	// The edit may have taken the last use of a function away, and left its definition.
	if edited := l.code.newOf[item.function()]; edited != nil {
		if value, _ := l.to.build(edited, Closure{}); value != nil {
			return &Item{Value: value}
		}
	}
	return l.lose(saved.kind, l.lossOfItem(item))
}

// Closure returns a function that was made after loading.
func (l *Linker) Closure(saved Closure) *lua.LFunction {
	function := saved.Code.Generated
	if function == nil {
		file := l.from.program.FileWithKey(saved.Code.File)
		before := l.from.functionWithID(file, saved.Code.ID)
		mod, _ := script.SplitModFile(saved.Code.File)
		switch {
		case !hasMod(l.to.program, mod):
			return l.sleepingClosure(saved, before)
		case before == nil:
			// Its mod was off, so there is no earlier source to go by.
			function = l.to.functionWithID(l.to.program.FileWithKey(saved.Code.File), saved.Code.ID)
		case l.from == l.to:
			function = before
		default:
			function = l.code.newOf[before]
		}
		if function == nil {
			return l.lose(FunctionKind, l.lossOfFunction(saved.Code.File, before)).Value.(*lua.LFunction)
		}
	}
	value, lacking := l.to.build(function, saved)
	if value == nil {
		message := fmt.Sprintf("is a function that now uses the local '%s', and was made without it", lacking)
		return l.lose(FunctionKind, l.to.program.FaultAt(PlaceOf(function), message+advice)).Value.(*lua.LFunction)
	}
	return value
}

// IsUncertain reports whether an edit has left it open what became of the item with an ID.
func (l *Linker) IsUncertain(id ID) bool {
	item := l.from.byID[id]
	return l.from != l.to && item != nil && l.items.isUncertain(item)
}

// advice ends the message of a loss.
const advice = "; save again once state no longer has it, or remove it in reloaded()"

func fate(isUncertain bool) string {
	if isUncertain {
		return "and it is not certain which that is in the new scripts" + advice
	}
	return "which the new scripts no longer have" + advice
}

// lossOfFunction takes nil for a function whose source is not known.
func (l *Linker) lossOfFunction(file string, before *compile.Function) *script.Fault {
	if before == nil {
		return l.to.program.FaultAt(script.Place{}, fmt.Sprintf("is a function of %.100q, %s", file, fate(false)))
	}
	if l.lostFunctions[before] == nil {
		place := PlaceOf(before)
		message := fmt.Sprintf("is the function that was at %v, %s", place, fate(l.code.isUncertain(before)))
		l.lostFunctions[before] = l.from.program.FaultAt(place, message)
	}
	return l.lostFunctions[before]
}

func (l *Linker) lossOfItem(item *Item) *script.Fault {
	if function := item.function(); function != nil && l.code.newOf[function] == nil && l.from.fileOf(function.Chunk) != nil {
		return l.lossOfFunction("", function)
	}
	what := [...]string{TableKind: "table", FunctionKind: "function", VariableKind: "variable"}[KindOf(item)]
	message := fmt.Sprintf("is the %s %s, %s", what, l.from.Path(item), fate(l.items.isUncertain(item)))
	return l.from.program.FaultAt(l.from.placeOf(item), message)
}

func (l *Linker) lose(kind Kind, loss *script.Fault) *Item {
	item := l.standIn(kind, func(L *lua.LState) int {
		L.RaiseError("the function that is called %s", loss.Message)
		return 0
	})
	item.Loss = loss
	return item
}

// standIn lists an empty table, an empty variable, or a function with the given body.
func (l *Linker) standIn(kind Kind, body lua.LGFunction) *Item {
	l.standIns++
	item := &Item{loaded: contents{metatable: lua.LNil}}
	switch kind {
	case TableKind:
		item.Value = l.store.New(nil, 0).Lua()
	case FunctionKind:
		item.Value = &lua.LFunction{IsG: true, GFunction: body, Env: l.to.globals}
	default:
		item.Value = NewCell()
	}
	l.to.byValue[item.Value] = item
	return item
}

// NewCell returns a variable that belongs to no running function, and holds nil.
func NewCell() *lua.Upvalue {
	cell := &lua.Upvalue{}
	cell.SetValue(lua.LNil)
	return cell
}
