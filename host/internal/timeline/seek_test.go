package timeline

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

type memoryFile struct{ bytes.Buffer }

func (*memoryFile) Close() error { return nil }

// recorded is a run with its file, and the hash and x that it had at each tick.
type recorded struct {
	*Run
	t        *testing.T
	file     memoryFile
	recorder *replay.Recorder
	hashes   map[int]string
	xs       map[int]float32
}

func record(t *testing.T, program *script.Program) *recorded {
	run, _ := runUntil(t, program, 0, nil)
	r := &recorded{Run: run, t: t, hashes: map[int]string{}, xs: map[int]float32{}}
	r.recorder = run.History().Record(&r.file)
	t.Cleanup(func() { r.recorder.Close() })
	r.note()
	return r
}

// note stores this tick's hash and x. It saves the game directly, because going through the run would write a record for every step.
func (r *recorded) note() {
	checkpoint, err := r.follower.sim.game.Save()
	testkit.Must(r.t, err)
	r.hashes[checkpoint.Tick] = checkpoint.State.Hash()
	r.xs[checkpoint.Tick] = r.Items()[0].Current.X
}

func (r *recorded) playTo(tick int) {
	for r.Progress().Tick < tick {
		testkit.Must(r.t, r.Step(Step{input.Step{X: input.Axis(r.Progress().Tick % 7)}, FixedDT}, nil))
		r.note()
	}
}

func (r *recorded) edit(program *script.Program) {
	testkit.Must(r.t, r.Reload(program, false, nil))
	r.note()
}

func (r *recorded) load() *replay.History {
	hash(r.t, r.Run)
	testkit.Must(r.t, r.recorder.Flush())
	history, err := replay.Read(bytes.NewReader(r.file.Bytes()))
	testkit.Must(r.t, err)
	return history
}

func seek(t *testing.T, run *Run, tick int) (slices int) {
	t.Helper()
	for arrived := false; !arrived; slices++ {
		var err error
		arrived, err = run.Seek(tick, nil)
		testkit.Must(t, err)
	}
	return slices
}

func verify(history *replay.History) (*Run, error) {
	return Verify(history, func(int) error { return nil })
}

func rulesOf(inUpdate, inSnapshot string) *script.Program {
	return vm.Compile(testkit.Main(fmt.Sprintf(`local hidden = 0
		function init() state.x = 0 end
		function reloaded() state.x = state.x + 1000 end
		function update() state.was = state.x state.x = state.x + input.x + math.random() %s end
		function snapshot() %s return { { shape = "circle", r = 1, x = state.x, prev_x = state.was, y = 0 } } end`, inUpdate, inSnapshot)))
}

func TestEveryTickComesBackAsItWasUnderTheRulesThatItHad(t *testing.T) {
	for name, inSnapshot := range map[string]string{"pure": "", "snapshot() changes state": "state.looks = (state.looks or 0) + 1"} {
		t.Run(name, func(t *testing.T) {
			r := record(t, rulesOf("", inSnapshot))
			r.playTo(100)
			r.edit(rulesOf("state.x = state.x + 5", inSnapshot))
			r.edit(rulesOf("state.x = state.x - 5", inSnapshot))
			r.playTo(500)
			opened, err := Open(r.load(), 0)
			testkit.Must(t, err)
			for _, run := range []*Run{opened, r.Run} {
				for i := range 120 {
					tick := (i*193 + 100) % 501
					seek(t, run, tick)
					if hash(t, run) != r.hashes[tick] || run.Items()[0].Current.X != r.xs[tick] {
						t.Fatalf("tick %d differs, and shows %+v", tick, run.Items())
					}
				}
				if run.Divergence() != nil || run.History().Cuts != 0 {
					t.Errorf("%v, and %d cuts", run.Divergence(), run.History().Cuts)
				}
			}
		})
	}
}

func TestGoingBackwardsShowsEachTickAndRunsEachStepOnce(t *testing.T) {
	r := record(t, rulesOf("", ""))
	r.playTo(100)
	r.edit(rulesOf("state.x = state.x + 5", ""))
	r.playTo(300)
	for tick := 300; tick >= 0; tick-- {
		picture, err := r.CachedFrame(tick)
		if err != nil || picture[0].Current.X != r.xs[tick] {
			t.Fatalf("tick %d shows %+v, %v", tick, picture, err)
		}
	}
	if restores := r.follower.work / workPerVM; restores > 300/replay.StepsPerHash*2 {
		t.Errorf("it took the work of %d restores", restores)
	}
}

func TestALongSeekGoesInSlices(t *testing.T) {
	r := record(t, rulesOf("for _ = 1, 50000 do end", ""))
	r.playTo(100)
	opened, err := Open(r.load(), 0)
	testkit.Must(t, err)
	if slices := seek(t, opened, 100); slices < 3 || hash(t, opened) != r.hashes[100] {
		t.Errorf("it took %d slices to reach %+v", slices, opened.Progress())
	}
}

func TestAReloadInThePastCostsNothingUntilTheRunPlaysOn(t *testing.T) {
	r := record(t, rulesOf("", ""))
	r.playTo(100)
	seek(t, r.Run, 40)
	testkit.Must(t, r.Reload(rulesOf("state.x = 0", ""), false, nil))
	if x := r.Items()[0].Current.X; x < 1000 || r.load().End() != (replay.Moment{Tick: 100}) {
		t.Errorf("x shows as %v, and the history ends at %+v", x, r.load().End())
	}
	seek(t, r.Run, 100)
	if hash(t, r.Run) != r.hashes[100] {
		t.Error("the end has changed")
	}
	seek(t, r.Run, 40)
	r.edit(rulesOf("state.x = 0", ""))
	r.playTo(41)
	if history := r.load(); history.End() != (replay.Moment{Tick: 41, Edits: 1}) || history.Notes != replay.Rewound|replay.Edited {
		t.Errorf("the history ends at %+v, with notes %b", history.End(), history.Notes)
	}
}

func TestAFileCutAtAnyByteVerifiesUpToItsLastWholeRecord(t *testing.T) {
	r := record(t, rulesOf("", ""))
	r.playTo(70)
	r.edit(rulesOf("state.x = state.x + 5", ""))
	r.playTo(130)
	r.load()
	reached := map[int]bool{}
	for size := range r.file.Len() + 1 {
		history, err := replay.Read(bytes.NewReader(r.file.Bytes()[:size]))
		if err != nil && len(reached) == 0 {
			continue
		}
		testkit.Must(t, err)
		run, err := verify(history)
		testkit.Must(t, err)
		end := history.End()
		beforeTheEdit := end == replay.Moment{Tick: 70}
		reached[end.Tick] = true
		if run.Progress().Tick != end.Tick || (!beforeTheEdit && hash(t, run) != r.hashes[end.Tick]) {
			t.Fatalf("cut at %d, it verifies to %+v", size, run.Progress())
		}
	}
	if got := fmt.Sprint(reached); got != "map[0:true 30:true 60:true 70:true 90:true 120:true 130:true]" {
		t.Errorf("the cuts end at %s", got)
	}
}

func TestVerifyNamesTheFirstDivergenceAndTrustsNoKeyframe(t *testing.T) {
	for want, inUpdate := range map[string]string{
		"after tick 120: by tick 150 the state is not": "hidden = hidden + 1 if game.tick > 130 then state.x = hidden end",
		"after tick 130, with a fault":                 "hidden = hidden + 1 assert(hidden <= 130)",
	} {
		r := record(t, rulesOf(inUpdate, ""))
		r.playTo(125)
		seek(t, r.Run, 100) // This loads the scripts again, which resets hidden.
		r.playTo(200)
		hash(t, r.Run)
		r.History().StoreEnd()
		history := r.load()

		opened, err := Open(history, 200)
		testkit.Must(t, err)
		seek(t, opened, 200)
		if hash(t, opened) != r.hashes[200] {
			t.Error("the run does not resume from its keyframe")
		}
		_, err = verify(history)
		testkit.WantError(t, err, "diverges "+want)
	}
}

func TestVerifyCanBeInterrupted(t *testing.T) {
	r := record(t, rulesOf("", ""))
	interrupted := errors.New("interrupted")
	r.playTo(100)
	run, err := Verify(r.load(), func(tick int) error {
		if tick == 40 {
			return interrupted
		}
		return nil
	})
	if err != interrupted || run.Progress().Tick != 40 {
		t.Errorf("%v at %+v", err, run.Progress())
	}
}

func TestAReplaysScriptsGetTheSandbox(t *testing.T) {
	for source, want := range map[string]string{
		"while true do end":         "endless loop",
		"io.open('x', 'w')":         "io",
		"require '../../etc/other'": "other",
	} {
		_, err := verify(replay.New(rules.Setup{}, testkit.Main(source), rules.Checkpoint{}))
		testkit.WantError(t, err, "main.lua:1:", want)
	}
}

func resimulate(looped *LoopRange, program *script.Program) error {
	looped.Resimulate(program)
	for {
		if ended, refusal := looped.Work(); ended != nil {
			return refusal
		}
	}
}

func TestAResimulationIsTheRunThatTheSameInputsWouldHaveGiven(t *testing.T) {
	r := record(t, rulesOf("", ""))
	r.playTo(200)
	hash(t, r.Run)
	looped := r.LoopRange(200, 100)
	testkit.Must(t, resimulate(looped, rulesOf("", "")))
	if r.History().Notes != 0 {
		t.Error("a resimulation under the same rules changed the history")
	}

	testkit.WantError(t, resimulate(looped, rulesOf("assert(game.tick < 190, 'late')", "")), "late")
	seek(t, r.Run, 200)
	if hash(t, r.Run) != r.hashes[200] || r.History().Notes != 0 {
		t.Error("a refused resimulation changed the history")
	}

	testkit.Must(t, resimulate(looped, rulesOf("if game.tick == 150 then game.finish { score = 1 } end", "")))
	if from, to := looped.Span(); from != 100 || to != 150 || !r.load().Finished {
		t.Errorf("a resimulation that finishes spans %d to %d", from, to)
	}

	last := rulesOf("state.x = state.x + 5", "")
	testkit.Must(t, resimulate(looped, last))
	direct := record(t, rulesOf("", ""))
	direct.playTo(100)
	direct.edit(last)
	direct.playTo(200)
	verified, err := verify(r.load())
	testkit.Must(t, err)
	if hash(t, verified) != direct.hashes[200] {
		t.Error("the resimulations have piled up")
	}
	latest, earlier := looped.Trails()
	if end := latest[len(latest)-1]; end.Tick != 200 || end.Current.X != direct.xs[200] || earlier[len(earlier)-1].Tick != 148 || len(latest.without(latest)) > 0 {
		t.Errorf("the trails end in %+v", end)
	}
}

func TestTrailsShowEachMovingBodyOnceAndLimitTheirPoints(t *testing.T) {
	r := record(t, vm.Compile(testkit.Main(`function snapshot()
		local function dot(r, prev_x, y) return { shape = "circle", r = r, x = 1, prev_x = prev_x, y = y or 0 } end
		local items = { dot(1), { text = "hi", x = 1, prev_x = 0, y = 0 }, { hide_in = "reduced_motion", dot(1, 0) } }
		for i = 1, game.tick == 8 and 1000 or 1 do table.insert(items, dot(2, 0, 100 * i)) end
		return { game.tick == 4 and { sprite = "body", x = 11, prev_x = 10, y = 110 }, items }
	end`)))
	r.playTo(8)
	hash(t, r.Run)
	looped := r.LoopRange(8, 8)
	testkit.Must(t, resimulate(looped, r.Rules().Program()))
	if trails, _ := looped.Trails(); len(trails) != 1+maxPointsPerTick || trails[0].Content != "body" || trails[1].Tick != 8 {
		t.Errorf("%d points, of which the first is %+v", len(trails), trails[0])
	}
}

func TestASwarmIsRewoundAndLeavesTrails(t *testing.T) {
	program := func(speed int) *script.Program {
		return vm.Compile(testkit.Main(fmt.Sprintf(`
			function init() state.s = game.swarm() for i = 1, 500 do state.s:add { y = i * 100, vx = 1 } end end
			function update() state.s:move(%d) end
			function snapshot() return { swarm = state.s, shape = "circle", r = 1 } end`, speed)))
	}
	r := record(t, program(1))
	r.playTo(100)
	for tick := 99; tick >= 0; tick-- {
		picture, err := r.CachedFrame(tick)
		testkit.Must(t, err)
		if picture[0].Bodies.At(499).X != float32(tick) {
			t.Fatalf("at tick %d it shows %+v", tick, picture[0].Bodies.At(499))
		}
	}
	loop := r.LoopRange(100, 20)
	loop.Resimulate(program(2))
	_, refusal := loop.Work()
	testkit.Must(t, refusal)
	if trails, _ := loop.Trails(); len(trails) != 5*maxPointsPerTick || trails[len(trails)-1].Current.X != 120 {
		t.Errorf("there are %d points", len(trails))
	}
}
