package host

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/loop"
)

// These tests play the shipped rules under the host's schedulers and reloads.

func TestTheFrameRateDoesNotChangeTheRun(t *testing.T) {
	t.Parallel()
	hashAt := func(seed int64, hertz float64, stall time.Duration) string {
		ticks, hands := 700, rand.New(rand.NewPCG(1, 2))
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
	g.want(numbers{"score": 77, "streak": 1})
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

func TestTheGameRunsUnderEveryScheduler(t *testing.T) {
	t.Parallel()
	for _, scheduler := range []loop.Config{loop.Capped(), loop.Variable()} {
		g := play(t, shipped(t), 3, session.Options{Scheduler: scheduler, Bot: true})
		for range 600 {
			g.Advance(25 * time.Millisecond)
		}
		if g.want(numbers{"effects.time": 15, "lives": 3}); g.number("score") == 0 {
			t.Errorf("%+v: the bot never banked", scheduler)
		}
	}
}

func firstExample(t *testing.T, page string) string {
	_, example, _ := strings.Cut(testkit.Read(t, "docs/"+page), "```lua")
	example, _, _ = strings.Cut(example, "```")
	return example
}

func TestTheManualsExampleIsAWholeGame(t *testing.T) {
	g := play(t, testkit.Files("main.lua", firstExample(t, "scripting.md")), 1, session.Options{})
	g.input.X = 100
	g.steps(9)
	g.input.Pressed.Primary = true
	if g.steps(1); g.Progress() != (rules.Progress{Tick: 10, Finished: true, Score: 690}) {
		t.Errorf("got %+v", g.Progress())
	}
}

func TestTheManualsAdditionsJoinTheShippedGame(t *testing.T) {
	g := play(t, appended(shipped(t), "main.lua", firstExample(t, "rules.md")+`
		tuning.waves[1].patterns = { "plums" }
		function draft.init() state.perks = { "jam" } end
		require("events").after("catch", function(catch)
			if catch.object.kind == "plum" then state.plum = state.plum or catch.value end
		end)
		function bot.play()
			for _, object in ipairs(state.objects) do
				if object.kind == "plum" then return { x = (object.x - state.basket.x) / 20 } end
			end
		end`), 1, session.Options{Bot: true})
	g.steps(240)
	g.want(numbers{"plum": 60})
}

// The views remember what they built. A reload makes them forget.
func TestThePictureDependsOnTheStateAlone(t *testing.T) {
	t.Parallel()
	scripts := appended(shipped(t), "main.lua", `require("tuning").wave.seconds = 9`)
	g, program := play(t, scripts, 4, session.Options{Bot: true}), vm.Compile(scripts)
	for range 40 {
		g.steps(47)
		remembered := slices.Clone(g.Scene().Game)
		if testkit.Must(t, g.Reload(program)); !reflect.DeepEqual(g.Scene().Game, remembered) {
			t.Fatalf("at tick %d, a reload changed\n%v\nto\n%v", g.Progress().Tick, remembered, g.Scene().Game)
		}
	}
}
