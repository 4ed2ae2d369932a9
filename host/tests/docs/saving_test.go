package docs

import (
	"testing"

	"windfall/host/internal/savedata"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/tests/internal/gametest"
)

func TestTheExamplesOfSavedDataAndOptionsWork(t *testing.T) {
	start := func(label string) *gametest.Game {
		return gametest.Start(t, testkit.Files("main.lua", manual.Example(t, label)), 1, gametest.Options{})
	}
	coins := start("saving-coins")
	coins.Input.Pressed.Primary = true
	coins.Step(3)
	coins.Want(gametest.Numbers{"x": 10})
	unlocks := start("saving-unlocks")
	unlocks.Step(60)
	got := savedata.Encode([]any{coins.Summary().Saved, unlocks.Summary().Saved})
	if want := savedata.Value(`[{"coins":1},{"unlocked":{"lantern":true}}]`); got != want {
		t.Errorf("the examples saved %s", got)
	}
	if dot := start("saving-options"); len(dot.Declared().Options) != 3 || len(dot.Scene().Game) != 1 {
		t.Errorf("the example has the options %v", dot.Declared().Options)
	}
}

func TestTheReferenceAndTheTypesHaveEveryFieldOfAnOption(t *testing.T) {
	_, actual := startAndCollect(t, testkit.Main(`
		local values = { name = "a", default = 1, min = 1, max = 2 }
		game.declare { options = { setmetatable({}, { __index = function(_, key) print("fields", key) return values[key] end }) } }`))
	wantSame(t, "the typed fields of an option", fieldsOf(t, testkit.Read(t, "host/internal/starter/windfall.lua"), "DeclaredOption"), actual["fields"])
	wantSame(t, "the manual's fields of an option", manual.Listed(t, "saving-option-fields").Names(), actual["fields"])
}
