package compat

import (
	"bytes"
	"slices"
	"testing"

	"windfall/host/internal/ghost"
	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/timeline"
)

type closingBuffer struct{ bytes.Buffer }

func (*closingBuffer) Close() error { return nil }

// The released rules mark no player.
func TestAReleasedReplayCanBeRaced(t *testing.T) {
	t.Parallel()
	history, err := replay.Load(fixture("replays", "v3/bot.replay"), "bot.replay")
	testkit.Must(t, err)
	race, err := ghost.NewRace(history)
	testkit.Must(t, err)
	player, err := timeline.Start(race.Ghost().Program(), history.Setup, true, nil)
	testkit.Must(t, err)
	var file closingBuffer
	recorder := player.History().Record(&file)

	var ghostHasLed bool
	for tick := 1; !player.Progress().Finished && !ghostHasLed; tick++ {
		testkit.Must(t, player.Step(timeline.Step{Input: input.Step{X: -100}, DT: timeline.FixedDT}, nil))
		race.Follow(player, tick)
		lead, isKnown := race.Standing().Lead()
		ghostHasLed = isKnown && lead < 0
	}
	var baskets []float32
	shown := race.Into(player.Items(), 1)
	for _, item := range shown {
		if item.Kind == scene.Sprite && item.Content == "basket" {
			baskets = append(baskets, item.Current.X)
		}
	}
	if !ghostHasLed || player.Progress().Finished || len(slices.Compact(baskets)) != 2 {
		t.Errorf("at tick %d, the standing is %+v, with baskets at %v", player.Progress().Tick, race.Standing(), baskets)
	}

	for !race.Standing().GhostHasEnded {
		// The ghost stands in for a player who has played as long.
		race.Follow(race.Ghost(), history.End().Tick)
	}
	if score := race.Standing().Ghost.Points; score != 39484 || race.Problem() != nil {
		t.Errorf("the ghost ends on %v, with the problem %v", score, race.Problem())
	}

	// The race is a new file that holds old scripts, and those must still see the Lua of their day.
	_, err = player.Checkpoint()
	testkit.Must(t, err)
	testkit.Must(t, recorder.Close())
	answer, err := replay.Read(&file)
	testkit.Must(t, err)
	verified, err := timeline.Verify(answer, func(int) error { return nil })
	testkit.Must(t, err)
	if got, want := verified.Program().Edition(), player.Program().Edition(); got != want {
		t.Errorf("the race's file has edition %d, want %d", got, want)
	}
}
