package rules

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/input"
	"windfall/host/internal/vm/table"
)

// inputTables are those of the global input, or of one entry of input.players.
type inputTables struct{ top, pointer, held, pressed *lua.LTable }

func (g *Game) newInputTables(path string) inputTables {
	return inputTables{
		top:     g.newNamedTable(path),
		pointer: g.newNamedTable(path + ".pointer"),
		held:    g.newNamedTable(path + ".held"),
		pressed: g.newNamedTable(path + ".pressed"),
	}
}

// definePlayers makes the tables of every player that there could be. The state may hold
// one of them, and must still find it after a reload that has taken that player away.
func (g *Game) definePlayers() {
	g.globals.players = g.newNamedTable("input.players")
	for i := range g.globals.eachPlayer {
		g.globals.eachPlayer[i] = g.newInputTables(fmt.Sprintf("input.players[%d]", i+1))
	}
	g.showRestingPlayers()
}

func (g *Game) showRestingPlayers() {
	for _, tables := range g.globals.eachPlayer {
		g.showPlayer(tables, input.Player{})
		tables.top.RawSetString("joined", lua.LFalse)
	}
}

// showInput writes the step's input into the tables. Rules that declare no input get no new field.
func (g *Game) showInput() {
	t := &g.globals
	players := g.input.Players(g.layout)
	g.showPlayer(t.input, players[0])
	if !g.declared.Input.IsDeclared() {
		return
	}
	t.input.top.RawSetString("players", t.players)
	for i, tables := range t.eachPlayer[:g.declared.Input.PlayerCount()] {
		g.vm.Tables.SetAt(table.Of(t.players), i+1, tables.top)
		g.showPlayer(tables, players[i])
		tables.top.RawSetString("joined", lua.LBool(players[i].Joined))
	}
}

func (g *Game) showPlayer(t inputTables, player input.Player) {
	t.top.RawSetString("x", lua.LNumber(player.X.Float()))
	t.top.RawSetString("y", lua.LNumber(player.Y.Float()))
	t.top.RawSetString("pointer", t.pointer)
	t.top.RawSetString("held", t.held)
	t.top.RawSetString("pressed", t.pressed)
	if g.declared.Input.HasAim {
		t.top.RawSetString("aim_x", lua.LNumber(player.AimX.Float()))
		t.top.RawSetString("aim_y", lua.LNumber(player.AimY.Float()))
	}
	t.pointer.RawSetString("x", lua.LNumber(player.Pointer.X))
	t.pointer.RawSetString("y", lua.LNumber(player.Pointer.Y))
	t.pointer.RawSetString("active", lua.LBool(player.Pointer.Active))
	for name, bit := range g.buttons {
		t.held.RawSetString(name, lua.LBool(player.Held.Has(bit)))
		t.pressed.RawSetString(name, lua.LBool(player.Pressed.Has(bit)))
	}
}

// buttons yields the name of each field of input.held, with its bit.
func (g *Game) buttons(yield func(string, input.ButtonSet) bool) {
	if !yield("primary", input.PrimaryButton) || !yield("secondary", input.SecondaryButton) {
		return
	}
	for i, button := range g.declared.Input.Buttons {
		if !yield(button.Name, input.DeclaredButton(i)) {
			return
		}
	}
}
