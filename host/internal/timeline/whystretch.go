package timeline

import (
	"context"
	"errors"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/trace"
)

var errNotRepeatable = errors.New("the scripts did not make the same writes when the same steps were played again")

// searchedStretch is a part of a history that runs in one VM. A search plays it once to find the
// number of a write, and again to describe that, so the writes that it passes over cost little.
type searchedStretch struct {
	stretch
	// history is the copy of the follower that searched the stretch. Even reading one fills its cache, so no two goroutines may share it.
	history *replay.History
	cause   Cause
	// rules and start are how the stretch begins, unless it is init().
	rules *rules.Rules
	start rules.Checkpoint
	// program is the one that init() or a reload loads.
	program *script.Program
	// skipsSnapshotsUntil is the last tick whose step leaves out snapshot(), which is most of its cost.
	skipsSnapshotsUntil int

	subject trace.Subject
	// change is the number of the write that the search has come to, or 0 if there is none left.
	change      int
	isDescribed bool
	suggestion  string
	err         error
	// stoppedAt is the tick at which the last pass ended.
	stoppedAt int
	// task is the last task whose start was looked for. A tween writes in every step, so the next write most likely has the same task.
	task      trace.Path
	taskStart *Write
}

// search learns what to watch, given where the value is at the stretch's end, and finds its last change.
func (s *searchedStretch) search(ctx context.Context, f *follower, path trace.Path, follows bool) error {
	s.history = f.history
	s.subject = trace.Subject{Path: path}
	if err := s.findStart(ctx, f); err != nil {
		return err
	}
	plan := trace.Plan{Subject: s.subject, GuessesThing: follows && path.GoesThroughList()}
	pass, err := s.play(ctx, plan)
	if err != nil && ctx.Err() == nil && s.skipsSnapshotsUntil > s.from.Tick {
		f.mustRunSnapshot = true
		s.skipsSnapshotsUntil = 0
		pass, err = s.play(ctx, plan)
	}
	if err != nil {
		return err
	}
	s.change = pass.LastChange()
	s.suggestion = pass.Suggest()
	if !plan.GuessesThing {
		return nil
	}
	subject, wasWatched := pass.SubjectBehind(path)
	s.subject = subject
	if wasWatched {
		return nil
	}
	return s.findChange(ctx, 0)
}

func (s *searchedStretch) findStart(ctx context.Context, f *follower) (err error) {
	if s.cause == InInit || s.cause == InReload {
		s.program = f.programAfter(s.to.Edits)
	}
	if s.cause == InInit {
		return nil
	}
	if err := f.reach(ctx, s.from); err != nil {
		return err
	}
	if f.mustRunSnapshot {
		s.skipsSnapshotsUntil = 0
	}
	s.start, err = f.sim.checkpoint()
	s.rules = f.sim.rules
	// Each pass makes a VM of its own, and the limit on memory is the whole process's.
	f.sim = f.sim.copyAtKeyframe()
	return err
}

// findChange looks before the write with some number or, with 0, in the whole stretch.
func (s *searchedStretch) findChange(ctx context.Context, before int) error {
	pass, err := s.play(ctx, trace.Plan{Subject: s.subject, Before: before})
	if err == nil {
		s.change = pass.LastChange()
	}
	return err
}

// earlier is Why.Earlier within the stretch.
func (s *searchedStretch) earlier(ctx context.Context, wantsJSON bool) (*Write, error) {
	if s.isDescribed {
		s.err = s.findChange(ctx, s.change)
	}
	if s.err != nil || s.change == 0 {
		return nil, s.err
	}
	s.isDescribed = true
	pass, err := s.play(ctx, trace.Plan{Subject: s.subject, Describe: s.change, WantsJSON: wantsJSON})
	if err != nil {
		return nil, err
	}
	write := pass.Described()
	if write == nil {
		return nil, errNotRepeatable
	}
	return &Write{Write: *write, Tick: s.stoppedAt, Cause: s.cause}, nil
}

// play makes one pass, in a fresh VM.
func (s *searchedStretch) play(ctx context.Context, plan trace.Plan) (*trace.Pass, error) {
	s.stoppedAt = s.from.Tick
	switch s.cause {
	case InInit:
		return rules.TraceStart(s.program, s.history.Setup, plan)
	case InReload:
		return s.rules.TraceReload(s.program, s.start, plan)
	case InStatement:
		return s.rules.TraceStatement(s.history.Edits[s.from.Edits].Statement, s.start, plan)
	}
	game, err := s.rules.RestoreWithoutSnapshot(s.start, nil)
	if err != nil {
		return nil, err
	}
	pass := game.StartPass(plan)
	return pass, s.playSteps(ctx, game, pass)
}

// playSteps fails if the steps do not give what was recorded, since their writes would then be those of another run.
func (s *searchedStretch) playSteps(ctx context.Context, game *rules.Game, pass *trace.Pass) error {
	verified := s.from.Tick
	for s.stoppedAt < s.to.Tick && !pass.IsOver() && ctx.Err() == nil {
		step := (*rules.Game).Step
		if s.stoppedAt < s.skipsSnapshotsUntil {
			step = (*rules.Game).Update
		}
		in := s.history.Inputs.At(s.stoppedAt)
		s.stoppedAt++
		if err := step(game, in, FixedDT, nil); err != nil {
			return &Divergence{After: s.stoppedAt - 1, By: s.stoppedAt, Fault: err}
		}
		pass.Tidy()
		now := replay.Moment{Tick: s.stoppedAt, Edits: s.from.Edits}
		want, found := s.history.OutcomeFrom(now)
		if !found || want.Moment != now {
			continue
		}
		if got, err := game.Save(); err != nil || !want.Matches(got) {
			return &Divergence{After: verified, By: now.Tick, Fault: err}
		}
		verified = now.Tick
	}
	return ctx.Err()
}
