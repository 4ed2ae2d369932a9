package session

import (
	"context"
	"fmt"
	"testing"
	"time"

	"pgregory.net/rapid"

	"windfall/host/internal/input"
	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm"
	"windfall/loop"
)

// gambler has all that a careless question could disturb: random numbers, a module, a list, the music and saved data.
const gambler = `
	local tuning = require "tuning"
	function init() state.sum, state.bag, state.ballast = 0, {}, ("x"):rep(2000) end
	function draw() table.insert(state.bag, math.random(100)) return table.remove(state.bag, 1) end
	function update()
		state.sum = state.sum + tuning.gain * math.floor(input.x * 100 + 0.5)
		state.luck = draw()
	end`

// nosyQuestions do their best to change the run.
func nosyQuestions() []string {
	return []string{
		"state", "math.random()", "math.randomseed(1)", "draw() + 1", "= draw()", "= table.insert(state.bag, 1)", "= update()", "= init()",
		"tuning.gain = 9", "update = nil", "state.sum = state.sum", "state.sum = 1 error('no')", "state.sum = print", "state.sum = nil",
		"= game.finish { score = 1 }", "= game.music('other')", "= game.save('k', 1)", "= rawset(tuning, 'gain', 9)", "input.x = 1",
	}
}

// twins get the same inputs and statements. Only the first is asked questions.
type twins struct {
	asked, plain *Session
	x            input.Axis
	// sums has state.sum at each tick of the history.
	sums    []float64
	watches []*timeline.Watch
}

func (w *twins) open(t *rapid.T) *Session {
	s, err := New(Options{Scheduler: loop.Fixed(), KeepHistory: true, Input: func(float64) input.Step { return input.Step{X: w.x} }})
	testkit.Must(t, err)
	files := testkit.Main(gambler)
	files["tuning.lua"] = []byte("return { gain = 2 }")
	testkit.Must(t, s.Start(vm.Compile(files), rules.Setup{Seed: 3}))
	return s
}

func (w *twins) play(t *rapid.T) {
	w.x = input.Axis(rapid.IntRange(-3, 3).Draw(t, "x"))
	steps := rapid.IntRange(1, 150).Draw(t, "steps")
	w.sums = w.sums[:w.plain.Progress().Tick+1]
	for range steps {
		w.sums = append(w.sums, w.sums[len(w.sums)-1]+2*float64(w.x))
	}
	for _, s := range []*Session{w.asked, w.plain} {
		s.playhead.PlayOn()
		for s.Progress().Tick < len(w.sums)-1 {
			testkit.Must(t, s.Fault())
			s.Advance(time.Second/120, nil)
		}
	}
}

func (w *twins) seek(t *rapid.T) {
	tick := rapid.IntRange(0, len(w.sums)-1).Draw(t, "tick")
	for _, s := range []*Session{w.asked, w.plain} {
		s.playhead.Seek(tick)
		s.playhead.FinishSeek()
	}
}

// change plays on after its statement, so that one in the past counts too.
func (w *twins) change(t *rapid.T) {
	added := rapid.IntRange(1, 9).Draw(t, "added")
	line, err := rules.ParseLine(fmt.Sprint("state.sum = state.sum + ", added, " draw()"))
	testkit.Must(t, err)
	for _, s := range []*Session{w.asked, w.plain} {
		_, err := s.Enter(line)
		testkit.Must(t, err)
	}
	w.sums[w.plain.Progress().Tick] += float64(added)
	w.play(t)
}

func (w *twins) ask(t *rapid.T) {
	source := rapid.SampledFrom(nosyQuestions()).Draw(t, "question")
	line, err := rules.ParseLine(source)
	testkit.Must(t, err)
	if reply, _ := w.asked.Enter(line); reply.Effect > Dropped {
		t.Fatalf("%s has changed the run", source)
	}
	w.asked.run.Complete(source)
	for _, watch := range w.watches {
		watch.Follow(w.asked.run)
	}
}

func hashOf(t *rapid.T, run *timeline.Run) string {
	summary, err := SummaryOf(run)
	testkit.Must(t, err)
	return summary.Hash
}

func TestQuestionsMixedWithPlayNeverChangeTheRun(t *testing.T) {
	var expressions []*rules.Line
	// The second has the value of the first, and then spoils it.
	for _, source := range []string{"state.sum", "(function(sum) state.sum = draw() return sum end)(state.sum)"} {
		expression, err := rules.ParseExpression(source)
		testkit.Must(t, err)
		expressions = append(expressions, expression)
	}
	rapid.Check(t, func(t *rapid.T) {
		w := &twins{sums: []float64{0}}
		w.asked, w.plain = w.open(t), w.open(t)
		for _, expression := range expressions {
			w.watches = append(w.watches, timeline.NewWatch(expression))
		}
		for _, action := range rapid.SliceOfN(rapid.IntRange(0, 6), 5, 15).Draw(t, "actions") {
			[]func(*rapid.T){w.ask, w.ask, w.ask, w.play, w.play, w.seek, w.change}[action](t)
		}
		w.play(t)

		history := w.asked.run.History()
		want := hashOf(t, w.plain.run)
		if got := hashOf(t, w.asked.run); got != want || history.Notes != w.plain.run.History().Notes {
			t.Fatalf("the hash is %s with questions, and %s without; the notes are %b", got, want, history.Notes)
		}
		verified, err := timeline.Verify(history.Copy(), func(int) error { return nil })
		testkit.Must(t, err)
		if got := hashOf(t, verified); got != want {
			t.Fatalf("the history verifies to %s, want %s", got, want)
		}
		w.checkWatches(t)
		changes, err := timeline.Ask(context.Background(), history, expressions[0], func(int) {})
		testkit.Must(t, err)
		w.checkChanges(t, changes)
	})
}

func (w *twins) checkWatches(t *rapid.T) {
	for _, watch := range w.watches {
		for watch.Follow(w.asked.run); watch.IsBusy(); watch.Follow(w.asked.run) {
			time.Sleep(time.Millisecond)
		}
		testkit.Must(t, watch.Err())
		for tick, sum := range w.sums {
			if got := watch.At(tick); got != (rules.Reading{Kind: rules.NumberValue, Number: sum}) {
				t.Fatalf("%s is %+v at tick %d, want %v", watch.Expression(), got, tick, sum)
			}
		}
	}
}

func (w *twins) checkChanges(t *rapid.T, changes []timeline.Change) {
	for tick, sum := range w.sums {
		if tick > 0 && sum == w.sums[tick-1] {
			continue
		}
		if len(changes) == 0 || changes[0].Tick != tick || changes[0].Value.Number != sum {
			t.Fatalf("the sum became %v at tick %d, but the next changes are %v", sum, tick, changes)
		}
		changes = changes[1:]
	}
	if len(changes) > 0 {
		t.Fatalf("there are more changes: %v", changes)
	}
}
