package loop_test

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"windfall/loop"
)

const ms = time.Millisecond

// probe is a game that remembers how it was driven.
type probe struct {
	*loop.Loop
	updates, renders int
	dt               float64
	last             loop.Frame
	onUpdate         func()
}

func (p *probe) Update(dt float64) {
	p.updates++
	p.dt = dt
	if p.onUpdate != nil {
		p.onUpdate()
	}
}

func (p *probe) Render(frame loop.Frame) {
	p.renders++
	p.last = frame
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func started(t failer, config loop.Config) *probe {
	t.Helper()
	p := &probe{}
	var err error
	p.Loop, err = loop.New(config, p)
	if err != nil {
		t.Fatalf("New(%+v): %v", config, err)
	}
	p.Start()
	return p
}

func (p *probe) want(t failer, steps int, alpha float64, panics int) {
	t.Helper()
	if p.last.Steps != steps || math.Abs(p.last.Alpha-alpha) > 1e-6 || p.Stats().Panics != panics {
		t.Fatalf("frame %d: steps %d, alpha %v, panics %d; want %d, %v, %d",
			p.renders, p.last.Steps, p.last.Alpha, p.Stats().Panics, steps, alpha, panics)
	}
}

func TestFixedMatchesTheTracesFrameForFrame(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.csv")
	if len(paths) == 0 {
		t.Fatal("no traces")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
			if err != nil {
				t.Fatal(err)
			}
			p := started(t, loop.Fixed())
			for _, row := range rows[1:] {
				var cell [4]float64
				for i := range cell {
					cell[i], err = strconv.ParseFloat(row[i], 64)
					if err != nil {
						t.Fatal(err)
					}
				}
				p.Advance(loop.Seconds(cell[0] / 1000))
				p.want(t, int(cell[1]), cell[2], int(cell[3]))
			}
		})
	}
}

func TestAnHourOfFramesIsExactlyAnHourOfSteps(t *testing.T) {
	p := started(t, loop.Fixed())
	for range 360_000 {
		p.Advance(10 * ms)
	}
	if stats := p.Stats(); stats.Steps != 216_000 || stats.Simulated != time.Hour || p.last.Alpha != 0 || p.dt != 1.0/60 {
		t.Errorf("%+v, alpha %v, dt %v", stats, p.last.Alpha, p.dt)
	}
}

func TestCappedKeepsTheFractionThroughAStall(t *testing.T) {
	p := started(t, loop.Capped())
	p.Advance(15 * ms)
	for range 1000 {
		p.Advance(2 * time.Second)
		p.want(t, 5, 0.9, 0)
	}
	if p.last.Alpha != 0.9 {
		t.Errorf("alpha drifted to %v", p.last.Alpha)
	}
}

func TestVariableUpdatesOnceWithTheClampedTime(t *testing.T) {
	p := started(t, loop.Variable())
	for elapsed, dt := range map[time.Duration]float64{7 * ms: 0.007, time.Second: 0.25, -ms: 0} {
		p.Advance(elapsed)
		p.want(t, 1, 0, 0)
		if p.dt != dt {
			t.Errorf("%v gave dt %v, want %v", elapsed, p.dt, dt)
		}
	}
}

func TestRenderGetsTheClampedAndTheMeasuredTime(t *testing.T) {
	p := started(t, loop.Fixed())
	p.Advance(math.MaxInt64)
	p.Advance(math.MaxInt64)
	p.want(t, 8, 0, 2)
	if p.last.Elapsed != 250*ms || p.last.Measured != math.MaxInt64 || p.Stats().Dropped != math.MaxInt64 {
		t.Errorf("%+v, %+v", p.last, p.Stats())
	}
}

func TestKeepBacklogWorksOffABoundedDebt(t *testing.T) {
	config := loop.Fixed()
	config.Overload = loop.KeepBacklog
	config.MaxBacklog = 10
	p := started(t, config)
	p.Advance(5 * ms)
	p.Advance(250 * ms) // 15 steps: 7 are left
	p.want(t, 8, 0.3, 0)
	p.Advance(250 * ms) // 14 are left, of which 10 are kept
	p.want(t, 8, 0.3, 1)
	for _, steps := range []int{8, 2, 0} {
		p.Advance(0)
		p.want(t, steps, 0.3, 1)
	}
}

func TestPauseOnBacklogWaitsForResume(t *testing.T) {
	config := loop.Fixed()
	config.Overload = loop.PauseOnBacklog
	p := started(t, config)
	p.Advance(205 * ms)
	p.want(t, 8, 0.3, 1)
	p.Advance(100 * ms)
	p.want(t, 0, 0.3, 1)
	if !p.Paused() {
		t.Fatal("not paused")
	}
	p.Resume()
	p.Advance(15 * ms)
	p.want(t, 1, 0.2, 1)
}

func TestPausedTimeNeverEntersTheAccumulator(t *testing.T) {
	p := started(t, loop.Fixed())
	at := func(d time.Duration) { p.Tick(time.Unix(0, 0).Add(d)) }
	at(0)
	at(25 * ms)
	p.Pause()
	at(time.Second)
	p.want(t, 0, 0.5, 0)
	p.Resume()
	at(time.Minute)
	p.want(t, 0, 0.5, 0)
	p.Resume()
	at(time.Minute + 5*ms)
	p.want(t, 0, 0.8, 0)
	if dropped := p.Stats().Dropped; dropped != 0 {
		t.Errorf("dropped %v", dropped)
	}
}

func TestStartIsIdempotentAndStartsClean(t *testing.T) {
	p := started(t, loop.Fixed())
	at := func(d time.Duration) { p.Tick(time.Unix(0, 0).Add(d)) }
	at(0)
	at(5 * ms)
	p.Start()
	at(10 * ms)
	p.want(t, 0, 0.6, 0)
	p.Stop()
	p.Start()
	at(time.Hour)
	p.want(t, 0, 0, 0)
	at(0) // The clock has gone backwards.
	p.want(t, 0, 0, 0)
}

func TestUpdateCanEndABurst(t *testing.T) {
	for name, c := range map[string]struct {
		act     func(*probe)
		renders int
		alpha   float64
	}{
		"stop":            {func(p *probe) { p.Stop() }, 0, 0},
		"pause":           {func(p *probe) { p.Pause() }, 1, 0.3},
		"stop then start": {func(p *probe) { p.Stop(); p.Start() }, 1, 0},
	} {
		p := started(t, loop.Fixed())
		p.onUpdate = func() {
			if p.updates == 2 {
				c.act(p)
			}
		}
		p.Advance(205 * ms)
		if p.updates != 2 || p.renders != c.renders || p.last.Alpha != c.alpha || p.Stats().Panics != 0 {
			t.Errorf("%s: %d updates, %d renders, alpha %v, %+v", name, p.updates, p.renders, p.last.Alpha, p.Stats())
		}
	}
}

func TestFPSComesFromUnclampedTime(t *testing.T) {
	p := started(t, loop.Fixed())
	for range 50 {
		p.Advance(10 * ms)
	}
	if fps := p.Stats().FPS; fps != 100 {
		t.Errorf("fps %v, want 100", fps)
	}
	p.Advance(2 * time.Second)
	if fps := p.Stats().FPS; fps != 0.5 {
		t.Errorf("fps %v, want 0.5", fps)
	}
}

func TestBadFrameTimesCountAsZero(t *testing.T) {
	for _, seconds := range []float64{-1, math.NaN(), math.Inf(1), math.Inf(-1)} {
		if got := loop.Seconds(seconds); got != 0 {
			t.Errorf("Seconds(%v) = %v", seconds, got)
		}
	}
	if got := loop.Seconds(math.MaxFloat64); got != math.MaxInt64 {
		t.Errorf("a huge time became %v", got)
	}
}

func TestNewNamesTheBadOption(t *testing.T) {
	for _, c := range []struct {
		field  string
		config loop.Config
	}{
		{"Rate", loop.Config{Rate: -1, MaxSteps: 1}},
		{"Rate", loop.Config{Rate: 1e6, MaxSteps: 1}},
		{"MaxFrame", loop.Config{Rate: 60, MaxSteps: 1, MaxFrame: -1}},
		{"MaxFrame", loop.Config{MaxSteps: 1}},
		{"MaxSteps", loop.Config{Rate: 60}},
		{"Smooth", smoothed(loop.Variable())},
		{"Overload", loop.Config{Rate: 60, MaxSteps: 1, Overload: 9}},
		{"MaxBacklog", loop.Config{Rate: 60, MaxSteps: 1, Overload: loop.KeepBacklog}},
		{"MaxBacklog", loop.Config{Rate: 60, MaxSteps: 1, MaxBacklog: 3}},
	} {
		if _, err := loop.New(c.config, &probe{}); err == nil || !strings.Contains(err.Error(), c.field) {
			t.Errorf("%+v: got %v, want an error about %s", c.config, err, c.field)
		}
	}
	if _, err := loop.New(loop.Fixed(), nil); err == nil {
		t.Error("a nil game was accepted")
	}
}

func TestAFrameDoesNotAllocate(t *testing.T) {
	for _, config := range []loop.Config{loop.Fixed(), smoothed(loop.Fixed()), loop.Capped(), loop.Variable()} {
		p := started(t, config)
		now := time.Unix(0, 0)
		allocations := testing.AllocsPerRun(100, func() {
			for _, elapsed := range []time.Duration{7 * ms, 20 * ms, time.Second} {
				now = now.Add(elapsed)
				p.Tick(now)
				p.Stats()
			}
		})
		if allocations != 0 {
			t.Errorf("%+v: %v allocations", config, allocations)
		}
	}
}

func TestALowerSpeedSpacesTheSameStepsOut(t *testing.T) {
	p := started(t, loop.Fixed())
	p.SetSpeed(0.5)
	p.SetSpeed(math.NaN())
	p.Advance(50 * time.Millisecond)
	p.want(t, 1, 0.5, 0)
	p.SetSpeed(7)
	p.Advance(50 * time.Millisecond)
	p.want(t, 3, 0.5, 0)
	if p.dt != 1.0/60 {
		t.Errorf("the step is %v", p.dt)
	}
}
