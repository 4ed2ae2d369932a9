package docs

import (
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/tests/internal/gametest"
)

func TestTheExamplesOfInputAreWholeGames(t *testing.T) {
	play := func(label string, options gametest.Options, step input.Step, steps int) *gametest.Game {
		g := gametest.Start(t, testkit.Files("main.lua", manual.Example(t, label)), 1, options)
		g.Input = step
		g.Step(steps)
		return g
	}
	pressing := input.Player{Held: input.DeclaredButton(0), Pressed: input.DeclaredButton(0), Seat: input.Seat{Joined: true}}

	play("input-jump", gametest.Options{}, input.NewStep("jump", input.Players{pressing}), 1).Want(gametest.Numbers{"vy": -870})
	if x := play("input-aim", gametest.Options{}, input.NewStep("", input.Players{{AimX: 50}}), 1).Scene().Game[0].Current.X; x != 740 {
		t.Errorf("the aim is drawn at %v", x)
	}
	if width := play("input-players", gametest.Options{}, input.NewStep("grow", input.Players{1: pressing}), 1).Scene().Game[1].W; width != 50 {
		t.Errorf("the second dot is %v wide", width)
	}
	play("input-bot", gametest.Options{Bot: true}, input.Step{}, 61).Want(gametest.Numbers{"shots": 3})
}

func TestTheReferenceAndTheTypesHaveAllOfAButtonAndAPlayer(t *testing.T) {
	_, actual := startAndCollect(t, testkit.Main(`
		local button = setmetatable({}, { __index = function(_, key) print("button", key) return key == "name" and "a" or nil end })
		game.declare { aim = true, buttons = { button } }
		for name in pairs(input.players[1]) do print("player", name) end`))
	types := testkit.Read(t, "host/internal/starter/windfall.lua")
	wantSame(t, "the typed fields of a button", fieldsOf(t, types, "DeclaredButton"), actual["button"])
	wantSame(t, "the manual's fields of a button", manual.Listed(t, "input-button-fields").Names(), actual["button"])
	wantSame(t, "the typed fields of a player", append(fieldsOf(t, types, "Player"), fieldsOf(t, types, "Controls")...), actual["player"])

	for _, key := range manual.Listed(t, "input-key-names") {
		name := strings.Trim(key.Code, `"`)
		if _, found := input.FindKey(name); !found {
			t.Errorf("the manual's %q is no key", name)
		}
	}
}
