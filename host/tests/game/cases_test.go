package game

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/savedata"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

// playCases plays each case of a Lua file in testdata, and returns their names. testdata/stage.lua explains them.
func playCases(t *testing.T, file string) (names []string) {
	t.Parallel()
	scripts := gametest.Append(gametest.Shipped(t), "main.lua", `require "cases" `+gametest.FewPictures)
	scripts["stage.lua"] = []byte(testkit.Read(t, "host/tests/game/testdata/stage.lua"))
	scripts["cases.lua"] = []byte(testkit.Read(t, "host/tests/game/testdata/"+file))
	program := gametest.Compile(scripts)

	var listed []string
	gametest.StartProgram(t, program, 1, gametest.Options{Print: func(line string) { listed = append(listed, line) }})
	if len(listed) == 0 {
		t.Fatal("there are no cases")
	}
	for i, line := range listed {
		mode, name, _ := strings.Cut(line, "\t")
		names = append(names, name)
		t.Run(name, func(t *testing.T) {
			hasPassed := false
			g := gametest.StartProgram(t, program, 1, gametest.Options{
				Mode:  mode,
				Saved: savedata.Values{"case": savedata.Value(fmt.Sprint(i + 1))},
				Print: func(line string) { hasPassed = hasPassed || line == "passed" },
				Warn:  func(err error) { t.Error(err) },
			})
			const maxSteps = 6000
			for !hasPassed && g.Playing() && g.Progress().Tick < maxSteps {
				g.Step(1)
			}
			if !hasPassed {
				t.Errorf("the case has not reached its end, at %+v", g.Progress())
			}
		})
	}
	return names
}

func TestTheRulesOfTheHeap(t *testing.T) { playCases(t, "heap.lua") }

func TestTheRulesOfTheSeason(t *testing.T) { playCases(t, "season.lua") }

func TestTheRulesOfTheMarket(t *testing.T) { playCases(t, "market.lua") }

func TestEachBossBreaksItsRule(t *testing.T) { playCases(t, "bosses.lua") }

func TestTheRulesForTwoPlayers(t *testing.T) { playCases(t, "together.lua") }

func TestEachPerkDoesWhatItsCardSays(t *testing.T) {
	tested := playCases(t, "perks.lua")
	for _, name := range gametest.NamesIn(t, "perks") {
		if !slices.Contains(tested, name) {
			t.Errorf("%s has no test", name)
		}
	}
}
