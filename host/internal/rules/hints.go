package rules

import "windfall/host/internal/vm"

func (g *Game) defineHint() { g.vm.Define(g.globals.game, vm.Functions{"hint": g.luaHint}) }

// luaHint lets the rules point out something that may well be meant. Only a check shows it.
func (g *Game) luaHint() int {
	message := g.vm.StringArg(1)
	if g.out != nil && len(g.out.Hints) < maxWarnings {
		g.out.Hints = append(g.out.Hints, message)
	}
	return 0
}
