package closure

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/script"
)

// While a mod is off, what the state has of it sleeps: its functions do nothing and its tables
// are empty. Each keeps an ID, by which it wakes when the mod is back.

// hasMod takes a name in any letter case, or "" for the rules.
func hasMod(program *script.Program, mod string) bool {
	return mod == "" || slices.ContainsFunc(program.Mods(), func(name string) bool { return text.Fold(name) == text.Fold(mod) })
}

func doNothing(*lua.LState) int { return 0 }

// sleepingClosure is given the function's source if its mod is only now going off.
func (l *Linker) sleepingClosure(saved Closure, function *compile.Function) *lua.LFunction {
	if function != nil {
		saved.Code.ID = l.from.idsOf(function.Chunk).sleepingIDs[function.Number]
	}
	value := &lua.LFunction{IsG: true, GFunction: doNothing, Env: l.to.globals}
	l.to.sleepers[value] = saved
	return value
}

func (l *Linker) sleeper(kind Kind, id ID) *Item {
	item := l.standIn(kind, doNothing)
	item.IsAsleep = true
	item.id = id
	return item
}

// wake returns a stand-in again unless an edit has brought the item back.
func (l *Linker) wake(kind Kind, id ID) *Item {
	if l.from != l.to && l.bySleepingID == nil {
		l.bySleepingID = map[ID]*Item{}
		l.items.walk()
		for _, item := range l.to.items {
			if !l.items.taken[item] {
				l.bySleepingID[l.items.new.sleepingID(item)] = item
			}
		}
	}
	if item := l.bySleepingID[id]; item != nil && KindOf(item) == kind {
		return item
	}
	return l.sleeper(kind, id)
}

// sleepingID is an item's ID, unless the way to it has a position. Other mods may shift that, so what the item holds counts instead.
func (p *portraits) sleepingID(item *Item) ID {
	if entry := p.positionedOnWayTo(item); entry != nil {
		return p.deepHash(entry).with(item.step.name, p.deepHash(item).String())
	}
	return item.id
}

// isOfModThatGoesOff is for an item with no match. Unless scripts were edited too, only a mod can have taken it away.
func (l *Linker) isOfModThatGoesOff(item *Item) bool {
	goesOff := func(mod string) bool { return !hasMod(l.to.program, mod) }
	if !l.code.hasEdits {
		return slices.ContainsFunc(l.from.program.Mods(), goesOff)
	}
	return slices.ContainsFunc(l.from.functionsNear(item), func(f *compile.Function) bool { return goesOff(l.from.fileOf(f.Chunk).Mod) })
}

// isBuiltInClass is for an item with no match. The scripts have then stopped requiring its module.
// That module has left its own tables in the state, which must not hold up the save.
func (l *Linker) isBuiltInClass(item *Item) bool {
	root := item
	for root.parent != nil {
		root = root.parent
	}
	module := l.from.moduleOf(root)
	return KindOf(item) == TableKind && module != nil && module.IsBuiltIn
}
