package host

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/loop"
)

// These tests play the shipped rules.

func shipped(t testing.TB) pack.Scripts {
	scripts, err := pack.Builtin(os.DirFS(repository()), "scripts").ReadScripts()
	testkit.Must(t, err)
	return scripts
}

func appended(scripts pack.Scripts, file, source string) pack.Scripts {
	scripts = maps.Clone(scripts)
	scripts[file] = slices.Concat(scripts[file], []byte("\n"+source))
	return scripts
}

// staged returns the shipped rules with no spawner, and with setup run after init.
func staged(t *testing.T, setup string) pack.Scripts {
	return appended(shipped(t), "main.lua", `
		spawner.update = function() end
		local function carry(count) for _ = 1, count do basket.carry("apple", 10) end end
		local function drop(kind, dx, height)
			objects.drop(kind, state.basket.x + dx)
			state.objects[#state.objects].y = state.basket.y - height
		end
		local plain_init = init
		function init() plain_init() `+setup+` end`)
}

type game struct {
	*session.Session
	t     testing.TB
	input input.Step
}

func play(t testing.TB, scripts pack.Scripts, seed int64, options session.Options) *game {
	t.Helper()
	g := &game{t: t}
	if options.Scheduler == (loop.Config{}) {
		options.Scheduler = loop.Fixed()
	}
	if options.Input == nil {
		options.Input = func() input.Step { return g.input }
	}
	var err error
	g.Session, err = session.New(options)
	testkit.Must(t, err)
	testkit.Must(t, g.Start(vm.Compile(scripts), rules.Setup{Seed: seed, Mode: rules.DefaultMode}))
	return g
}

// steps runs that many steps, or until the run ends. A press lasts for one.
func (g *game) steps(count int) {
	g.t.Helper()
	goal := g.Progress().Tick + count
	for elapsed := range oneStepAFrame {
		if !g.Playing() || g.Progress().Tick == goal {
			break
		}
		g.Advance(elapsed)
		g.input.Pressed = input.Buttons{}
	}
	testkit.Must(g.t, g.Fault())
}

func (g *game) summary() session.Summary {
	g.t.Helper()
	summary, err := g.Summarize()
	testkit.Must(g.t, err)
	return summary
}

// number follows a path through state. A table counts as its size.
func (g *game) number(path string) float64 {
	value := g.summary().State
	for key := range strings.SplitSeq(path, ".") {
		value = value.(map[string]any)[key]
	}
	switch v := value.(type) {
	case []any:
		return float64(len(v))
	case map[string]any:
		return float64(len(v))
	}
	return value.(float64)
}

func (g *game) want(numbers map[string]float64) {
	g.t.Helper()
	for path, want := range numbers {
		if got := g.number(path); got < want-1e-6 || got > want+1e-6 {
			g.t.Errorf("at tick %d, %s is %v, want %v", g.Progress().Tick, path, got, want)
		}
	}
}

func TestTheRulesOfTheBasket(t *testing.T) {
	type numbers = map[string]float64
	bank, dash := input.Step{Pressed: input.Buttons{Primary: true}}, input.Buttons{Secondary: true}
	for name, c := range map[string]struct {
		setup string
		input input.Step
		steps int
		want  numbers
	}{
		"it moves":                     {"", input.Step{X: -100}, 15, numbers{"basket.x": 640 - 130}},
		"a dash doubles its speed":     {"", input.Step{X: 100, Held: dash}, 15, numbers{"basket.x": 640 + 260}},
		"it stays on the field":        {"", input.Step{X: -100, Held: dash}, 90, numbers{"basket.x": 66}},
		"a catch is carried, not paid": {`drop("apple", 30, 20)`, input.Step{}, 10, numbers{"basket.load": 1, "score": 0, "streak": 1, "objects": 0}},
		"a miss ends the streak":       {`state.streak = 4 drop("pear", 200, 20)`, input.Step{}, 30, numbers{"basket.load": 0, "streak": 0, "objects": 0}},
		"a full basket takes nothing":  {`carry(12) drop("apple", 0, 20)`, input.Step{}, 30, numbers{"basket.load": 12}},
		"3 fruit pay once":             {"carry(3)", bank, 1, numbers{"score": 30, "basket.load": 0}},
		"4 fruit pay twice":            {"carry(4)", bank, 1, numbers{"score": 80}},
		"8 fruit pay three times":      {"carry(8)", bank, 1, numbers{"score": 240}},
		"12 fruit pay five times":      {"carry(12)", bank, 1, numbers{"score": 600}},
		"an empty basket cannot shut":  {`drop("burr", 0, 20)`, bank, 10, numbers{"lives": 2}},
		"the lid turns all away":       {`carry(1) drop("burr", 0, 20) drop("apple", 0, 30)`, bank, 20, numbers{"lives": 3, "basket.load": 0, "objects": 0}},
		"the lid opens again":          {`carry(1) drop("apple", 0, 110)`, bank, 30, numbers{"basket.load": 1}},
		"the lid needs time":           {"carry(1) state.basket.recharge = 1", bank, 1, numbers{"score": 0}},
		"a burr costs a life and the load, and clears the burrs": {
			`carry(5) drop("burr", 0, 1) drop("burr", 0, 2) drop("burr", 300, 400) drop("apple", 300, 400)`, input.Step{}, 1,
			numbers{"lives": 2, "basket.load": 0, "objects": 1, "basket.safe": 1.5},
		},
		"nothing tunnels": {`tuning.fall.first_speed = 1e6 drop("apple", 0, 400)`, input.Step{}, 1, numbers{"basket.load": 1}},
	} {
		t.Run(name, func(t *testing.T) {
			g := play(t, staged(t, c.setup), 1, session.Options{})
			g.input = c.input
			g.steps(c.steps)
			g.want(c.want)
		})
	}
}

func TestARunEndsOnTheExactStepOrWithTheLastLife(t *testing.T) {
	for setup, want := range map[string]rules.Progress{
		"state.time_left = 2 carry(4)":                {Tick: 120, Finished: true, Score: 80},
		`state.lives = 1 carry(4) drop("burr", 0, 1)`: {Tick: 1, Finished: true},
	} {
		g := play(t, staged(t, setup), 1, session.Options{})
		if g.steps(500); g.Progress() != want {
			t.Errorf("%s: got %+v, want %+v", setup, g.Progress(), want)
		}
	}
}

func TestTheBotOutlastsTheClockAndOutscoresIdling(t *testing.T) {
	t.Parallel()
	bot, idle := play(t, shipped(t), 1, session.Options{Bot: true}), play(t, shipped(t), 1, session.Options{})
	bot.steps(10_000)
	idle.steps(10_000)
	bot.want(map[string]float64{"time_left": 0, "lives": 3})
	if b, i := bot.Progress(), idle.Progress(); !i.Finished || b.Score <= 10*i.Score {
		t.Errorf("the bot got %+v, and idling %+v", b, i)
	}
}

func TestTheFrameRateDoesNotChangeTheRun(t *testing.T) {
	t.Parallel()
	hashAt := func(seed int64, hertz float64, stall time.Duration) string {
		ticks, hands := 900, rand.New(rand.NewPCG(1, 2))
		g := play(t, shipped(t), seed, session.Options{MaxSteps: &ticks, Input: func() input.Step {
			return input.Step{X: input.AxisOf(hands.NormFloat64()), Pressed: input.Buttons{Primary: hands.IntN(40) == 0}}
		}})
		for frame := 0; !g.Ended(); frame++ {
			g.Advance(loop.Seconds(1 / hertz))
			if frame == 100 {
				g.Advance(stall)
			}
		}
		if summary := g.summary(); summary.Ticks != ticks || (summary.Panics > 0) != (stall > 0) {
			t.Fatalf("%v Hz: %d ticks, %d panics", hertz, summary.Ticks, summary.Panics)
		}
		return g.summary().Hash
	}
	want := hashAt(7, 60, 2*time.Second)
	for _, hertz := range []float64{30, 59.94, 144, 240} {
		if got := hashAt(7, hertz, 0); got != want {
			t.Errorf("%v Hz gives the hash %s, and 60 Hz with a stall %s", hertz, got, want)
		}
	}
	if hashAt(8, 60, 0) == want {
		t.Error("another seed gives the same hash")
	}
}

func TestAnEditToACommentLeavesTheHashAsItWas(t *testing.T) {
	t.Parallel()
	plain, edited := play(t, shipped(t), 5, session.Options{Bot: true}), play(t, shipped(t), 5, session.Options{Bot: true})
	for i := range 10 {
		plain.steps(61)
		edited.steps(61)
		testkit.Must(t, edited.Reload(vm.Compile(appended(shipped(t), "basket.lua", fmt.Sprint("-- edit ", i)))))
		if a, b := plain.summary().Hash, edited.summary().Hash; a != b {
			t.Fatalf("after edit %d the hash is %s, and without edits %s", i, b, a)
		}
	}
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only moves pooled memory aside
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestAHundredReloadsLeaveNothingBehind(t *testing.T) {
	scripts := staged(t, `drop("apple", 0, 500)`)
	g := play(t, scripts, 1, session.Options{})
	var early int64
	for i := range 100 {
		g.steps(1)
		testkit.Must(t, g.Reload(vm.Compile(appended(scripts, "main.lua", fmt.Sprint("-- edit ", i)))))
		if i == 9 {
			early = liveHeap()
		}
	}
	// One leaked VM or program is some hundreds of kilobytes.
	if late := liveHeap(); late > early+early/10 {
		t.Errorf("the heap grew from %d to %d bytes", early, late)
	}

	scripts["tuning.lua"] = bytes.Replace(scripts["tuning.lua"], []byte("radius = 21, value = 10"), []byte("radius = 21, value = 77"), 1)
	testkit.Must(t, g.Reload(vm.Compile(appended(scripts, "main.lua", `require("pace").fall_speed = function() return 60 end`))))
	height := func() float64 {
		return g.summary().State.(map[string]any)["objects"].([]any)[0].(map[string]any)["y"].(float64)
	}
	before := height()
	if g.steps(10); height() != before+10 {
		t.Errorf("the apple fell from %v to %v, not at the new speed", before, height())
	}
	g.steps(120)
	g.input.Pressed.Primary = true
	g.steps(1)
	g.want(map[string]float64{"score": 77, "streak": 1})
}

func TestNothingInTheGameSlidesInOrBlendsTheHUD(t *testing.T) {
	t.Parallel()
	g := play(t, shipped(t), 2, session.Options{Bot: true})
	fell := false
	for range 900 {
		g.steps(1)
		for _, item := range g.Scene().Game {
			dx, dy := item.Current.X-item.Previous.X, item.Current.Y-item.Previous.Y
			isHUD := item.Content == "heart" || (item.Kind == scene.Text && item.Current.Y < 60)
			if max(dx, -dx, dy, -dy) > 20 || (isHUD && item.Previous != item.Current) {
				t.Fatalf("at tick %d: %+v", g.Progress().Tick, item)
			}
			fell = fell || (item.Content == "apple" && dy > 0)
		}
	}
	if !fell {
		t.Error("no apple had a previous position")
	}
}

func TestTheGameRunsUnderEverySchedulerWithAllItsAssets(t *testing.T) {
	t.Parallel()
	assets, err := pack.FindAssets(os.DirFS(repository()), pack.Folder{})
	testkit.Must(t, err)
	sprites, sounds := map[string]bool{}, map[string]bool{}
	for _, scheduler := range []loop.Config{loop.Capped(), loop.Variable()} {
		g := play(t, shipped(t), 3, session.Options{Scheduler: scheduler, Bot: true, Play: func(s scene.Sound) { sounds[s.Name] = true }})
		for range 600 {
			g.Advance(25 * time.Millisecond)
			for _, item := range g.Scene().Game {
				if item.Kind == scene.Sprite {
					sprites[item.Content] = true
				}
			}
		}
		g.want(map[string]float64{"time_left": 105})
	}
	if !sprites["lid"] || !sounds["bank"] {
		t.Errorf("the bot never banked: %v, %v", sprites, sounds)
	}
	for name := range sprites {
		_, _, err := assets.Sprite(name)
		testkit.Must(t, err)
	}
	for name := range sounds {
		_, err := assets.Sound(name)
		testkit.Must(t, err)
	}
}

func TestTheManualsExampleIsAWholeGame(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(repository(), "docs", "scripting.md"))
	testkit.Must(t, err)
	_, example, _ := strings.Cut(string(page), "```lua")
	example, _, _ = strings.Cut(example, "```")

	g := play(t, testkit.Files("main.lua", example), 1, session.Options{})
	g.input.X = 100
	g.steps(9)
	g.input.Pressed.Primary = true
	if g.steps(1); g.Progress() != (rules.Progress{Tick: 10, Finished: true, Score: 690}) {
		t.Errorf("got %+v", g.Progress())
	}
}
