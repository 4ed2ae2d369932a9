package timeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
)

// maxAskedBytes bounds the values that Ask gathers. docs/reference/command-line.md states it.
const maxAskedBytes = 64 << 20

// Change is the value that an expression has from a tick on.
type Change struct {
	Tick  int
	Value rules.Reading
}

// Ask returns the value of an expression at tick 0 of a history, and at each tick where that changes.
// It tells progress how many ticks it has read so far.
func Ask(ctx context.Context, history *replay.History, expression *rules.Line, progress func(ticks int)) ([]Change, error) {
	r, err := Open(history, 0)
	if err != nil {
		return nil, &Divergence{Fault: err}
	}
	whole := stretch{to: history.End()}
	q := question{expression: expression, end: whole.to, keep: func(reading rules.Reading) rules.Reading { return reading }}
	changes, err := gatherChanges(ctx, startScan(r, stretchesBetween(history, whole.from, whole.to), q.play), progress)
	if _, diverged := errors.AsType[*Divergence](err); !diverged {
		return changes, err
	}
	// Scripts that keep something outside state play the same only if they are never restored.
	q.isCareful = true
	return gatherChanges(ctx, startScan(r, []stretch{whole}, q.play), progress)
}

func gatherChanges(ctx context.Context, s *scan[readings], progress func(ticks int)) (changes []Change, err error) {
	defer s.stop()
	const pollInterval = 20 * time.Millisecond
	ticks, size := 0, 0
	// The stretches end in any order, so a failure counts only once all the ticks before it have been read.
	var failed *readings
	firstUnread, lengthFrom := 0, map[int]int{}
	for isDone := false; !isDone; {
		select {
		case <-ctx.Done():
			return nil, errors.New("interrupted")
		case <-s.ended:
		case <-time.After(pollInterval):
		}
		var found []readings
		found, isDone = s.take()
		for _, batch := range found {
			if batch.err != nil && (failed == nil || batch.from < failed.from) {
				failed = &batch
			}
			lengthFrom[batch.from] += len(batch.values)
			ticks += len(batch.values)
			for i, value := range batch.values {
				if last := len(changes) - 1; last >= 0 && changes[last].Value == value && i > 0 {
					continue
				}
				changes = append(changes, Change{batch.from + i, value})
				size += len(value.JSON)
			}
		}
		for lengthFrom[firstUnread] > 0 {
			firstUnread += lengthFrom[firstUnread]
		}
		if failed != nil && (isDone || failed.from <= firstUnread) {
			return nil, failed.err
		}
		if size > maxAskedBytes {
			return nil, fmt.Errorf("the values come to more than %d MiB; ask for a smaller part", maxAskedBytes>>20)
		}
		progress(ticks)
	}
	slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(a.Tick, b.Tick) })
	return slices.CompactFunc(changes, func(a, b Change) bool { return a.Value == b.Value }), nil
}
