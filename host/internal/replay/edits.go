package replay

import (
	"bytes"
	"maps"
	"slices"

	"windfall/host/internal/pack"
	"windfall/host/internal/vm/script"
)

// Edit is a change between Tick and the next step: a reload, or a statement. A reload holds
// only the files that changed, so an afternoon of saves takes little room.
type Edit struct {
	Tick int
	// Statement is the Lua that was run, or is empty for a reload.
	Statement string
	changes   []change
}

// IsStatement reports whether the edit is a statement, and not a reload.
func (e Edit) IsStatement() bool { return e.Statement != "" }

// change is a file before and after an edit. Nil means that there is no such file.
type change struct {
	path          string
	before, after []byte
}

// Paths lists the files that changed.
func (e Edit) Paths() []string {
	var paths []string
	for _, c := range e.changes {
		if path := script.ShownPath(c.path); path != "" && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// EditKeptState reports whether the state after an edit, counted from 0, was the same as before it.
func (h *History) EditKeptState(edit int) bool {
	tick := h.Edits[edit].Tick
	before, _ := h.OutcomeFrom(Moment{tick, edit})
	after, _ := h.OutcomeFrom(Moment{tick, edit + 1})
	return before.Edits == edit && before.outcome == after.outcome
}

// Scripts returns the scripts as they were after that many edits.
func (h *History) Scripts(edits int) pack.Scripts {
	scripts := maps.Clone(h.scripts)
	undo(scripts, h.Edits[edits:])
	return scripts
}

func changesBetween(before, after pack.Scripts) (changes []change) {
	paths := slices.Collect(maps.Keys(before))
	paths = slices.AppendSeq(paths, maps.Keys(after))
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		c := change{path: path, before: before[path]}
		if content, exists := after[path]; exists {
			c.after = append([]byte{}, content...) // Even an empty file must not be nil.
		}
		if (c.before == nil) != (c.after == nil) || !bytes.Equal(c.before, c.after) {
			changes = append(changes, c)
		}
	}
	return changes
}

func redo(scripts pack.Scripts, changes []change) {
	for _, c := range changes {
		setScript(scripts, c.path, c.after)
	}
}

func undo(scripts pack.Scripts, edits []Edit) {
	for _, edit := range slices.Backward(edits) {
		for _, c := range edit.changes {
			setScript(scripts, c.path, c.before)
		}
	}
}

func setScript(scripts pack.Scripts, path string, content []byte) {
	if content == nil {
		delete(scripts, path)
	} else {
		scripts[path] = content
	}
}
