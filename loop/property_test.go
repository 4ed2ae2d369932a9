package loop_test

import (
	"flag"
	"os"
	"testing"
	"time"

	"pgregory.net/rapid"

	"windfall/loop"
)

// TestMain seeds the property tests. Pass -rapid.seed=0 to explore.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func anyConfig(t *rapid.T) loop.Config {
	custom := loop.Config{
		Rate:     rapid.IntRange(1, 1000).Draw(t, "rate"),
		MaxFrame: time.Duration(rapid.Int64Range(0, 1e9).Draw(t, "clamp")),
		MaxSteps: rapid.IntRange(1, 12).Draw(t, "cap"),
		Overload: loop.Overload(rapid.IntRange(0, 2).Draw(t, "policy")),
		Smooth:   rapid.Bool().Draw(t, "smooth"),
	}
	if custom.Overload == loop.KeepBacklog {
		custom.MaxBacklog = rapid.IntRange(1, 30).Draw(t, "backlog")
	}
	return rapid.SampledFrom([]loop.Config{custom, custom, custom, loop.Fixed(), loop.Capped(), loop.Variable()}).Draw(t, "config")
}

// outcome is what one frame of a random history did.
type outcome struct {
	config                     loop.Config
	timeIn                     time.Duration
	updates, callsWhileStopped int
	starts                     int
}

// forEveryFrame drives random loops with random frames and with controls, both
// between frames and inside updates.
func forEveryFrame(t *testing.T, holds func(*rapid.T, *probe, outcome)) {
	rapid.Check(t, func(t *rapid.T) {
		o := outcome{config: anyConfig(t), starts: 1}
		p := started(t, o.config)
		stopped := false
		control := func() {
			switch rapid.IntRange(0, 30).Draw(t, "control") {
			case 10:
				p.Stop()
				stopped = true
			case 11:
				p.Pause()
			case 12:
				p.Stop()
				fallthrough
			case 13, 14, 15:
				if !p.Running() {
					o.starts++
				}
				p.Start()
				stopped = false
			case 16, 17, 18:
				p.Resume()
			}
		}
		p.onUpdate = func() {
			if stopped {
				o.callsWhileStopped++
			}
			control()
		}
		for range 200 {
			control()
			elapsed := time.Duration(rapid.OneOf(rapid.Int64Range(5e6, 40e6), rapid.Int64Range(-1e6, 3e9)).Draw(t, "elapsed"))
			if p.Running() && !p.Paused() {
				o.timeIn += max(elapsed, 0)
			}
			updates := p.updates
			renders := p.renders
			p.Advance(elapsed)
			o.updates = p.updates - updates
			if stopped {
				o.callsWhileStopped += p.renders - renders
			}
			holds(t, p, o)
		}
	})
}

func TestStepsNeverExceedTheCap(t *testing.T) {
	forEveryFrame(t, func(t *rapid.T, _ *probe, o outcome) {
		if o.updates > o.config.MaxSteps {
			t.Fatalf("%d steps in a frame", o.updates)
		}
	})
}

func TestAlphaStaysInTheUnitInterval(t *testing.T) {
	forEveryFrame(t, func(t *rapid.T, p *probe, _ outcome) {
		if !(0 <= p.last.Alpha && p.last.Alpha < 1) {
			t.Fatalf("alpha %v", p.last.Alpha)
		}
	})
}

func TestTimeInIsSimulatedPlusOwedPlusDropped(t *testing.T) {
	forEveryFrame(t, func(t *rapid.T, p *probe, o outcome) {
		// Each of the three is rounded down to a nanosecond.
		s := p.Stats()
		var slack time.Duration
		if o.config.Smooth {
			slack = time.Duration(o.starts) * time.Second / time.Duration(o.config.Rate)
		}
		if missing := o.timeIn - s.Simulated - s.Owed - s.Dropped; missing < -slack || missing > 2+slack {
			t.Fatalf("%v of %v is unaccounted for: %+v", missing, o.timeIn, s)
		}
	})
}

func TestNothingRunsAfterStop(t *testing.T) {
	forEveryFrame(t, func(t *rapid.T, _ *probe, o outcome) {
		if o.callsWhileStopped != 0 {
			t.Fatalf("%d calls after Stop", o.callsWhileStopped)
		}
	})
}
