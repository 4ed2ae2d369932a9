package docs

import (
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/tests/internal/gametest"
)

func TestTheExamplesOfTextRun(t *testing.T) {
	var shown []string
	for _, label := range []string{"text-story", "text-button", "text-wrap"} {
		g := gametest.Start(t, testkit.Main(manual.Example(t, label)), 1, gametest.Options{})
		g.Step(1)
		for _, item := range g.Scene().Game {
			if item.Kind == scene.Text {
				shown = append(shown, item.Content)
			}
		}
	}
	if !strings.Contains(shown[0], "\n") || !slices.Contains(shown, "Start") || !slices.Contains(shown, "3 lines") {
		t.Errorf("they show %q", shown)
	}
}

func TestTheReferenceAndTheTypesHaveEveryOptionOfText(t *testing.T) {
	_, actual := startAndCollect(t, testkit.Main(`
		local function spy(class) return setmetatable({}, { __index = function(_, key) print(class, key) end }) end
		game.font("mono", spy("FontOptions"))
		game.wrap("", 1, spy("TextStyle"))
		game.measure("", spy("MeasuredStyle"))`))
	types := testkit.Read(t, "host/internal/starter/windfall.lua")
	wantSame(t, "the typed options of game.font", fieldsOf(t, types, "FontOptions"), actual["FontOptions"])
	wantSame(t, "the typed options of game.wrap", fieldsOf(t, types, "TextStyle"), actual["TextStyle"])
	wantSame(t, "the typed options of game.measure", append(fieldsOf(t, types, "MeasuredStyle"), actual["TextStyle"]...), actual["MeasuredStyle"])
	wantSame(t, "the manual's options of game.font", manual.Listed(t, "text-font-options").Names(), actual["FontOptions"])
}
