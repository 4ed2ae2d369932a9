package replay

import (
	"windfall/host/internal/block"
	"windfall/host/internal/vm/savestate"
)

// A state keeps its large parts, such as tile maps, in blocks. A keyframe in the file has only a patch, which leads to
// its blocks from those of the keyframe before. The first patch leads from the blocks that init() made, so a map that the
// scripts can make again is never in the file. This package runs no Lua, so such keyframes wait for UseStart.

// patchedKeyframe is one that has been read, and whose blocks are not known yet.
type patchedKeyframe struct {
	frame Keyframe
	patch []byte
	// isVoid is set if a rewind has cut it off. Later patches still build on it.
	isVoid bool
	// isResumePoint is set for one that is not in the file, so that no patch builds on it.
	isResumePoint bool
}

// patchFor returns the patch for a keyframe that comes next in a file, or nil if its state has no blocks.
func (t *tail) patchFor(state savestate.State) []byte {
	if len(state.Blocks) == 0 {
		return nil
	}
	return block.Diff(t.blocks, state.Blocks)
}

// addReadKeyframe takes a keyframe from a file, with its patch if it has one.
func (h *History) addReadKeyframe(k patchedKeyframe) {
	if len(k.patch) == 0 {
		h.AddKeyframe(k.frame)
	} else {
		h.patched = append(h.patched, k)
	}
}

func (h *History) voidPatchedAfter(m Moment) {
	for i := len(h.patched) - 1; i >= 0; i-- {
		k := &h.patched[i]
		k.isVoid = k.isVoid || k.frame.Moment().Compare(m) > 0
	}
}

// NeedsStart reports whether any keyframe waits for UseStart.
func (h *History) NeedsStart() bool { return len(h.patched) > 0 }

// UseStart completes the keyframes that were read, given the state that init() made.
// A keyframe only saves work, so one whose patch does not fit is passed over.
func (h *History) UseStart(start savestate.State) {
	if h.hasStart {
		return
	}
	h.hasStart = true
	latest := start.Blocks
	room := maxUnpacked
	for _, k := range h.patched {
		blocks, used, err := block.Apply(latest, k.patch, room)
		room -= used
		if !k.isResumePoint {
			latest = blocks
		}
		if err == nil && !k.isVoid {
			k.frame.State.Blocks = blocks
			h.AddKeyframe(k.frame)
		}
	}
	h.patched = nil
	h.storedBlocks = latest
	h.tail.blocks = latest
}
