package trials

import (
	"fmt"
	"math"
	"testing"

	"windfall/host/tests/internal/gametest"
)

// These trials are part of every test run, on a few seeds.

// No perks are drafted, since some of them are meant to make hasty banking pay.
func TestTrialAutoplaySurvivesAndLazyPlayScoresFarLess(t *testing.T) {
	t.Parallel()
	best := trial{bot: "autoplay", setup: noDraft}.play(t, *seeds)
	unhurt := best.count(func(o outcome) bool { return o.Hits == 0 })
	t.Logf("autoplay: won %d of %d, unhurt in %d, mean score %.0f", best.wins(), *seeds, unhurt, best.meanScore())
	if best.wins() < *seeds {
		t.Error("autoplay() must live through every seed")
	}
	for bot, limit := range map[string]float64{"idle": 0.1, "hasty": 0.5} {
		lazy := trial{bot: bot, setup: noDraft}.play(t, *seeds)
		highest := 0.0
		for i := range lazy {
			highest = max(highest, lazy[i].Score/best[i].Score)
		}
		t.Logf("%s: %.1f%% of autoplay's mean, and at most %.1f%% on one seed", bot, 100*lazy.meanScore()/best.meanScore(), 100*highest)
		if math.IsNaN(highest) || highest > limit {
			t.Errorf("%s may score at most %v of autoplay()", bot, limit)
		}
	}
}

// wantFair holds that the follower caught every fruit of the path unhurt, and that it saw each attack coming.
func wantFair(t *testing.T, all outcomes, leastFruit int) {
	fruit, attacks := 0, 0
	for i, o := range all {
		fruit += o.PathFruit
		attacks += o.Attacks
		if o.Hits > 0 || o.PathCaught != o.PathFruit || o.PathFruit < leastFruit || o.UnannouncedAttacks > 0 {
			t.Errorf("seed %d: %+v", firstSeed+i, o)
		}
	}
	t.Logf("follower: %d fruit on the path, and %d attacks", fruit, attacks)
}

func TestTrialThePathCanBeFollowedUnhurt(t *testing.T) {
	t.Parallel()
	wantFair(t, trial{bot: "follower", setup: noDraft}.play(t, *seeds), 200)
}

func TestTrialThePathCanBeFollowedUnhurtThroughASeason(t *testing.T) {
	t.Parallel()
	const noRent = `events.on("rent_set", function(bill) bill.points = 0 end)`
	wantFair(t, trial{bot: "follower", mode: "season", setup: noRent}.play(t, max(*seeds/4, 1)), 500)
}

func TestTrialEachBossIsFairAndShowsItsAttacks(t *testing.T) {
	t.Parallel()
	for _, boss := range gametest.NamesIn(t, "season.bosses") {
		t.Run(boss, func(t *testing.T) {
			setup := fmt.Sprintf(`tuning.practice = { boss = %q, wave = 4 * require("season.bosses")[%[1]q].act }`, boss)
			all := trial{bot: "follower", mode: "season", setup: oneWave + setup}.play(t, *seeds)
			wantFair(t, all, 40)
			if all[0].Attacks == 0 {
				t.Error("it never attacked")
			}
		})
	}
}

func TestTrialASlowHandStartsWellAndSeldomWins(t *testing.T) {
	t.Parallel()
	all := trial{}.play(t, *seeds)
	for wave := 1; wave <= 6; wave++ {
		t.Logf("player: cleared wave %d in %d of %d", wave, all.clearing(wave), *seeds)
	}
	if 4*all.clearing(2) < 3*(*seeds) || 3*all.clearing(6) > *seeds {
		t.Error("it should clear wave 2 three times in four or more, and wave 6 once in three or less")
	}
}
