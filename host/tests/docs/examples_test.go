package docs

import (
	"strings"
	"testing"

	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

func firstExample(t *testing.T, page string) string {
	_, example, _ := strings.Cut(testkit.Read(t, "docs/reference/"+page), "```lua")
	example, _, _ = strings.Cut(example, "```")
	return example
}

func TestTheManualsExampleIsAWholeGame(t *testing.T) {
	g := gametest.Start(t, testkit.Files("main.lua", firstExample(t, "scripting.md")), 1, gametest.Options{})
	g.Input.X = 100
	g.Step(9)
	g.Input.Pressed.Primary = true
	g.Step(1)
	if g.Progress() != (rules.Progress{Tick: 10, Finished: true, Score: 690}) {
		t.Errorf("got %+v", g.Progress())
	}
}

func TestTheBallDropsFiveTimes(t *testing.T) {
	g := gametest.Start(t, testkit.Files("main.lua", firstExample(t, "timers.md")), 1, gametest.Options{})
	g.Step(600)
	if g.Progress() != (rules.Progress{Tick: 600, Finished: true, Score: 5}) {
		t.Errorf("got %+v", g.Progress())
	}
}

func TestTheCrowCountsItsFlightsAcrossAReload(t *testing.T) {
	printed := ""
	options := gametest.Options{Print: func(line string) { printed += line }}
	g := gametest.Start(t, testkit.Files("main.lua", firstExample(t, "lua.md")), 1, options)
	g.Step(800)
	testkit.Must(t, g.Reload(g.Run().Program()))
	g.Step(800)
	if printed != "12" {
		t.Errorf("printed %q", printed)
	}
}
