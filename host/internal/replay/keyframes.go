package replay

import (
	"slices"

	"windfall/host/internal/rules"
)

const (
	// keyframeBudget bounds the memory of a history's keyframes.
	keyframeBudget   = 40 << 20
	keyframeOverhead = 128
	// Copying a state this large would take more time than its spare room is worth.
	largeState = 1 << 20

	// The file gets a keyframe after this many instructions of update(), so no seek
	// in it costs much more than another. Closer ones would not fit a game in 100 KB.
	storedWork = 620_000
	editWork   = storedWork / 4
	// Whatever steps cost, that comes to one in 3 to 10 seconds, or a quarter sooner.
	leastStepWork, mostStepWork = storedWork / 600, storedWork / 180
	// A large state is stored less often, so that it adds at most this much for each step.
	storedBytesPerStep = 256
)

// Keyframe is a checkpoint, and the number of edits that came before it.
type Keyframe struct {
	rules.Checkpoint
	Edits int
}

// Moment returns the keyframe's place.
func (k Keyframe) Moment() Moment { return Moment{k.Tick, k.Edits} }

// keyframes are in order of time. They only save work, so any may be dropped.
type keyframes struct {
	list  []Keyframe
	bytes int
}

// KeyframeFor returns the last keyframe that is not after a moment.
func (h *History) KeyframeFor(m Moment) (Keyframe, bool) {
	i, found := h.keyframes.search(m)
	if !found {
		i--
	}
	if i < 0 {
		return Keyframe{}, false
	}
	return h.keyframes.list[i], true
}

// AddKeyframe holds on to a keyframe, to seek from.
func (h *History) AddKeyframe(frame Keyframe) {
	k := &h.keyframes
	if i, found := k.search(frame.Moment()); !found {
		if size := len(frame.State); size < largeState || cap(frame.State) > size+size/8 {
			frame.State = slices.Clone(frame.State) // without the room that it had to grow
		}
		k.list = slices.Insert(k.list, i, frame)
		if k.bytes += len(frame.State) + keyframeOverhead; k.bytes > keyframeBudget {
			k.thin(frame.Moment())
		}
	}
}

func (k *keyframes) search(m Moment) (int, bool) {
	return slices.BinarySearchFunc(k.list, m, func(frame Keyframe, m Moment) int { return frame.Moment().Compare(m) })
}

// thin leaves the last keyframe of each span of ticks, and doubles the span until there is room. So the
// slowest seek stays as quick as it can be. It spares those just before a moment, where a rewind would go.
func (k *keyframes) thin(now Moment) {
	last, _ := k.search(now)
	first := last
	for room := keyframeBudget / 4; first > 0 && room > len(k.list[first-1].State)+keyframeOverhead; first-- {
		room -= len(k.list[first-1].State) + keyframeOverhead
	}
	from, end := k.list[first].Moment(), k.list[len(k.list)-1].Tick
	for span := StepsPerHash; k.bytes > keyframeBudget*3/4 && span <= 2*(end+StepsPerHash); span *= 2 {
		var kept []Keyframe
		for i, frame := range k.list {
			isSpared := frame.Moment().Compare(from) >= 0 && frame.Moment().Compare(now) <= 0
			if i == len(k.list)-1 || frame.Tick/span != k.list[i+1].Tick/span || isSpared {
				kept = append(kept, frame)
			}
		}
		k.set(kept)
	}
}

func (k *keyframes) set(list []Keyframe) {
	k.list, k.bytes = list, 0
	for _, frame := range list {
		k.bytes += len(frame.State) + keyframeOverhead
	}
}

func (k *keyframes) cut(to Moment) {
	for n := len(k.list) - 1; n >= 0 && k.list[n].Moment().Compare(to) > 0; n-- {
		k.bytes -= len(k.list[n].State) + keyframeOverhead
		k.list = slices.Delete(k.list, n, n+1)
	}
}

func (h *History) keepEnd(end rules.Checkpoint, work int64) {
	h.AddKeyframe(Keyframe{end, len(h.Edits)})
	steps := end.Tick - h.lastStored().Tick
	// A state swells and shrinks with its particles, so one that is smaller than usual is taken a little early.
	due := int64(storedWork)
	if h.usualSize += (len(end.State) - h.usualSize) / 8; len(end.State) < h.usualSize*9/10 {
		due = storedWork * 3 / 4
	}
	if h.unstored += work; h.unstored >= due && (steps+StepsPerHash)*storedBytesPerStep >= len(end.State) {
		h.StoreEnd()
	}
}

// guessUnstored errs on the side of a keyframe, where the work is not known.
func (h *History) guessUnstored() {
	last := h.lastStored()
	h.unstored = mostStepWork*int64(len(h.Inputs)-last.Tick) + editWork*int64(len(h.Edits)-last.Edits)
}

// lastStored counts the start, which needs no keyframe.
func (h *History) lastStored() Moment {
	if n := len(h.stored); n > 0 {
		return h.stored[n-1]
	}
	return Moment{}
}

// StoreEnd puts a keyframe of the end in the file, so that the run resumes from exactly there.
func (h *History) StoreEnd() {
	frame, _ := h.KeyframeFor(h.End())
	if h.lastStored() != h.End() && !h.Finished && h.endsIn(frame.State) {
		h.add(keyframeRecord(frame.State))
	}
}

// endsIn reports whether a state has the hash that was recorded for the end.
func (h *History) endsIn(state []byte) bool {
	last, found := h.OutcomeFrom(h.End())
	return found && last.Matches(rules.Checkpoint{State: state})
}
