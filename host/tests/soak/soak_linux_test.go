// Package soak gives one long game random keys, saves and rewinds, and looks for leaks. Run it with make soak.
package soak

import (
	"cmp"
	"flag"
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
	"windfall/host/tests/internal/gametest"
	"windfall/host/tests/internal/measure"
	"windfall/host/tests/internal/program"
)

var soakSpan = flag.Duration("soak", 30*time.Minute, "how long BenchmarkSoak plays")

func TestMain(m *testing.M) { program.Main(m, nil) }

// BenchmarkSoak pesters one process of the real game while the bot plays. It
// restarts now and then in the first third, and the rest is one run.
func BenchmarkSoak(b *testing.B) {
	for b.Loop() {
		s := newSoak(b)
		s.Play("--bot", "--mode", "endless", "--json")
		var uses []resourceUse
		for began := time.Now(); time.Since(began) < *soakSpan || len(uses) < 6; uses = append(uses, s.use()) {
			s.resume()
			s.pester(time.Since(began) < *soakSpan/3)
		}
		s.wantEffects()
		if code := s.Close(); code != 0 {
			b.Fatalf("exit code %d: %s", code, s.Stderr.Tail(10_000))
		}
		b.Log(s.done)
		reportLevels(b, uses)
		s.verifyRuns(b)
	}
}

type soak struct {
	*desktop.Desktop
	chance *rand.Rand
	tuning string
	done   map[string]int
}

func newSoak(b *testing.B) *soak {
	s := &soak{Desktop: desktop.NewOfSize(b, 1920, 1080), chance: rand.New(rand.NewPCG(1, 1)), done: map[string]int{}}
	s.tuning = testkit.Read(b, "scripts/tuning.lua")
	s.Env = append(s.Env, "GODEBUG=gctrace=1")
	s.Listen(170 * time.Millisecond) // about real time
	s.SaveAll(gametest.Append(gametest.Shipped(b), "main.lua", `
		local plain_update = update
		function update(dt) plain_update(dt) state.lives = 3 print(game.tick) end`))
	s.Save("assets/apple@4x.png", testkit.Read(b, "assets/apple@4x.png"))
	s.SavePlayerFile("mods/big_basket.lua", testkit.Read(b, "examples/mods/big_basket.lua"))
	return s
}

func pick[T any](s *soak, among ...T) T { return among[s.chance.IntN(len(among))] }

func (s *soak) dawdle(most time.Duration) { time.Sleep(time.Duration(s.chance.Int64N(int64(most)))) }

func (s *soak) pester(mayRestart bool) {
	type deed struct {
		name string
		do   func()
	}
	deeds := []deed{
		{"keys", s.pressKeys}, {"keys", s.pressKeys}, {"buttons", s.pressButtons}, {"resizes", s.resize},
		{"rewinds", s.rewind}, {"rewinds", s.rewind}, {"loops", s.saveInTheLoop}, {"mods", s.switchMod},
		{"good saves", s.saveWell}, {"good saves", s.saveWell}, {"bad saves", s.saveBadly}, {"bad saves", s.saveBadly}, {"assets", s.saveAssets},
	}
	if mayRestart {
		deeds = append(deeds, deed{"restarts", func() { s.Xdotool(pick(s, []string{"key", "F5"}, []string{"key", "Escape", "Home"})...) }})
	}
	next := pick(s, deeds...)
	s.done[next.name]++
	next.do()
}

// resume backs out of whatever is open, until steps are played.
func (s *soak) resume() {
	s.Await("the run to go on", func() bool {
		if len(s.Exited) > 0 {
			s.T.Fatalf("the game has exited with %d: %s", <-s.Exited, s.Stderr.Tail(10_000))
		}
		time.Sleep(400 * time.Millisecond)
		before := s.Stdout.Len()
		if time.Sleep(600 * time.Millisecond); s.Stdout.Len() > before {
			return true
		}
		s.Xdotool("key", "Escape")
		return false
	})
}

// pressKeys has no key that chooses, and pressButtons none that leads to Quit.
func (s *soak) pressKeys() {
	s.pressSome("Left Right Up Down a d w s Escape BackSpace comma period End Prior Next Tab q 7 " +
		"F1 F2 F3 F4 F6 F7 F8 F9 F10 F11 F12 ctrl+Down ctrl+Right ctrl+Prior")
	s.Xdotool("key", "F7", "F7", "F7", "F7")
}

func (s *soak) pressButtons() {
	s.Xdotool("mousemove", strconv.Itoa(s.chance.IntN(1280)), strconv.Itoa(100+s.chance.IntN(600)), "click", pick(s, "4", "5"))
	s.pressSome("space Return Shift_L Left Right")
}

func (s *soak) pressSome(keys string) {
	args := []string{"key", "--delay", pick(s, "2", "30", "150")}
	for range 1 + s.chance.IntN(15) {
		args = append(args, pick(s, strings.Fields(keys)...))
	}
	s.Xdotool(args...)
}

func (s *soak) resize() {
	s.Xdotool("windowsize", strconv.Itoa(int(s.Window)), strconv.Itoa(320+s.chance.IntN(1600)), strconv.Itoa(180+s.chance.IntN(900)))
}

func (s *soak) rewind() {
	s.Xdotool("keydown", "BackSpace")
	s.dawdle(3 * time.Second)
	s.Xdotool("keyup", "BackSpace")
}

func (s *soak) saveInTheLoop() {
	s.Xdotool("key", "F2")
	s.dawdle(time.Second)
	pick(s, s.saveWell, s.saveBadly)()
	s.dawdle(2 * time.Second)
}

func (s *soak) switchMod() {
	s.Xdotool("key", "--delay", "100", "Escape", "Down", "Down", "Return", "Return", "Escape", "Escape")
}

// saveWell saves as various editors do.
func (s *soak) saveWell() {
	source := strings.Replace(s.tuning, "speed = 520", fmt.Sprint("speed = ", 500+s.chance.IntN(400)), 1)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(source)
	testkit.Must(s.T, err)
	file := pick(s, "tuning.lua", "tuning.lua~")
	s.Save(file, pick(s, source, wide, strings.ReplaceAll(source, "\n", "\r\n")))
	testkit.Must(s.T, os.Rename(filepath.Join(s.Scripts, file), filepath.Join(s.Scripts, "tuning.lua")))
}

func (s *soak) saveBadly() {
	const later = `require("events").on("input", function() if game.tick %% 45 == 0 then %s end end) `
	s.Save("tuning.lua", pick(s,
		"speed = = 1 ",
		"error('on loading') ",
		"while true do end ",
		fmt.Sprintf(later, "error('later')"),
		fmt.Sprintf(later, "state.callback = print"),
		fmt.Sprintf(later, "while true do end"),
		fmt.Sprintf(later, "local all = {} while true do all[#all + 1] = { all } end"),
	)+s.tuning)
	if s.chance.IntN(8) == 0 {
		testkit.Must(s.T, os.Remove(filepath.Join(s.Scripts, "tuning.lua")))
	}
	s.dawdle(4 * time.Second)
	s.saveWell()
}

func (s *soak) saveAssets() {
	side := 100 + s.chance.IntN(400)
	s.Save("assets/apple@4x.png", pick(s, testkit.PNG(s.T, side, side, color.White), "half a picture"))
	s.Save(pick(s, "assets/catch.wav", "assets/music.wav"), pick(s, testkit.Read(s.T, "assets/victory.wav"), "half a sound"))
}

// wantEffects fails if the game has not taken notice, or no longer does.
func (s *soak) wantEffects() {
	s.resume() // in the loop, print is silent
	s.Save("tuning.lua", `print("the last save") `+s.tuning)
	s.AwaitText(&s.Stdout, "the last save")
	s.resume()
	said := s.Stderr.String()
	for _, trouble := range []string{": on loading", ": later", "cannot be saved", "endless loop", "is damaged", "not a WAV"} {
		if s.done[trouble] = strings.Count(said, trouble); s.done[trouble] == 0 {
			s.T.Errorf("the game never said %q", trouble)
		}
	}
	if _, err := os.Stat(filepath.Join(s.Config, "windfall", "mods.json")); err != nil {
		s.T.Errorf("no mod was switched: %v", err)
	}
}

// resourceUse is the resident MiB, those of them that are live in Go's heap, and the open files.
type resourceUse [3]float64

func (s *soak) use() resourceUse {
	process := filepath.Join("/proc", strconv.Itoa(s.Process.Pid))
	files, unlisted := os.ReadDir(filepath.Join(process, "fd"))
	sizes, unread := os.ReadFile(filepath.Join(process, "statm"))
	var pages, resident int
	if _, err := fmt.Sscan(string(sizes), &pages, &resident); cmp.Or(unlisted, unread, err) != nil {
		s.T.Fatalf("the game is gone: %s", s.Stderr.Tail(10_000))
	}
	collections := regexp.MustCompile(`->(\d+) MB, `).FindAllStringSubmatch(s.Stderr.Tail(100_000), -1)
	live, _ := strconv.ParseFloat(collections[len(collections)-1][1], 64)
	return resourceUse{float64(resident*os.Getpagesize()) / (1 << 20), live, float64(len(files))}
}

// reportLevels takes the least of each sixth, since a runaway takes hundreds of MiB for a while.
func reportLevels(b *testing.B, uses []resourceUse) {
	// The caches fill until the long run has met the last wave's sprites. After that only its history grows.
	const filled = 3
	for i, level := range []struct {
		unit   string
		growth float64
	}{{"resident-MiB", 40}, {"heap-MiB", 16}, {"files", 0}} {
		var lows, highs []float64
		for sixth := range slices.Chunk(uses, (len(uses)+5)/6) {
			byUse := func(a, b resourceUse) int { return cmp.Compare(a[i], b[i]) }
			lows, highs = append(lows, slices.MinFunc(sixth, byUse)[i]), append(highs, slices.MaxFunc(sixth, byUse)[i])
		}
		b.Logf("%s in each sixth: least %.0f, most %.0f", level.unit, lows, highs)
		measure.Report(b, lows[len(lows)-1]-lows[filled], "more-"+level.unit, math.Inf(-1), level.growth)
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
