package game

import (
	"math/rand/v2"
	"testing"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/tests/internal/gametest"
	"windfall/loop"
)

func TestTheFrameRateDoesNotChangeTheRun(t *testing.T) {
	t.Parallel()
	hashAt := func(seed int64, hertz float64, stall time.Duration) string {
		ticks := 700
		random := rand.New(rand.NewPCG(1, 2))
		g := gametest.Start(t, gametest.Shipped(t), seed, gametest.Options{MaxSteps: &ticks, Input: func() input.Step {
			return input.Step{X: input.AxisOf(random.NormFloat64()), Pressed: input.Buttons{Primary: random.IntN(40) == 0}}
		}})
		for frame := 0; !g.Ended(); frame++ {
			g.Advance(loop.Seconds(1 / hertz))
			if frame == 100 {
				g.Advance(stall)
			}
		}
		if summary := g.Summary(); summary.Ticks != ticks || (summary.Panics > 0) != (stall > 0) {
			t.Fatalf("%v Hz: %d ticks, %d panics", hertz, summary.Ticks, summary.Panics)
		}
		return g.Summary().Hash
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

func TestNothingInTheGameSlidesInOrBlendsTheHUD(t *testing.T) {
	t.Parallel()
	g := gametest.Start(t, gametest.Shipped(t), 2, gametest.Options{Bot: true})
	fell := false
	for range 900 {
		g.Step(1)
		for _, item := range g.Scene().Game {
			dx := item.Current.X - item.Previous.X
			dy := item.Current.Y - item.Previous.Y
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
		g := gametest.Start(t, gametest.Shipped(t), 3, gametest.Options{Scheduler: scheduler, Bot: true})
		for range 600 {
			g.Advance(25 * time.Millisecond)
		}
		g.Want(gametest.Numbers{"effects.time": 15, "lives": 3})
		if g.Number("score") == 0 {
			t.Errorf("%+v: the bot never banked", scheduler)
		}
	}
}
