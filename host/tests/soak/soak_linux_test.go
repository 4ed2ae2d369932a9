// Package soak gives one long game random keys, saves and rewinds, works its tools, and looks for leaks. Run it with make soak.
package soak

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
	"windfall/host/tests/internal/gametest"
	"windfall/host/tests/internal/program"
)

var (
	soakDuration = flag.Duration("soak", 30*time.Minute, "how long BenchmarkSoak plays")
	onlyActions  = flag.String("only", "", "repeat only the actions that match this expression, to find which one leaks")
)

// The window is small, because a software renderer would otherwise take most of the time.
const windowWidth, windowHeight = 640, 360

func TestMain(m *testing.M) {
	program.Main(m, map[string]func(){"windfall": meteredWindfall, "soak-editor": noteArguments})
}

// BenchmarkSoak gives one process of the real game all the actions, round after round, in random order.
// It restarts the run now and then in the first third of the time, and the rest is one run.
func BenchmarkSoak(b *testing.B) {
	for b.Loop() {
		s := newSoak(b)
		s.Play("--mode", "soak", "--seed", "1", "--fps", "30", "--json")
		s.visitActs()

		s.actFor(*soakDuration/3, append(s.actions(), action{"restarts", s.restart}))
		early := s.useOfNewRun()
		s.actFor(*soakDuration*2/3, s.actions())
		uses := s.uses()
		if *onlyActions == "" {
			s.wantEffects()
		}
		late := s.useOfNewRun()
		s.wantLastSave()
		if code := s.Close(); code != 0 {
			b.Fatalf("exit code %d: %s", code, s.Stderr.Tail(10_000))
		}

		s.logActions()
		reportLevels(b, uses)
		reportLeftovers(b, early, late)
		s.verifyRuns(b)
	}
}

type soak struct {
	*desktop.Desktop
	random *rand.Rand
	tuning string
	// meterDir is where the game notes its use of memory. The flag -artifacts keeps that.
	meterDir string
	// tick is the one at which the rules last answered resume.
	tick int
	// serial is the last number that nextSerial gave.
	serial int
	// tried and worked count the actions by their names.
	tried, worked map[string]int
}

func newSoak(b *testing.B) *soak {
	s := &soak{
		Desktop: desktop.NewOfSize(b, 1920, 1080), random: rand.New(rand.NewPCG(1, 1)),
		tuning: testkit.Read(b, "scripts/tuning.lua"), meterDir: b.ArtifactDir(),
		tried: map[string]int{}, worked: map[string]int{},
	}
	s.Env = append(s.Env, meterVariable+"="+s.meterDir, "VISUAL=soak-editor")
	// With threads, Mesa's software renderer queues frames, and its memory would depend on how busy the machine is.
	s.Env = append(s.Env, "LP_NUM_THREADS=0")
	s.Listen(170 * time.Millisecond) // The device takes sound at about its real speed.
	s.SaveAll(gametest.Append(gametest.Shipped(b), "main.lua", `require "soak"`))
	s.Save("soak.lua", testkit.Read(b, "host/tests/soak/testdata/soak.lua"))
	s.Save("assets/apple@4x.png", testkit.Read(b, "assets/apple@4x.png"))
	s.SavePlayerFile("mods/big_basket.lua", testkit.Read(b, "examples/mods/big_basket.lua"))
	b.Cleanup(func() { testkit.Write(b, filepath.Join(s.meterDir, "stderr.txt"), s.Stderr.String()) })
	return s
}

// visitActs practises each act in a large window. Sprites stay loaded, so one that first came late would look like a leak.
func (s *soak) visitActs() {
	s.resizeTo(1600, 900)
	for _, act := range []string{"vineyard", "high_farm", "orchard"} {
		hasBegun := prints(&s.Stdout, "the act is "+act)
		s.Save("tuning.lua", strings.Replace(s.tuning, "practice = {}", fmt.Sprintf("practice = { act = %q }", act), 1))
		s.Await("the act "+act, hasBegun)
	}
	s.Save("tuning.lua", s.tuning)
}

// action is something that a user does. It begins while the run is being played, and reports whether it was seen to work.
// It need not work each time, since a key may come at a moment when it means something else.
type action struct {
	name string
	do   func() (worked bool)
}

func (s *soak) actFor(duration time.Duration, actions []action) {
	only, err := regexp.Compile(*onlyActions)
	testkit.Must(s.T, err)
	actions = slices.DeleteFunc(actions, func(a action) bool { return !only.MatchString(a.name) })
	for end := time.Now().Add(duration); len(actions) > 0; {
		for _, i := range s.random.Perm(len(actions)) {
			if time.Now().After(end) {
				return
			}
			s.try(actions[i])
		}
	}
}

func (s *soak) try(a action) {
	s.resumeAtUsualSize()
	s.tried[a.name]++
	if a.do() {
		s.worked[a.name]++
	}
}

// wantEffects fails for each action that has never worked. It tries those again first, since the soak may have been short.
func (s *soak) wantEffects() {
	const moreTries = 4
	for _, a := range s.actions() {
		for i := 0; i < moreTries && s.worked[a.name] == 0; i++ {
			s.try(a)
		}
		if s.worked[a.name] == 0 {
			s.T.Errorf("none of %d %s has worked", s.tried[a.name], a.name)
		}
	}
	s.resume()
	for _, event := range []string{"rent_pay", "market_buy", "boss_strike"} {
		s.AwaitText(&s.Stdout, event)
	}
}

// wantLastSave fails if the game no longer takes a save.
func (s *soak) wantLastSave() {
	s.resume()
	s.Save("tuning.lua", `print("the last save") `+s.tuning)
	s.AwaitText(&s.Stdout, "the last save")
	s.resume()
}

func (s *soak) logActions() {
	var counts []string
	for name, tried := range s.tried {
		counts = append(counts, fmt.Sprintf("%s %d/%d", name, s.worked[name], tried))
	}
	slices.Sort(counts)
	s.T.Log("seen to work:", strings.Join(counts, ", "))
	said := s.Stdout.String()
	s.T.Logf("%d rents, %d purchases, %d strikes of a boss",
		strings.Count(said, "rent_pay"), strings.Count(said, "market_buy"), strings.Count(said, "boss_strike"))
}

func (s *soak) verifyRuns(b *testing.B) {
	runs := s.playerFiles("runs/*.replay")
	var last program.Verdict
	longest := 0
	shared := s.playerFiles("shared/*.replay")
	// The newest shared one stands for the others, which are mostly shorter copies of the same run.
	for _, run := range slices.Concat(shared[max(len(shared)-1, 0):], runs) {
		last = program.Verify(b, run)
		longest = max(longest, last.Ticks)
	}
	if len(runs) < 2 || !last.Practice || !strings.Contains(s.Stdout.String(), `"hash":"`+last.Hash+`"`) {
		b.Errorf("of %d replays, the last ends at tick %d with the hash %s; is that the game's?", len(runs), last.Ticks, last.Hash)
	}
	b.ReportMetric(float64(len(runs)), "replays")
	b.ReportMetric(float64(longest), "ticks")
}

func (s *soak) playerFiles(pattern string) []string {
	paths, err := filepath.Glob(filepath.Join(s.Config, "windfall", pattern))
	testkit.Must(s.T, err)
	return paths
}

// contentOf returns "" for a file that is not there yet.
func contentOf(path string) string {
	content, _ := os.ReadFile(path)
	return string(content)
}
