package rules

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/inspect"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// Outline lists state and, below it, the tables whose paths are open.
func (g *Game) Outline(open map[string]bool) []inspect.Row {
	state, ok := g.global(StateName).(*lua.LTable)
	if !ok {
		return nil
	}
	return inspect.Outline(g.vm, state, StateName, open)
}

// Differences compares all that the scripts of two games under the same rules can reach, state first.
func (g *Game) Differences(other *Game) []inspect.Difference {
	return inspect.Differences(g.vm, other.vm, StateName)
}

// HostTable is a table that the host gives to scripts.
type HostTable struct {
	Path   string
	Fields []string
}

// HostTables returns game, input, and the tables in that.
func HostTables() (tables []HostTable) {
	g := &Game{rules: &Rules{}, vm: vm.New(&script.Program{}, 0, nil)}
	g.defineGlobals()
	for i, t := range []*lua.LTable{g.globals.game, g.globals.input, g.globals.pointer, g.globals.held, g.globals.pressed} {
		host := HostTable{Path: [...]string{"game", "input", "input.pointer", "input.held", "input.pressed"}[i]}
		for name := range table.Of(t).All() {
			host.Fields = append(host.Fields, vm.Text(name))
		}
		tables = append(tables, host)
	}
	return tables
}

// FaultAtFunction returns a fault at the line where a global function is defined.
func (g *Game) FaultAtFunction(function, message string) *script.Fault {
	return g.vm.FaultAtFunction(g.global(function), message)
}

// HasHitboxes reports whether the scripts can draw any.
func (g *Game) HasHitboxes() bool { return g.global("hitboxes").Type() == lua.LTFunction }

// HitboxRunner calls hitboxes() in a VM of its own, so that looking cannot change a run.
type HitboxRunner struct{ game *Game }

// Hitboxes returns those of a checkpoint. They are valid until the call after next.
func (l *HitboxRunner) Hitboxes(r *Rules, at Checkpoint) (items []scene.Item, err error) {
	if l.game == nil || l.game.rules != r {
		l.game, err = r.RestoreWithoutSnapshot(at, nil)
	} else {
		err = l.game.rewindTo(at)
	}
	if err == nil && l.game.HasHitboxes() {
		err = l.game.draw("hitboxes")
		items = l.game.items
	}
	if err != nil {
		l.game = nil
		return nil, err
	}
	return items, nil
}
