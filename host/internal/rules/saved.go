package rules

import (
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/savedata"
	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

// These are game.saved and game.save. docs/reference/saving.md describes them.

// savedKey is where the VM's host state has the run's writes. For the game ("") and for each mod that has saved,
// that table has one with valuesKey, the JSON of each value that differs from the starting data, and sizeKey.
const (
	savedKey  = lua.LString("saved")
	valuesKey = lua.LString("values")
	sizeKey   = lua.LString("size")
)

// startingData is a setup's options and saved data, read once for all the games under the same rules.
type startingData struct {
	options, saved savedata.Set
	// templates has the saved data of the game and of each mod, by its folded name, once that has been read.
	templates sync.Map
}

func readStartingData(setup Setup) *startingData {
	// The host wrote these, or else the reader of a replay has checked them.
	options, _ := savedata.Parse(setup.Options)
	saved, _ := savedata.Parse(setup.Saved)
	return &startingData{options: options, saved: saved}
}

func (d *startingData) templateOf(mod string) template {
	if known, found := d.templates.Load(mod); found {
		return known.(template)
	}
	members := map[string]any{}
	for name, value := range d.saved.Of(mod) {
		members[name] = value.Decode()
	}
	made := templateOfObject(members)
	d.templates.Store(mod, made)
	return made
}

// SavedAtStart returns the saved data that the run began with.
func (r *Rules) SavedAtStart() savedata.Set { return r.start.saved }

func (g *Game) defineSavedData() {
	g.vm.Define(g.globals.game, vm.Functions{"save": g.luaSave})
	g.vm.DefinePure(g.globals.game, vm.Functions{"option": g.luaOption})
	// What game.saved holds depends on who reads it, so it is no field.
	metatable := g.vm.Define(g.vm.NewTable(), vm.Functions{"__index": g.luaSaved})
	g.vm.Tables.SetMetatable(table.Of(g.globals.game), metatable)
}

func (g *Game) luaSaved() int {
	if g.vm.L.Get(2) != lua.LString("saved") {
		return g.vm.Push(lua.LNil)
	}
	mod := text.Fold(g.vm.CallingMod())
	if g.savedCopies == nil {
		g.savedCopies = map[string]lua.LValue{}
	}
	if g.savedCopies[mod] == nil {
		g.savedCopies[mod] = g.rules.start.templateOf(mod).copyInto(g.vm)
	}
	return g.vm.Push(g.savedCopies[mod])
}

func (g *Game) luaSave() int {
	g.mustBeInStep("game.save")
	key, isString := g.vm.L.Get(1).(lua.LString)
	if !isString || len(key) > maxNameLength {
		g.vm.Fail(`game.save: the key must be a string of at most %d bytes, as in game.save("best", 10), but it is %s`, maxNameLength, describe(g.vm.L.Get(1)))
	}
	if g.vm.L.GetTop() < 2 {
		g.vm.Fail("game.save: the value for %s is missing; to delete it, give nil", describe(key))
	}
	reader := plainReader{path: []lua.LValue{key}}
	decoded, err := reader.read(g.vm.L.Get(2))
	const workPerByte = 4
	g.vm.Spend(workPerByte * min(reader.leastBytes, savedata.MaxBytes))
	if err == nil {
		err = g.write(savedata.KeyFor(g.vm.CallingMod(), savedata.NameOf(string(key))), savedata.Encode(decoded))
	}
	if err != nil {
		g.vm.Fail("game.save: %s %v", strings.TrimPrefix(vm.Path(reader.path), "."), err)
	}
	return 0
}

// write notes a value in the host state, unless it would pass the limit.
func (g *Game) write(key savedata.Key, value savedata.Value) error {
	first := g.rules.start.saved.At(key)
	old := first
	own := subtable(subtable(g.vm.HostState(), savedKey), lua.LString(key.Mod))
	if written, found := fieldOf(subtable(own, valuesKey), lua.LString(key.Name)).(lua.LString); found {
		old = savedata.Value(written)
	}
	if value == old {
		return nil
	}
	size, isKnown := fieldOf(own, sizeKey).(lua.LNumber)
	if !isKnown {
		size = lua.LNumber(g.rules.start.saved.Of(key.Mod).Size())
	}
	growth := lua.LNumber(savedata.SizeOf(key.Name, value) - savedata.SizeOf(key.Name, old))
	// Data that was edited by hand may be over the limit already. It can still be made smaller.
	if growth > 0 && size+growth > savedata.MaxBytes {
		return errTooMuchData
	}

	own = g.needSubtable(g.needSubtable(g.vm.HostState(), savedKey), lua.LString(key.Mod))
	var entry lua.LValue = lua.LString(value)
	if value == first {
		entry = lua.LNil
	}
	g.vm.Tables.Set(g.needSubtable(own, valuesKey), lua.LString(key.Name), entry)
	g.vm.Tables.Set(own, sizeKey, size+growth)
	return nil
}

// Writes returns how the run has changed the saved data so far. An empty value is one that it has deleted.
func (g *Game) Writes() (writes savedata.Set) {
	all := subtable(g.vm.HostState(), savedKey)
	if all == nil {
		return writes
	}
	for mod := range all.Named() {
		values := savedata.Values{}
		if written := subtable(subtable(all, lua.LString(mod)), valuesKey); written != nil {
			for name, value := range written.Named() {
				values[name] = savedata.Value(vm.Text(value))
			}
		}
		writes = writes.With(mod, values)
	}
	return writes
}

// fieldOf takes a nil table for an empty one.
func fieldOf(t *table.Table, key lua.LString) lua.LValue {
	if t == nil {
		return lua.LNil
	}
	return t.Get(key)
}

// subtable returns nil if there is none.
func subtable(t *table.Table, key lua.LString) *table.Table {
	found, _ := fieldOf(t, key).(*lua.LTable)
	return table.Of(found)
}

// needSubtable makes one if there is none.
func (g *Game) needSubtable(t *table.Table, key lua.LString) *table.Table {
	if subtable(t, key) == nil {
		g.vm.Tables.Set(t, key, g.vm.NewTable())
	}
	return subtable(t, key)
}
