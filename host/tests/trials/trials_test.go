// Package trials shows that the shipped game is fair and has depth. A bot is an
// autoplay(), so the host gives it the player's inputs and nothing else.
package trials

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"
	"sync"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/session"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
	"windfall/host/tests/internal/gametest"
	"windfall/loop"
)

var seeds = flag.Int("seeds", 3, "how many seeds each bot plays")

// outcome is how a run ended.
type outcome struct {
	score                                float64
	cleared, hits, pathFruit, pathCaught int
}

// printOutcome is Lua that prints the fields of an outcome when the run ends.
const printOutcome = `
	local events = require "events"
	local path_fruit, path_caught = 0, 0
	events.after("drop", function(object) if object.on_path then path_fruit = path_fruit + 1 end end)
	events.after("catch", function(catch) if catch.object.on_path then path_caught = path_caught + 1 end end)
	local finish = game.finish
	function game.finish(result)
		print(state.score, state.wave.number - (state.lives > 0 and 0 or 1), state.tally.hit, path_fruit, path_caught)
		finish(result)
	end
	function snapshot() return {} end -- nobody is watching
`

// playSeeds plays each seed to its end, on all cores.
func playSeeds(t testing.TB, scripts pack.Scripts) []outcome {
	program := vm.Compile(scripts)
	outcomes := make([]outcome, *seeds)
	var workers sync.WaitGroup
	for worker := range runtime.NumCPU() {
		workers.Go(func() {
			for i := worker; i < len(outcomes); i += runtime.NumCPU() {
				if err := outcomes[i].play(program, int64(i+1)); err != nil {
					t.Errorf("seed %d: %v", i+1, err)
				}
			}
		})
	}
	workers.Wait()
	return outcomes
}

func (o *outcome) play(program *script.Program, seed int64) error {
	var printed string
	s, err := session.New(session.Options{Scheduler: loop.Fixed(), Bot: true})
	if err != nil {
		return err
	}
	if err := s.Start(program, rules.Setup{Seed: seed, Mode: "harvest"}); err != nil {
		return err
	}
	for s.Playing() {
		for _, event := range s.Advance(loop.Seconds(0.1), nil) {
			if line, ok := event.(session.Printed); ok {
				printed = line.Line
			}
		}
	}
	if s.Fault() != nil {
		return s.Fault()
	}
	_, err = fmt.Sscan(printed, &o.score, &o.cleared, &o.hits, &o.pathFruit, &o.pathCaught)
	return err
}

// count returns how many outcomes meet a condition.
func count(outcomes []outcome, holds func(outcome) bool) int {
	n := 0
	for _, o := range outcomes {
		if holds(o) {
			n++
		}
	}
	return n
}

func clearedWave(wave int) func(outcome) bool {
	return func(o outcome) bool { return o.cleared >= wave }
}

func meanScore(outcomes []outcome) (mean float64) {
	for _, o := range outcomes {
		mean += o.score / float64(len(outcomes))
	}
	return mean
}

func TestTrialAutoplaySurvivesAndLazyPlayScoresFarLess(t *testing.T) {
	t.Parallel()
	best := playSeeds(t, withOutcome(t, "autoplay"))
	survived := count(best, clearedWave(6))
	t.Logf("autoplay: survived %d of %d, unhurt in %d, mean score %.0f",
		survived, *seeds, count(best, func(o outcome) bool { return o.hits == 0 }), meanScore(best))
	if survived < *seeds {
		t.Error("autoplay() must live through every seed")
	}
	for bot, limit := range map[string]float64{"idle": 0.1, "hasty": 0.5} {
		lazy := playSeeds(t, withOutcome(t, bot))
		highest := 0.0
		for i := range lazy {
			highest = max(highest, lazy[i].score/best[i].score)
		}
		t.Logf("%s: %.1f%% of autoplay's mean, and at most %.1f%% on one seed", bot, 100*meanScore(lazy)/meanScore(best), 100*highest)
		if math.IsNaN(highest) || highest > limit {
			t.Errorf("%s may score at most %v of autoplay()", bot, limit)
		}
	}
}

func TestTrialThePathCanBeFollowedUnhurt(t *testing.T) {
	t.Parallel()
	fruit := 0
	for i, o := range playSeeds(t, withOutcome(t, "follower")) {
		fruit += o.pathFruit
		if o.cleared < 6 || o.hits > 0 || o.pathCaught != o.pathFruit || o.pathFruit < 200 {
			t.Errorf("seed %d: %+v", i+1, o)
		}
	}
	t.Logf("follower: %d fruit on the path", fruit)
}

func TestTrialASlowHandStartsWellAndSeldomWins(t *testing.T) {
	t.Parallel()
	outcomes := playSeeds(t, withOutcome(t, "human"))
	for wave := 1; wave <= 6; wave++ {
		t.Logf("human: cleared wave %d in %d of %d", wave, count(outcomes, clearedWave(wave)), *seeds)
	}
	if 4*count(outcomes, clearedWave(2)) < 3*(*seeds) || 3*count(outcomes, clearedWave(6)) > *seeds {
		t.Error("it should clear wave 2 three times in four or more, and wave 6 once in three or less")
	}
}

// BenchmarkPerks gives a strong and a weak player each perk alone, after wave 1.
func BenchmarkPerks(b *testing.B) {
	const useful, dominant = 1.03, 0.5
	names := gametest.PerkNames(b)
	bestGain := map[string]float64{}
	for _, bot := range []string{"autoplay", "human"} {
		only := func(perk string) []outcome {
			return playSeeds(b, gametest.Append(withOutcome(b, bot), "main.lua", `function draft.open() state.perks = {`+perk+`} return false end`))
		}
		plain := only("")
		results := map[string][]outcome{}
		wins := map[string]int{}
		for _, name := range names {
			results[name] = only(`"` + name + `"`)
		}
		for i := range *seeds {
			byScore := func(a, b string) int { return int(results[a][i].score - results[b][i].score) }
			wins[slices.MaxFunc(names, byScore)]++
		}
		for _, name := range names {
			gain := meanScore(results[name]) / meanScore(plain)
			bestGain[name] = max(bestGain[name], gain)
			// The output of b.Log would be cut short.
			fmt.Printf("%-9s %-10s %+5.1f%%, the best on %d seeds\n", bot, name, 100*(gain-1), wins[name])
		}
		if most := slices.Max(slices.Collect(maps.Values(wins))); float64(most) > dominant*float64(*seeds) {
			b.Errorf("one perk is the best for %s on %d of %d seeds", bot, most, *seeds)
		}
	}
	for name, gain := range bestGain {
		if gain < useful {
			b.Errorf("%s helps neither bot", name)
		}
	}
}

// withOutcome returns the shipped rules, played by a bot, which print their outcome when the run ends.
func withOutcome(t testing.TB, bot string) pack.Scripts {
	return gametest.Append(gametest.WithBot(t, bot), "main.lua", printOutcome)
}
