package app

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"windfall/host/internal/literal"
	"windfall/host/internal/notice"
	"windfall/host/internal/pack"
	"windfall/host/internal/text"
	"windfall/host/internal/vm"
)

// write leaves isWritten unset for a change that cannot go into its script.
func (e *numberEdits) write(change literal.Change) (made literal.Change, isWritten bool, err error) {
	a := e.app
	path, err := a.editor.pathOf(change.File)
	// What a mod or an unwritten value has changed would hide a change to the file.
	_, isInMod := a.edits.last.Numbers[change.Key()]
	_, isUnwritten := a.tuner.own.unwritten[change.Key()]
	if err != nil || isInMod || isUnwritten {
		return change, false, nil
	}
	var refusal error
	err = pack.Rewrite(path, func(content []byte) (changed []byte, _ error) {
		changed, made, refusal = change.Apply(content)
		return changed, refusal
	})
	if err != nil && refusal == nil {
		a.notices.Add(notice.Warning, fmt.Sprintf("cannot write %s: %s", path, text.Cause(err)))
		return change, false, nil
	}
	return made, err == nil, err
}

// expect lets the next change begin from this one, though the watcher has not seen it yet.
func (e *numberEdits) expect(made literal.Change) {
	source := made.Inverse().Source
	e.written[made.File] = source
	if scripts := e.scripts(); scripts != nil {
		files := maps.Clone(scripts.Files())
		files[made.File] = []byte(source)
		e.unwritten.Apply(files)
		e.expected = vm.Recompile(scripts, files)
		e.writtenAt = e.app.platform.Now()
	}
}

// update gives up on a write that has not come back.
func (e *numberEdits) update(now time.Time) {
	if now.Sub(e.writtenAt) >= saveTime {
		e.expected = nil
	}
}

// afterSave looks for changes that a save has overwritten. That happens if the editor still had an older version of the file.
func (e *numberEdits) afterSave() {
	e.expected = nil
	for file, written := range e.written {
		path, _ := e.app.edits.last.Locations.Path(file)
		// The save itself may be older than the last write, so it is the disk that is asked.
		content, err := os.ReadFile(path)
		if source := text.Decode(content); err == nil && source != written {
			e.written[file] = source
			e.offerOverwritten(file, source)
		}
	}
}

func (e *numberEdits) offerOverwritten(file, source string) {
	seen := map[literal.Key]bool{}
	for _, last := range slices.Backward(slices.Clone(e.done)) {
		if last.File != file || seen[last.Key()] {
			continue
		}
		seen[last.Key()] = true
		again, err := last.In(source)
		isSame := func(c literal.Change) bool { return c.Key() == last.Key() }
		wasReplaced := func(c literal.Change) bool { return isSame(c) && c.Old.Text == again.Old.Text }
		_, isUnwritten := e.unwritten[last.Key()]
		if err != nil || isUnwritten || again.Old.Text == last.New || !slices.ContainsFunc(e.done, wasReplaced) {
			continue
		}
		e.done = slices.DeleteFunc(e.done, isSame)
		e.undone = append(e.undone, again)
		key := e.app.keys.ofCommand(redoNumberCommand)
		e.warn(again, fmt.Sprintf("that save put %s back to %s. %s makes it %s again", again.Old.Path, again.Old.Text, key, again.New))
	}
}
