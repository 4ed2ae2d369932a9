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
	// described is the number of the last write that was.
	described int
	// stoppedAt is the tick at which the last pass ended.
	stoppedAt int
}

func (s *searchedStretch) describe(ctx context.Context, number int) (*Write, error) {
	s.described = number
	pass, err := s.play(ctx, trace.Plan{Subject: s.subject, Describe: number})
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
