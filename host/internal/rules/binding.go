package rules

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
	"windfall/host/internal/text"
)

// basicBindingNames are what game.binding takes in all rules, in the order of scene.Binding.
func basicBindingNames() []string {
	return []string{"x", "y", "primary", "secondary", "left", "right", "up", "down"}
}

func aimBindingNames() []string {
	return []string{"aim", "aim_x", "aim_y", "aim_left", "aim_right", "aim_up", "aim_down"}
}

// BindingNames lists all that game.binding takes.
func (d Declaration) BindingNames() []string {
	names := basicBindingNames()
	if d.Input.HasAim {
		names = append(names, aimBindingNames()...)
	}
	for _, button := range d.Input.Buttons {
		names = append(names, button.Name)
	}
	return names
}

// StandIn returns the character that game.binding gives for one of those names and a player, counted from 0.
func (d Declaration) StandIn(name string, player int) rune {
	if index := slices.Index(basicBindingNames(), name); index >= 0 && player == 0 {
		return scene.Binding(index).Rune()
	}
	// Two names may come to the same number. The later one then takes the next that is free.
	taken := make([]uint16, 0, 64)
	for _, other := range slices.Concat(basicBindingNames(), aimBindingNames(), d.Input.Layout().Names()) {
		number := scene.NumberOfBinding(other)
		for slices.Contains(taken, number) {
			number = (number + 1) % scene.DeclaredBindings
		}
		if other == name {
			return scene.DeclaredStandIn(number, player)
		}
		taken = append(taken, number)
	}
	return 0
}

// luaBinding gives a placeholder and not the name of a key, so that a run never depends on the player's keys.
func (g *Game) luaBinding() int {
	name := g.vm.StringArg(1)
	scheme := g.declared.Input
	if names := g.declared.BindingNames(); !slices.Contains(names, name) {
		if scheme.IsDeclared() {
			g.vm.Fail("game.binding: there is no control called %.60q%s", name, text.Suggest(name, names))
		}
		g.vm.Fail(`game.binding takes "x", "y", "primary", "secondary", "left", "right", "up" or "down", but got %.60q`, name)
	}
	number := 1
	// Rules that declare no input may have been passing a second argument that meant nothing.
	if value := g.vm.L.Get(2); value != lua.LNil && scheme.IsDeclared() {
		var ok bool
		number, ok = wholeWithin(value, 1, scheme.PlayerCount())
		if !ok {
			g.vm.Fail("game.binding: the player is %s, but the rules declare %s", describe(value), text.Count(scheme.PlayerCount(), "player"))
		}
	}
	if scheme.IsDeclared() {
		g.vm.Spend(10 * len(scheme.Buttons))
	}
	return g.vm.Push(lua.LString(string(g.declared.StandIn(name, number-1))))
}
