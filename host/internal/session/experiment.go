package session

import (
	"maps"
	"sync"
	"sync/atomic"

	"windfall/host/internal/timeline"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

const (
	// impatientSlices is how much work the trails of heavy rules may take while a newer version is waiting.
	impatientSlices = 4
	// Two versions are played at a time, unless the state is larger than this. Their VMs share the scripts' limit on memory.
	maxStateForTwo = 1 << 20
)

// Experiment shows what the tick on show, or the loop, would be under other versions of some scripts.
// It works on goroutines of its own, always on the newest version, so the window need not wait for it.
type Experiment struct {
	session *Session
	// wanted holds the version that is waiting, if one is.
	wanted chan version
	// tried counts the versions that were asked for. The first is the scripts as they are.
	tried int

	workers   sync.WaitGroup
	isStopped atomic.Bool

	mutex sync.Mutex
	// latest is the newest result, and played is the number of its version.
	latest *timeline.Result
	played int
}

// version is the scripts with one file replaced.
type version struct {
	number       int
	file, source string
}

// StartExperiment begins an experiment, which compares each version with the given scripts. Stop it before the run goes on.
func (s *Session) StartExperiment(scripts *script.Program, withHitboxes bool) (*Experiment, error) {
	s.playhead.FinishSeek()
	s.UpdateHistory()
	var stretch *timeline.Experiment
	var err error
	s.await(func() {
		if loop := s.playhead.loop; loop != nil {
			stretch, err = loop.steps.Experiment(s.playhead.Tick())
		} else {
			stretch, err = s.run.Experiment()
		}
	})
	if err != nil {
		return nil, err
	}
	stretch.WithHitboxes = withHitboxes
	e := &Experiment{session: s, wanted: make(chan version, 1), tried: 1}
	e.workers.Go(func() {
		before := stretch.Play(scripts, e.goOn)
		e.publish(1, before)
		work := func() { e.work(stretch, scripts, before) }
		if stretch.StateSize() <= maxStateForTwo {
			e.workers.Go(work)
		}
		work()
	})
	return e, nil
}

// Try asks for the scripts with another source in one file, in place of any version that is still waiting.
func (e *Experiment) Try(file, source string) {
	select {
	case <-e.wanted:
	default:
	}
	e.tried++
	e.wanted <- version{e.tried, file, source}
}

// Latest returns the newest result, or nil if there is none yet. It must not be changed.
func (e *Experiment) Latest() *timeline.Result {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return e.latest
}

// IsBusy reports whether a newer result is still to come.
func (e *Experiment) IsBusy() bool {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return !e.isStopped.Load() && e.played < e.tried
}

// Stop returns once the goroutines have ended, since their VMs count towards the scripts' limit on memory. Latest still works.
func (e *Experiment) Stop() {
	if !e.isStopped.Swap(true) {
		close(e.wanted)
		e.session.await(e.workers.Wait)
	}
}

func (e *Experiment) goOn(slices int) bool {
	return !e.isStopped.Load() && (slices < impatientSlices || len(e.wanted) == 0)
}

func (e *Experiment) work(stretch *timeline.Experiment, scripts *script.Program, before timeline.Result) {
	for wanted := range e.wanted {
		if e.isStopped.Load() {
			return
		}
		files := maps.Clone(scripts.Files())
		files[wanted.file] = []byte(wanted.source)
		result := stretch.Play(vm.Recompile(scripts, files), e.goOn)
		e.publish(wanted.number, result.ComparedWith(before))
	}
}

// publish drops a result that Stop has cut short, or that a newer one has overtaken.
func (e *Experiment) publish(number int, result timeline.Result) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if !e.isStopped.Load() && number > e.played {
		e.latest = &result
		e.played = number
	}
}
