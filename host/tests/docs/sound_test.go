package docs

import (
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/tests/internal/gametest"
)

func TestTheManualsSoundExampleLoopsAndChangesItsMusic(t *testing.T) {
	g := gametest.Start(t, testkit.Files("main.lua", manual.Example(t, "sound-game")), 1, gametest.Options{})
	g.Input.X = -100
	g.Input.Held.Primary = true
	g.Step(47)
	g.Input.Pressed.Secondary = true
	g.Step(1)
	heard := g.Soundtrack()
	if heard.Music.Name != "victory" || heard.Music.Fade != 2 || len(heard.Loops) != 1 || heard.Loops[0].Pan != -0.5 || heard.Loops[0].Pitch != 2 {
		t.Errorf("heard %+v", heard)
	}
}

func TestTheManualAndTheTypesHaveEveryOptionOfSound(t *testing.T) {
	_, actual := startAndCollect(t, testkit.Main(`
		local function spy(class) return setmetatable({}, { __index = function(_, key) print(class, key) print("any", key) end }) end
		function init() game.music("a", spy "MusicOptions") game.loop("a", spy "LoopOptions") game.stop("a", spy "stop") end`))
	types := testkit.Read(t, "host/internal/starter/windfall.lua")
	for _, class := range []string{"MusicOptions", "LoopOptions"} {
		wantSame(t, "the fields of the type "+class, fieldsOf(t, types, class), actual[class])
	}
	wantSame(t, "the manual's options", manual.Listed(t, "sound-options").Names(), actual["any"])
}
