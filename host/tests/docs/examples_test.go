package docs

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/tests/internal/gametest"
)

// The examples of data files and of Tiled need more files, and are run in the package data.
func TestTheExamplesOfTheReferenceRunAndPrintWhatTheySay(t *testing.T) {
	for page := range strings.FieldsSeq("scripting lua drawing sprites tiles text sound swarms input timers saving") {
		for i, example := range manual.LuaExamples(t, page) {
			t.Run(fmt.Sprint(page, "/", i+1), func(t *testing.T) {
				var printed []string
				options := gametest.Options{Print: func(line string) { printed = append(printed, strings.ReplaceAll(line, "\t", " ")) }}
				g := gametest.Start(t, withSheets(t, testkit.MainLua(example)), 1, options)
				g.Step(30)
				if stated := firstGroups(`--> (.*)`, example); !slices.Equal(printed, stated) {
					t.Errorf("it prints %q and says %q", printed, stated)
				}
				if slips := rules.Proofread(g.Run().Program(), g.Declared()); len(slips) > 0 {
					t.Errorf("it has %v", slips)
				}
			})
		}
	}
}

func TestTheManualsExampleIsAWholeGame(t *testing.T) {
	g := gametest.Start(t, testkit.Files("main.lua", manual.Example(t, "scripting-game")), 1, gametest.Options{})
	g.Input.X = 100
	g.Step(9)
	g.Input.Pressed.Primary = true
	g.Step(1)
	if g.Progress() != (rules.Progress{Tick: 10, Finished: true, Score: 690}) {
		t.Errorf("got %+v", g.Progress())
	}
}

func TestTheBallDropsFiveTimes(t *testing.T) {
	g := gametest.Start(t, testkit.Files("main.lua", manual.Example(t, "timers-ball")), 1, gametest.Options{})
	g.Step(600)
	if g.Progress() != (rules.Progress{Tick: 600, Finished: true, Score: 5}) {
		t.Errorf("got %+v", g.Progress())
	}
}

func TestTheCrowCountsItsFlightsAcrossAReload(t *testing.T) {
	printed := ""
	options := gametest.Options{Print: func(line string) { printed += line }}
	g := gametest.Start(t, testkit.Files("main.lua", manual.Example(t, "lua-crow")), 1, options)
	g.Step(800)
	testkit.Must(t, g.Reload(g.Run().Program()))
	g.Step(800)
	if printed != "12" {
		t.Errorf("printed %q", printed)
	}
}
