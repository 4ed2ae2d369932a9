package timeline

import (
	"context"
	"runtime"
	"sync"

	"windfall/host/internal/replay"
)

const (
	// A shorter stretch would spend too much of its time on making a VM.
	leastStretchTicks = 5 * StepsPerSecond
	maxScanWorkers    = 8
	// scanStateBytes bounds the saved states of all workers together, since the limit on memory is the whole process's.
	scanStateBytes = 4 << 20
)

// stretch is a part of a history that can be played by itself.
type stretch struct{ from, to replay.Moment }

// stretchesBetween cuts a part of a history at its keyframes. The stretches are in order of time, and there is at least one.
func stretchesBetween(history *replay.History, from, to replay.Moment) (stretches []stretch) {
	for tick := from.Tick + leastStretchTicks; tick < to.Tick; tick += replay.StepsPerHash {
		keyframe, found := history.KeyframeFor(history.At(tick))
		if found && keyframe.Tick >= from.Tick+leastStretchTicks {
			stretches = append(stretches, stretch{from, keyframe.Moment()})
			from = keyframe.Moment()
		}
	}
	return append(stretches, stretch{from, to})
}

// scan plays stretches of a history on all cores, and gathers what is found in them as it comes.
// It works on copies, so the run may go on meanwhile.
type scan[Finding any] struct {
	// stop ends it soon, and does not wait for that.
	stop context.CancelFunc
	// ended is closed when every worker has returned.
	ended chan struct{}

	mutex    sync.Mutex
	findings []Finding
}

// scanner plays a stretch with a follower that stands anywhere. It must return soon once ctx is done.
type scanner[Finding any] func(ctx context.Context, f *follower, part stretch, report func(Finding))

// startScan begins the stretches in the order given.
func startScan[Finding any](r *Run, stretches []stretch, play scanner[Finding]) *scan[Finding] {
	ctx, stop := context.WithCancel(context.Background())
	s := &scan[Finding]{stop: stop, ended: make(chan struct{})}
	waiting := make(chan stretch, len(stretches))
	for _, part := range stretches {
		waiting <- part
	}
	close(waiting)

	var workers sync.WaitGroup
	for range min(len(stretches), scanWorkers(r.History())) {
		f := r.ForkAt(replay.Moment{}).follower
		f.history = f.history.Copy()
		workers.Go(func() {
			for part := range waiting {
				if ctx.Err() == nil {
					play(ctx, &f, part, s.report)
				}
			}
		})
	}
	go func() {
		workers.Wait()
		stop()
		close(s.ended)
	}()
	return s
}

func scanWorkers(history *replay.History) int {
	last, _ := history.KeyframeFor(history.End())
	affordable := scanStateBytes / max(last.State.Size(), 1)
	return max(min(runtime.GOMAXPROCS(0), maxScanWorkers, affordable), 1)
}

func (s *scan[Finding]) report(finding Finding) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.findings = append(s.findings, finding)
}

// take returns the findings that no call has returned yet, and whether those are the last.
func (s *scan[Finding]) take() (findings []Finding, isDone bool) {
	select {
	case <-s.ended:
		isDone = true
	default:
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	findings = s.findings
	s.findings = nil
	return findings, isDone
}

// reach takes a scan's follower to a moment, unless ctx is done first.
func (f *follower) reach(ctx context.Context, goal replay.Moment) error {
	for ctx.Err() == nil {
		if arrived, err := f.seek(goal, nil, nil); arrived || err != nil {
			return err
		}
	}
	return ctx.Err()
}
