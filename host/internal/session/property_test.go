package session

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
	"windfall/loop"
)

func TestMain(m *testing.M) {
	// Each check makes about a hundred VMs, so there are fewer than usual.
	if err := flag.Set("rapid.checks", "40"); err != nil {
		panic(err)
	}
	testkit.RunSeeded(m)
}

// summing adds gain × x in each step, and 1,000,000 in each reload. With an odd gain, fatalX is a fault.
func summing(gain, ballast int, mistake string) *script.Program {
	return vm.Compile(testkit.Main(fmt.Sprintf(`
		function init() state.sum, state.ballast = 0, ("x"):rep(%d) end
		function reloaded() state.sum = state.sum + 1e6 end
		function update()
			local x = math.floor(input.x * 100 + 0.5)
			state.sum, state.noise = state.sum + %d * x, math.random()
			assert(x ~= %d or %[2]d %% 2 == 0)
			%[4]s
		end`, ballast, gain, fatalX, mistake)))
}

const fatalX = 100

// event is a step or a reload. A list of them is the model of a history.
type event struct{ x, gain int }

func (e event) isReload() bool { return e.gain != 0 }

// machine plays a session, and keeps beside it what the history should be.
type machine struct {
	*Session
	path     string
	recorder *replay.Recorder
	ballast  int
	x        input.Axis
	events   []event
}

func (m *machine) open(t *rapid.T) {
	var err error
	m.Session, err = New(Options{
		Scheduler: loop.Fixed(), KeepHistory: true, Input: func(float64) input.Step { return input.Step{X: m.x} },
	})
	testkit.Must(t, err)
}

func (m *machine) record(t *rapid.T) {
	var err error
	m.recorder, err = m.run.History().RecordIn(m.path)
	testkit.Must(t, err)
}

// upTo returns how many events come before the step after a tick.
func (m *machine) upTo(tick int) int {
	for i, e := range m.events {
		if !e.isReload() {
			tick--
			if tick < 0 {
				return i
			}
		}
	}
	return len(m.events)
}

func modelOf(events []event) (ticks, gain, sum int) {
	gain = 1
	for _, e := range events {
		if e.isReload() {
			gain = e.gain
			sum += 1e6
		} else {
			ticks++
			sum += gain * e.x
		}
	}
	return ticks, gain, sum
}

func (m *machine) steps(t *rapid.T) {
	m.playhead.PlayOn()
	for range rapid.IntRange(1, 80).Draw(t, "steps") {
		m.x = input.Axis(rapid.IntRange(-3, 3).Draw(t, "x"))
		m.events = append(m.events[:m.upTo(m.Progress().Tick)], event{x: int(m.x)})
		before := m.Progress().Tick
		for m.Progress().Tick == before {
			testkit.Must(t, m.stoppedBy)
			m.Advance(time.Second/120, nil)
		}
	}
}

func (m *machine) reload(t *rapid.T) {
	m.playhead.Seek(m.run.History().End().Tick + replay.StepsPerHash)
	m.reloadNextGain(t)
}

func (m *machine) reloadNextGain(t *rapid.T) {
	_, gain, _ := modelOf(m.events)
	gain++
	// A reload tries the last input again, and only an even gain survives fatalX.
	if m.run.TrialStep().Input.X == fatalX {
		gain += gain % 2
	}
	testkit.Must(t, m.Reload(summing(gain, m.ballast, "")))
	m.events = append(m.events, event{gain: gain})
}

// reloadInThePast reloads at an earlier tick. That enters the history only if the run plays on from there.
func (m *machine) reloadInThePast(t *rapid.T) {
	tick := m.Progress().Tick
	if !m.run.InPast() {
		t.Skip("the run is at its end")
	}
	testkit.Must(t, m.Reload(summing(78, m.ballast, "")))
	if rapid.Bool().Draw(t, "plays on") {
		m.events = append(m.events[:m.upTo(tick)], event{gain: 78})
		m.steps(t)
	} else {
		m.playhead.Seek(tick)
	}
}

func (m *machine) badReload(t *rapid.T) {
	mistake := rapid.SampledFrom([]string{"syntax error", "error('boom')", "state.f = ('').gmatch('', '')"}).Draw(t, "mistake")
	if m.Reload(summing(5, m.ballast, mistake)) == nil {
		t.Fatalf("%q was accepted", mistake)
	}
}

func (m *machine) fault(t *rapid.T) {
	m.playhead.PlayOn()
	tick := m.Progress().Tick
	if _, gain, _ := modelOf(m.events[:m.upTo(tick)]); gain%2 == 0 {
		t.Skip("these rules have no fault")
	}
	m.x = fatalX
	m.events = m.events[:m.upTo(tick)]
	m.Advance(time.Second/30, nil)
	if m.Fault() == nil || m.run.History().Faults[len(m.run.History().Faults)-1].Tick != tick {
		t.Fatalf("the fault is %v, and the marks are %v", m.Fault(), m.run.History().Faults)
	}
	if rapid.Bool().Draw(t, "fixed") {
		m.reloadNextGain(t)
		m.events = append(m.events, event{x: int(m.x)})
	} else {
		m.playhead.Seek(0)
	}
}

func (m *machine) rewind(t *rapid.T) {
	m.playhead.SetVelocity(-1)
	for range rapid.IntRange(0, 30).Draw(t, "frames") {
		m.Advance(time.Second/25, nil)
	}
	m.playhead.SetVelocity(0)
}

func (m *machine) seek(t *rapid.T) {
	ticks, _, _ := modelOf(m.events)
	m.playhead.Seek(rapid.IntRange(0, ticks).Draw(t, "tick"))
}

func (m *machine) editThePast(t *rapid.T) {
	to := m.Progress().Tick
	length := rapid.IntRange(1, 100).Draw(t, "length")
	loop := m.playhead.StartLoop(length)
	if loop == nil {
		t.Skip("there is no past yet")
	}
	from := m.upTo(max(to-length, 0))
	before := slices.Clone(m.events[:from])
	steps := slices.DeleteFunc(slices.Clone(m.events[from:m.upTo(to)]), event.isReload)
	for range rapid.IntRange(1, 3).Draw(t, "saves") {
		gain := 1000*(1+m.run.History().Cuts) + 100*len(m.run.History().Edits)
		mistake := ""
		if rapid.Bool().Draw(t, "broken") {
			mistake = fmt.Sprintf("assert(game.tick < %d)", to)
		}
		refusal := m.resimulate(loop, summing(gain, m.ballast, mistake))
		if (refusal != nil) != (mistake != "") {
			t.Fatalf("resimulating with %q gave %v", mistake, refusal)
		}
		if mistake == "" {
			m.events = slices.Concat(before, []event{{gain: gain}}, steps)
		}
	}
	loop.End()
}

func (m *machine) resimulate(loop *Loop, program *script.Program) (refusal error) {
	loop.Resimulate(program)
	for {
		for _, event := range m.Advance(time.Second/60, nil) {
			if result, ok := event.(Resimulated); ok {
				return result.Refusal
			}
		}
	}
}

// preview lets some frames pass with the run standing still, in which it works out the preview of any reload.
func (m *machine) preview(t *rapid.T) {
	m.SetPaused(true)
	for range rapid.IntRange(1, 4).Draw(t, "frames") {
		m.Advance(time.Second/60, nil)
	}
	m.SetPaused(false)
}

// resume continues from the file as it is after a quit, or as a crash would have left it.
func (m *machine) resume(t *rapid.T) {
	crashed := rapid.Bool().Draw(t, "crashed")
	if !crashed {
		m.UpdateHistory()
	}
	testkit.Must(t, m.recorder.Flush())
	content, err := os.ReadFile(m.path)
	testkit.Must(t, err)
	testkit.Must(t, m.recorder.Close())
	if crashed {
		testkit.Must(t, os.WriteFile(m.path, append(content, "S\x20\x00"...), 0o644))
	}
	history, err := replay.LoadToContinue(m.path, "")
	testkit.Must(t, err)
	ticks, _, _ := modelOf(m.events)
	if lost := ticks - history.End().Tick; lost < 0 || lost >= replay.StepsPerHash || lost > 0 && !crashed {
		t.Fatalf("%d steps were lost", lost)
	}
	m.events = m.events[:m.upTo(history.End().Tick)]
	m.open(t)
	testkit.Must(t, m.Open(history, history.End().Tick))
	m.record(t)
}

func (m *machine) check(t *rapid.T) {
	_, _, want := modelOf(m.events[:m.upTo(m.Progress().Tick)])
	if got := m.run.ExportState().(map[string]any)["sum"]; got != float64(want) {
		t.Fatalf("at tick %d the sum is %v, want %d", m.Progress().Tick, got, want)
	}
}

func TestWhateverHappensToARunItsFileVerifiesToTheLiveHash(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.replay")
	rapid.Check(t, func(t *rapid.T) {
		m := &machine{path: path, ballast: rapid.SampledFrom([]int{0, 5000}).Draw(t, "ballast")}
		m.open(t)
		testkit.Must(t, m.Start(summing(1, m.ballast, ""), rules.Setup{Seed: rapid.Int64Range(0, 99).Draw(t, "seed")}))
		m.record(t)
		t.Repeat(map[string]func(*rapid.T){
			"steps":              m.steps,
			"more steps":         m.steps,
			"reload":             m.reload,
			"bad reload":         m.badReload,
			"fault":              m.fault,
			"reload in the past": m.reloadInThePast,
			"rewind":             m.rewind,
			"seek":               m.seek,
			"edit the past":      m.editThePast,
			"resume":             m.resume,
			"preview":            m.preview,
			"":                   m.check,
		})
		live, fault := m.Summarize()
		if _, endsOnFault := m.run.History().FinalFault(); fault != nil && !endsOnFault {
			t.Fatalf("the history does not have the fault %v", fault)
		}
		testkit.Must(t, m.recorder.Close())

		history, err := replay.Load(path, "")
		testkit.Must(t, err)
		run, err := timeline.Verify(history, func(int) error { return nil })
		testkit.Must(t, err)
		verified, err := SummaryOf(run)
		testkit.Must(t, err)
		if ticks, _, _ := modelOf(m.events); verified.Hash != live.Hash || verified.Ticks != ticks {
			t.Fatalf("the file gives %+v, and the run was %+v after %d ticks", verified, live, ticks)
		}
	})
}
