// Package mixer streams music, loops and long sounds, and adds them up. It is told in
// each frame what should be playing, and starts, adjusts and fades its voices to match.
package mixer

import (
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"windfall/host/internal/scene"
)

// Frame is the left and the right level of one instant, each from -1 to 1.
type Frame [2]float32

// Problem is why a sound cannot be played.
type Problem struct {
	Name string
	Err  error
}

// Mixer is a set of voices. One goroutine may mix while another changes them.
type Mixer struct {
	rate    float64
	opening *semaphore.Weighted
	// waits is set if Mix waits for the files.
	waits bool

	mutex   sync.Mutex
	library Library
	voices  []*voice
	// crossFades is set if the voices that leave wait for the one that comes, so that no hole opens while it loads.
	crossFades bool
}

// New returns a silent mixer that gives that many frames a second. Use must come next.
func New(rate int) *Mixer {
	return &Mixer{rate: float64(rate), opening: semaphore.NewWeighted(maxOpening)}
}

// NewOffline returns a mixer for sound that is written to a file. It waits for each sound, so none is ever late.
func NewOffline(rate int, library Library) *Mixer {
	m := New(rate)
	m.library = library
	m.waits = true
	return m
}

// Use switches to a library. It ends the voices of stale sounds, so those that are still wanted start afresh.
func (m *Mixer) Use(library Library, isStale func(name string) bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.library = library
	for _, v := range m.voices {
		if isStale(v.key.name) {
			v.key.name = ""
			v.wasReported = true
			v.leave(leastFade)
		}
	}
	m.dropGone()
}

// IsIdle reports whether Mix would give only silence until something new is asked for.
func (m *Mixer) IsIdle() bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return !slices.ContainsFunc(m.voices, func(v *voice) bool { return !v.isOver })
}

// IsLoading reports whether there are voices, and none is ready yet. Mixing now would only put them off.
func (m *Mixer) IsLoading() bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return len(m.voices) > 0 && m.find(func(v *voice) bool { return v.hasBegun || v.stream.isReady() }) == nil
}

// Mix fills out with what comes next. Unless the mixer is offline, it never waits for a file.
func (m *Mixer) Mix(out []Frame) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	isWaiting := false
	for _, v := range m.voices {
		if m.waits && !v.hasBegun {
			v.takeChunks() // The first one tells the stream's rate.
			v.hasBegun = true
		}
		v.hasBegun = v.hasBegun || v.stream.isReady()
		isWaiting = isWaiting || !v.hasBegun
	}
	clear(out)
	for _, v := range m.voices {
		if v.hasBegun {
			v.addTo(out, m.rate, m.crossFades && isWaiting)
		}
	}
	m.dropGone()
}

// TakeProblems returns one for each voice that has failed since the last call.
func (m *Mixer) TakeProblems() (problems []Problem) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, v := range m.voices {
		if !v.wasReported && v.stream.hasEnded() {
			v.wasReported = true
			if v.stream.err != nil {
				problems = append(problems, Problem{v.key.name, v.stream.err})
			}
		}
	}
	m.dropGone()
	return problems
}

// Close ends all decoding.
func (m *Mixer) Close() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.drop(func(*voice) bool { return true })
}

func (m *Mixer) start(key key, sound scene.Sound, setting float32, request streamRequest) *voice {
	v := newVoice(key, startStream(m.library, m.opening, request), sound, setting)
	v.waits = m.waits
	m.voices = append(m.voices, v)
	return v
}

// dropGone keeps a loop that has failed for as long as it is wanted, so that it is not tried again in each frame.
func (m *Mixer) dropGone() {
	m.drop(func(v *voice) bool { return v.isGone() || v.playsOnce() && v.isOver && v.wasReported })
}

func (m *Mixer) drop(isDropped func(*voice) bool) {
	m.voices = slices.DeleteFunc(m.voices, func(v *voice) bool {
		if !isDropped(v) {
			return false
		}
		v.stream.stop()
		return true
	})
}
