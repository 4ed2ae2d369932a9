// Package soak gives one long game random keys, saves and rewinds, and looks for leaks. Run it with make soak.
package soak

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
	"windfall/host/tests/internal/gametest"
	"windfall/host/tests/internal/program"
)

var soakDuration = flag.Duration("soak", 30*time.Minute, "how long BenchmarkSoak plays")

func TestMain(m *testing.M) { program.Main(m, nil) }

// BenchmarkSoak gives one process of the real game random actions while the bot plays.
// It restarts the run now and then in the first third of the time, and the rest is one run.
func BenchmarkSoak(b *testing.B) {
	for b.Loop() {
		s := newSoak(b)
		s.Play("--bot", "--mode", "endless", "--json")
		var uses []usage
		began := time.Now()
		for time.Since(began) < *soakDuration || len(uses) < 6 {
			s.resume()
			s.actAtRandom(time.Since(began) < *soakDuration/3)
			uses = append(uses, s.use())
		}
		s.wantEffects()
		if code := s.Close(); code != 0 {
			b.Fatalf("exit code %d: %s", code, s.Stderr.Tail(10_000))
		}
		b.Log(s.done)
		reportGrowth(b, uses)
		s.verifyRuns(b)
	}
}

type soak struct {
	*desktop.Desktop
	random *rand.Rand
	tuning string
	// done counts the actions and the messages that they caused, for the log.
	done map[string]int
}

func newSoak(b *testing.B) *soak {
	s := &soak{Desktop: desktop.NewOfSize(b, 1920, 1080), random: rand.New(rand.NewPCG(1, 1)), done: map[string]int{}}
	s.tuning = testkit.Read(b, "scripts/tuning.lua")
	s.Env = append(s.Env, "GODEBUG=gctrace=1")
	s.Listen(170 * time.Millisecond) // The device takes sound at about its real speed.
	s.SaveAll(gametest.Append(gametest.Shipped(b), "main.lua", `
		local plain_update = update
		function update(dt) plain_update(dt) state.lives = 3 print(game.tick) end`))
	s.Save("assets/apple@4x.png", testkit.Read(b, "assets/apple@4x.png"))
	s.SavePlayerFile("mods/big_basket.lua", testkit.Read(b, "examples/mods/big_basket.lua"))
	return s
}

// wantEffects fails if the game has not taken notice, or no longer does.
func (s *soak) wantEffects() {
	s.resume() // While the game loops, print is silent.
	s.Save("tuning.lua", `print("the last save") `+s.tuning)
	s.AwaitText(&s.Stdout, "the last save")
	s.resume()
	said := s.Stderr.String()
	for _, message := range []string{": on loading", ": later", "cannot be saved", "endless loop", "is damaged", "not a WAV"} {
		s.done[message] = strings.Count(said, message)
		if s.done[message] == 0 {
			s.T.Errorf("the game never said %q", message)
		}
	}
	if _, err := os.Stat(filepath.Join(s.Config, "windfall", "mods.json")); err != nil {
		s.T.Errorf("no mod was switched: %v", err)
	}
}

func (s *soak) verifyRuns(b *testing.B) {
	runs, _ := filepath.Glob(filepath.Join(s.Config, "windfall", "runs", "*.replay"))
	var last program.Verdict
	for _, run := range runs {
		last = program.Verify(b, run)
	}
	if len(runs) < 2 || !last.Practice || !strings.Contains(s.Stdout.String(), `"hash":"`+last.Hash+`"`) {
		b.Errorf("of %d replays, the last ends at tick %d with the hash %s; is that the game's?", len(runs), last.Ticks, last.Hash)
	}
	b.ReportMetric(float64(len(runs)), "replays")
	b.ReportMetric(float64(last.Ticks), "ticks")
}
