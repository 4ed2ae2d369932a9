package replay

import (
	"math"
	"slices"

	"windfall/host/internal/block"
	"windfall/host/internal/rules"
	"windfall/host/internal/vm/savestate"
)

const (
	// keyframeBudget bounds the memory of a history's keyframes.
	keyframeBudget   = 40 << 20
	keyframeOverhead = 128
	// Copying a state this large would take more time than its spare room is worth.
	largeState = 1 << 20
)

// Keyframe is a checkpoint, and the number of edits that came before it.
type Keyframe struct {
	rules.Checkpoint
	Edits int
	// blockBytes is the memory of the blocks that it does not share with the keyframe before.
	blockBytes int
}

// Moment returns the keyframe's place.
func (k Keyframe) Moment() Moment { return Moment{k.Tick, k.Edits} }

// memory returns about how many bytes the keyframe takes.
func (k Keyframe) memory() int { return k.State.Size() + k.blockBytes + keyframeOverhead }

// keyframes are in order of time. They only save work, so any may be dropped.
type keyframes struct {
	list  []Keyframe
	bytes int
}

// keyframeAt returns the keyframe of an unfinished run that had a state at a moment.
func (h *History) keyframeAt(m Moment, state savestate.State) Keyframe {
	frame := Keyframe{Edits: m.Edits}
	frame.Tick = m.Tick
	frame.State = state
	if m.Tick > 0 {
		frame.Input = h.Inputs.At(m.Tick - 1)
	}
	return frame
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
	i, found := k.search(frame.Moment())
	if found {
		return
	}
	// A copy leaves behind the room that the state had to grow.
	if size := frame.State.Size(); size < largeState || cap(frame.State.Bytes) > size+size/8 {
		frame.State.Bytes = slices.Clone(frame.State.Bytes)
	}
	k.list = slices.Insert(k.list, i, frame)
	k.count(i)
	k.thin(frame.Moment())
}

func (k *keyframes) search(m Moment) (int, bool) {
	return slices.BinarySearchFunc(k.list, m, func(frame Keyframe, m Moment) int { return frame.Moment().Compare(m) })
}

// thin makes room by dropping the keyframes whose neighbours are closest together, so the slowest
// seek stays as quick as it can be. It spares those just before a moment, where a rewind would go.
func (k *keyframes) thin(now Moment) {
	for k.bytes > keyframeBudget {
		firstSpared, lastSpared := k.justBefore(now)
		victim, leastGap := -1, math.MaxInt
		before := 0 // The start needs no keyframe.
		for i := range len(k.list) - 1 {
			if gap := k.list[i+1].Tick - before; gap < leastGap && (i < firstSpared || i > lastSpared) {
				victim, leastGap = i, gap
			}
			before = k.list[i].Tick
		}
		if victim < 0 {
			return
		}
		k.bytes -= k.list[victim].memory() + k.list[victim+1].memory()
		k.list = slices.Delete(k.list, victim, victim+1)
		k.count(victim)
	}
}

// justBefore returns the keyframe of a moment, and the first of those before it that fit in a quarter of the budget.
func (k *keyframes) justBefore(now Moment) (first, last int) {
	last, _ = k.search(now)
	first = last
	room := keyframeBudget / 4
	for first > 0 && room > k.list[first-1].memory() {
		first--
		room -= k.list[first].memory()
	}
	return first, last
}

// count adds a keyframe's memory to the total. The first one's blocks are not counted, since thinning could not free them.
func (k *keyframes) count(i int) {
	frame := &k.list[i]
	frame.blockBytes = 0
	if i > 0 {
		frame.blockBytes = block.Growth(k.list[i-1].State.Blocks, frame.State.Blocks)
	}
	k.bytes += frame.memory()
}

func (k *keyframes) cut(to Moment) {
	for n := len(k.list) - 1; n >= 0 && k.list[n].Moment().Compare(to) > 0; n-- {
		k.bytes -= k.list[n].memory()
		k.list = slices.Delete(k.list, n, n+1)
	}
}
