package replay

import (
	"windfall/host/internal/block"
	"windfall/host/internal/rules"
	"windfall/host/internal/vm/savestate"
)

const (
	// The file gets a keyframe after this many instructions of update(), so no seek
	// in it costs much more than another. Closer ones would not fit a game in 100 KB.
	storedWork = 740_000
	editWork   = storedWork / 4
	// A step's work is counted within these bounds. So the file gets a keyframe every 3 to 10 seconds, or a quarter sooner.
	leastStepWork = storedWork / 600
	mostStepWork  = storedWork / 180
	// A large state is stored less often, so that it adds at most this much for each step.
	storedBytesPerStep = 256
	// That allowance halves with each such amount of keyframes, so the file of a very long run is still quick to read.
	storedBytesPerHalving = 16 << 20
	// A state up to this size goes into the file whenever a recording ends.
	smallState = 64 << 10
)

// addEndKeyframe keeps a keyframe of the end in memory, and puts it in the file too if one is due.
func (h *History) addEndKeyframe(end rules.Checkpoint, work int64) {
	h.AddKeyframe(Keyframe{Checkpoint: end, Edits: len(h.Edits)})
	size := end.State.Size()
	h.usualSize += (size - h.usualSize) / 8
	h.workSinceStored += work

	// A state swells and shrinks with its particles, so one that is smaller than usual is taken a little early.
	due := int64(storedWork)
	if size < h.usualSize*9/10 {
		due = storedWork * 3 / 4
	}
	if h.workSinceStored >= due && h.sizeToStore(end.State) <= h.roomForKeyframe() {
		h.StoreEnd()
	}
	h.offerResumePoint()
}

// sizeToStore counts a state's bytes, and those of its blocks that the file does not have.
func (h *History) sizeToStore(state savestate.State) int {
	return state.Size() + block.Growth(h.storedBlocks, state.Blocks)
}

// roomForKeyframe returns how large a state the steps since the file's last keyframe have earned.
func (h *History) roomForKeyframe() int {
	steps := h.Inputs.Len() - h.lastStored().Tick
	return (steps + StepsPerHash) * storedBytesPerStep >> (h.storedBytes / storedBytesPerHalving)
}

// endIsWorthStoring is false for a state so large that each quit would swell the file.
func (h *History) endIsWorthStoring() bool {
	frame, _ := h.KeyframeFor(h.End())
	return h.sizeToStore(frame.State) <= max(smallState, h.roomForKeyframe())
}

// guessWorkSinceStored is for when the work is not known. It guesses high, so that a keyframe comes soon.
func (h *History) guessWorkSinceStored() {
	last := h.lastStored()
	h.workSinceStored = mostStepWork*int64(h.Inputs.Len()-last.Tick) + editWork*int64(len(h.Edits)-last.Edits)
}

// lastStored returns the moment of the file's last keyframe, or else the start, which needs none.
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
		h.add(keyframeRecord{state: frame.State})
	}
}

// endsIn reports whether a state has the hash that was recorded for the end.
func (h *History) endsIn(state savestate.State) bool {
	last, found := h.OutcomeFrom(h.End())
	return found && last.Matches(rules.Checkpoint{State: state})
}
