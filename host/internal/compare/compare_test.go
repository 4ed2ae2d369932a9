package compare

import (
	"encoding/xml"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
)

const presser = `
	function init() state.presses, state.sent, state.x = 0, 0, 0 end
	function autoplay() return { x = math.sin(game.tick / 9), pressed = { primary = game.tick % 20 == 5 and game.tick < 200 } } end
	function update(dt)
		state.x = state.x + input.x * dt
		if input.pressed.primary then state.presses = state.presses + 1 end
	end
	function counters() return { presses = state.presses } end `

func compare(t *testing.T, source string, traces ...Trace) (Report, error) {
	return Compare(t.Context(), vm.Compile(testkit.Main(source)), Options{Traces: traces, Smooth: true, Progress: func(int, int) {}})
}

func TestOnlyAFixedStepKeepsTheStateAndEverySchedulerEachPress(t *testing.T) {
	report, err := compare(t, presser, BuiltIn(9*time.Second)...)
	testkit.Must(t, err)
	if len(report.Runs) != 15 || report.CommonTick < 400 {
		t.Fatalf("%d runs meet at tick %d", len(report.Runs), report.CommonTick)
	}
	for _, run := range report.Runs {
		if run.SameState != (run.Scheduler != "variable") || run.Counters["presses"] != 10 || math.Abs(run.ActiveSeconds+run.DroppedSeconds-9) > 0.03 {
			t.Errorf("%s on %s: same %v, %v, %v s", run.Scheduler, run.Trace, run.SameState, run.Counters, run.ActiveSeconds+run.DroppedSeconds)
		}
	}
	for i, want := range []struct {
		dropped       float64
		panics, burst int
		judder        float64
	}{{1.75, 0, 1, 0.42}, {2 - 5.0/60, 0, 5, 0}, {2 - 8.0/60, 1, 8, 0}} {
		got := report.Runs[9+i]
		if math.Abs(got.DroppedSeconds-want.dropped) > 0.002 || got.Panics != want.panics || got.LongestBurst != want.burst || math.Abs(*got.JudderMS-want.judder) > 0.04 {
			t.Errorf("%s on %s: dropped %v, %d panics, burst %d, judder %v", got.Scheduler, got.Trace, got.DroppedSeconds, got.Panics, got.LongestBurst, *got.JudderMS)
		}
	}
}

func TestARunThatEndsEarlyIsComparedAtItsEnd(t *testing.T) {
	report, err := compare(t, `function update(dt) state.t = (state.t or 0) + dt if state.t > 0.51 then game.finish { score = 1 } end end`, BuiltIn(3 * time.Second)[2])
	testkit.Must(t, err)
	if fixed := report.Runs[2]; report.Player != "random" || report.CommonTick != 31 || !fixed.SameState || !fixed.Finished || report.Runs[0].SameState {
		t.Errorf("%s", strings.Join(report.Table(), "\n"))
	}
}

func TestAFaultNamesItsRun(t *testing.T) {
	for source, want := range map[string]string{
		`function update(dt) assert(dt < 0.1, "too long") end`: "variable, on the trace long gap: main.lua:1: too long",
		`function counters() return 3 end`:                     "main.lua:1: counters() must return numbers by name",
		`function counters() return { a = "b" } end`:           `the counter "a" must be a finite number`,
	} {
		_, err := compare(t, source, BuiltIn(time.Second)...)
		testkit.WantError(t, err, want)
	}
}

func TestTheTrueTimesOfARecordingAreFoundIfItHasAGrid(t *testing.T) {
	for _, trace := range BuiltIn(20 * time.Second)[:4] {
		for i, got := range Recorded("", trace.Measured).True {
			if (got - trace.True[i]).Abs() > trace.True[i]/2000 {
				t.Fatalf("%s: frame %d is taken for %v, and was %v", trace.Name, i, got, trace.True[i])
			}
		}
	}
	hitched := slices.Clone(BuiltIn(5 * time.Second)[3].Measured)
	hitched[20] += 5 * time.Millisecond
	if got := Recorded("", hitched); got.Basis != onGrid || got.True[20] != hitched[20] {
		t.Errorf("with a hitch, the basis is %s", got.Basis)
	}
	swelling := make([]time.Duration, 500)
	for i := range swelling {
		swelling[i] = time.Duration(10e6 + 1e6*math.Sin(float64(i)/20))
	}
	for _, frames := range [][]time.Duration{swelling, {0, 0, 0}, {math.MaxInt64, 1}} {
		if !slices.Equal(Recorded("", frames).True, frames) {
			t.Errorf("frames that begin with %v are taken for a grid", frames[:2])
		}
	}
}

func TestNamesStayTextInTheTableAndThePlot(t *testing.T) {
	report, err := compare(t, `function counters() return { ["%d\n\27[2J"] = 1 } end`, Recorded("<a>&\xff.csv", []time.Duration{time.Millisecond}))
	testkit.Must(t, err)
	if header := report.Table()[2]; !strings.Contains(header, `%d \027[2J`) {
		t.Errorf("the header is %q", header)
	}
	for decoder := xml.NewDecoder(strings.NewReader(report.SVG())); err == nil; {
		_, err = decoder.Token()
	}
	if err != io.EOF {
		t.Error(err)
	}
}

func TestTheManualShowsTodaysPlot(t *testing.T) {
	report, err := compare(t, "", BuiltIn(time.Minute)...)
	testkit.Must(t, err)
	if report.SVG() != testkit.Read(t, "docs/images/schedulers.svg") {
		t.Error("docs/images/schedulers.svg is out of date; run go run . compare --svg docs/images/schedulers.svg")
	}
}

func TestProgressCountsTheRunsInOrder(t *testing.T) {
	var told []int
	options := Options{Traces: BuiltIn(time.Second)[:2], Progress: func(done, total int) { told = append(told, done, total) }}
	_, err := Compare(t.Context(), vm.Compile(testkit.Main("")), options)
	testkit.Must(t, err)
	if want := []int{0, 6, 1, 6, 2, 6, 3, 6, 4, 6, 5, 6}; !slices.Equal(told, want) {
		t.Errorf("got %v, want %v", told, want)
	}
}
