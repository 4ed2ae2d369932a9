package timeline

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
)

// readings are what an expression gave at some ticks in a row. Err, if set, is why the next tick has none.
type readings struct {
	from   int
	values []rules.Reading
	err    error
}

// question reads an expression at each tick of a stretch. A tick's value is that after all of its edits.
//
// At first it leaves out snapshot(), and evaluates in the very game that it plays. Either could change the run, so it
// reports nothing until a recorded hash has vouched for it. If one does not, it goes on carefully, which is slower.
type question struct {
	expression *rules.Line
	// end is the last moment of the whole scan. Any other end of a stretch is left to the next stretch.
	end replay.Moment
	// isCareful runs snapshot(), and evaluates in a second game.
	isCareful bool
	// keep turns a reading into what is reported.
	keep func(rules.Reading) rules.Reading
}

// play is a scanner. Each stretch works on its own copy of the question.
func (q question) play(ctx context.Context, f *follower, part stretch, report func(readings)) {
	for {
		reported, err := q.playFrom(ctx, f, part, report)
		if err == nil || ctx.Err() != nil {
			return
		}
		f.offHistory = true
		f.divergence = nil
		if _, diverged := errors.AsType[*Divergence](err); !diverged || q.isCareful {
			report(readings{from: reported.Tick, err: err})
			return
		}
		q.isCareful = true
		part.from = reported
	}
}

// playFrom returns the moment before which it has reported all.
func (q question) playFrom(ctx context.Context, f *follower, part stretch, report func(readings)) (reported replay.Moment, err error) {
	reported = part.from
	if err := f.reach(ctx, part.from); err != nil {
		return reported, err
	}
	var reader rules.SideGame
	var unreported []rules.Reading
	flush := func() {
		report(readings{from: reported.Tick, values: unreported})
		reported = f.moment()
		unreported = nil
	}
	for f.divergence == nil && ctx.Err() == nil {
		now := f.moment()
		if now == part.to && now != q.end {
			flush()
			return reported, nil
		}
		if now.Tick == f.lastVerifiedTick && len(unreported) > 0 {
			flush()
		}
		if !f.editIsNext() {
			reading, err := q.read(&f.sim, &reader)
			if err != nil {
				return reported, fmt.Errorf("at tick %d: %w", now.Tick, err)
			}
			unreported = append(unreported, q.keep(reading))
		}
		if now == q.end {
			flush()
			return reported, nil
		}
		if err := q.advance(f); err != nil {
			return reported, &Divergence{After: now.Tick, By: now.Tick + 1, Fault: err}
		}
		// The window must not wait for a core while every one of them is busy here.
		runtime.Gosched()
	}
	if f.divergence != nil {
		return reported, f.divergence
	}
	return reported, ctx.Err()
}

func (q question) read(played *sim, reader *rules.SideGame) (rules.Reading, error) {
	if !q.isCareful {
		return played.game.Read(q.expression)
	}
	now, err := played.peek()
	if err != nil {
		return rules.Reading{}, err
	}
	return reader.Read(played.rules, now, q.expression)
}

func (q question) advance(f *follower) error {
	if q.isCareful || f.editIsNext() {
		return f.followNext(nil)
	}
	if err := f.followStep((*rules.Game).Update, nil); err != nil {
		return err
	}
	return f.verify()
}
