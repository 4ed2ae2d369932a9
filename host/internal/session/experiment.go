package session

import (
	"maps"
	"sync/atomic"

	"windfall/host/internal/timeline"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// impatientSlices is how much work the trails of heavy rules may take while a newer version is waiting.
const impatientSlices = 4

// Experiment shows what the tick on show, or the loop, would be under other versions of some scripts.
// It works on a goroutine of its own, always on the newest version, so the window need not wait for it.
type Experiment struct {
	session *Session
	// wanted holds the version that is waiting, if one is.
	wanted chan version
	latest atomic.Pointer[timeline.Result]

	isStopped atomic.Bool
	ended     chan struct{}
	// tried counts the versions that were asked for, and played is the number of the last that has a result.
	tried  int64
	played atomic.Int64
}

// version is the scripts with one file replaced.
type version struct {
	number       int64
	file, source string
}

// StartExperiment begins one, which compares each version with some scripts. Stop it before the run goes on.
func (s *Session) StartExperiment(scripts *script.Program) (*Experiment, error) {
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
	e := &Experiment{session: s, wanted: make(chan version, 1), ended: make(chan struct{}), tried: 1}
	go e.work(stretch, scripts)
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
func (e *Experiment) Latest() *timeline.Result { return e.latest.Load() }

// IsBusy reports whether a newer result is still to come.
func (e *Experiment) IsBusy() bool { return !e.isStopped.Load() && e.played.Load() < e.tried }

// Stop returns once the goroutine has ended, since its VM counts towards the scripts' limit on memory. Latest still works.
func (e *Experiment) Stop() {
	if !e.isStopped.Swap(true) {
		close(e.wanted)
		e.session.await(func() { <-e.ended })
	}
}

func (e *Experiment) work(stretch *timeline.Experiment, scripts *script.Program) {
	defer close(e.ended)
	goOn := func(slices int) bool { return !e.isStopped.Load() && (slices < impatientSlices || len(e.wanted) == 0) }
	before := stretch.Play(scripts, goOn)
	e.publish(1, before)
	for wanted := range e.wanted {
		if e.isStopped.Load() {
			return
		}
		files := maps.Clone(scripts.Files())
		files[wanted.file] = []byte(wanted.source)
		result := stretch.Play(vm.Recompile(scripts, files), goOn)
		e.publish(wanted.number, result.ComparedWith(before))
	}
}

// publish drops a result that Stop has cut short.
func (e *Experiment) publish(number int64, result timeline.Result) {
	if !e.isStopped.Load() {
		e.latest.Store(&result)
		e.played.Store(number)
	}
}
