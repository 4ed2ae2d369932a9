package timeline

import (
	"slices"

	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/vm/script"
)

// Excerpt is a stretch of a run whose inputs can be played again under other
// rules. Such a retake is a transaction, as a reload is: it replaces the
// history from the excerpt's start only if all of its steps work.
type Excerpt struct {
	run *Run
	// from is before any retake's edit, so that retakes do not pile up.
	from replay.Moment
	// inputs outlast a retake in which the run finishes early.
	inputs []input.Step
	// take is the retake under way, and shown the program of the last that worked.
	take  *take
	shown *script.Program

	trails, earlierTrails Trails
}

// take is a retake on a game of its own.
type take struct {
	cursor
	program *script.Program
	begun   bool
	// edit is the run after the reload, if the program is not the one that was in force.
	edit        *rules.Checkpoint
	strides     []stride
	pendingWork int64
	trails      Trails
}

type stride struct {
	work  int64
	after rules.Checkpoint
}

// Excerpt returns the steps up to a tick, or nil if there are none. Call Checkpoint first.
func (r *Run) Excerpt(to, steps int) *Excerpt {
	from := r.history.At(to - steps)
	inputs := r.history.Inputs[from.Tick:r.history.At(to).Tick]
	if len(inputs) == 0 {
		return nil
	}
	return &Excerpt{run: r, from: from, inputs: slices.Clone(inputs)}
}

// Span returns the first and the last tick, as the history now has them.
func (e *Excerpt) Span() (from, to int) {
	return e.from.Tick, e.run.history.At(e.from.Tick + len(e.inputs)).Tick
}

// Trails returns those of the last retake, and what it changed of the one before.
func (e *Excerpt) Trails() (latest, earlier Trails) { return e.trails, e.earlierTrails }

// Retake begins one, in place of any that is under way. Work carries it out.
func (e *Excerpt) Retake(program *script.Program) {
	if e.take = nil; e.shown != nil && len(program.Changes(e.shown)) == 0 {
		return
	}
	e.take = &take{program: program, cursor: cursor{history: e.run.history, astray: true, thorough: e.run.thorough}}
	e.take.rules = e.run.rules // whose compiled files it may use
}

// Work does a slice of the retake. When that ends, it returns its program, and why it was refused if it was.
func (e *Excerpt) Work() (ended *script.Program, refusal error) {
	t := e.take
	if t == nil {
		return nil, nil
	}
	done, refusal := t.proceed(e.from, e.inputs)
	if !done && refusal == nil {
		return nil, nil
	}
	if e.take = nil; refusal == nil {
		e.adopt(t)
	}
	return t.program, refusal
}

func (t *take) proceed(from replay.Moment, inputs []input.Step) (done bool, err error) {
	if !t.begun {
		if t.begun, err = t.approach(from, nil, nil); !t.begun {
			return false, err
		}
		if err := t.changeRules(inputs[0]); err != nil {
			return false, err
		}
	}
	for limit := t.work + sliceWork; t.work < limit; {
		played := t.progress().Tick - from.Tick
		if played == len(inputs) || t.progress().Finished {
			return true, nil
		}
		if err := t.play(inputs[played], played == len(inputs)-1); err != nil {
			return false, err
		}
	}
	return false, nil
}

func (t *take) changeRules(first input.Step) error {
	before, err := t.checkpoint()
	if err != nil || len(t.program.Changes(t.rules.Program())) == 0 {
		return err
	}
	game, after, err := t.rules.Reload(t.program, before, &rules.Trial{Input: first, DT: FixedDT}, nil)
	if err == nil {
		t.adopt(game, after)
		t.edit = &after
	}
	return err
}

func (t *take) play(in input.Step, isLast bool) error {
	if err := t.metered(func() error { return t.step(Step{in, FixedDT}, nil) }); err != nil {
		return err
	}
	t.pendingWork += t.game.UpdateInstructions()
	t.trails.add(t.progress().Tick, t.items)
	if !isLast && !t.endsStride() {
		return nil
	}
	checkpoint, err := t.checkpoint()
	t.strides, t.pendingWork = append(t.strides, stride{t.pendingWork, checkpoint}), 0
	return err
}

func (e *Excerpt) adopt(t *take) {
	e.shown, e.trails, e.earlierTrails = t.program, t.trails, e.trails.without(t.trails)
	h, reached := e.run.history, t.progress().Tick
	if t.edit == nil && h.At(reached) == (replay.Moment{Tick: reached, Edits: e.from.Edits}) {
		return // the history has these very steps, and may go on beyond them
	}
	h.Cut(e.from)
	if t.edit != nil {
		h.AddEdit(t.program.Files(), *t.edit)
	}
	for _, s := range t.strides {
		h.AddSteps(e.inputs[h.End().Tick-e.from.Tick:s.after.Tick-e.from.Tick], s.work, s.after)
	}
	e.run.head, e.run.edits = t.head, h.End().Edits
	e.run.drafts, e.run.astray, e.run.reel = nil, false, reel{}
}
