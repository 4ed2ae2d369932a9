package game

import (
	"slices"
	"testing"

	"windfall/host/internal/ghost"
	"windfall/host/internal/pack"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

func TestEachGameWithAPlayerMarksItAndTellsItsScore(t *testing.T) {
	for _, name := range []string{"shipped", "arena", "bricks", "platformer"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sources := gametest.Sources()
			if name != "shipped" {
				sources.Rules = pack.Folder{Dir: gametest.Example("games/" + name)}
			}
			reading := sources.Read()
			testkit.Must(t, reading.Err)
			g := gametest.Start(t, reading.Scripts, 1, gametest.Options{})
			race, err := ghost.NewRace(g.Run().History().Copy())
			testkit.Must(t, err)
			race.Follow(g.Run(), 0)

			isMarked := func(item scene.Item) bool {
				return item.Kind == scene.Group && item.Detail.Grouping.IsPlayer && item.Detail.Grouping.Members > 0
			}
			_, hasLead := race.Standing().Lead()
			if hasMark := slices.ContainsFunc(g.Run().Items(), isMarked); !hasMark || !hasLead {
				t.Errorf("it has a mark: %v; and a lead: %v", hasMark, hasLead)
			}
		})
	}
}
