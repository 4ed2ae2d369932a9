package app

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"windfall/host/internal/literal"
	"windfall/host/internal/notice"
	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

const (
	// numbersMod is the mod that takes the changes to scripts that cannot be written.
	numbersMod = "my-numbers"
	maxUndos   = 200
)

// numberEdits makes the changes that come from the numbers, and takes them back.
//
// A change goes into its file, and reaches the run as any save does. If that file
// cannot be written, the change is laid over the scripts until it is put in a mod.
type numberEdits struct {
	app *App
	// replay is nil for the player's own scripts.
	replay *replayScreen
	// unwritten are the values that are laid over the scripts. inFiles are those of them
	// that have been written all the same: to a mod that is not on yet, or from a replay.
	unwritten, inFiles literal.Values
	// laidOver is what over last made of base.
	base, laidOver *script.Program

	done, undone []literal.Change
	// expected is what the last write has made of the scripts, until that comes back as a save.
	expected  *script.Program
	writtenAt time.Time
	// written has the text that each file was left with.
	written map[string]string
}

func newNumberEdits(a *App, replay *replayScreen) numberEdits {
	return numberEdits{app: a, replay: replay, unwritten: literal.Values{}, inFiles: literal.Values{}, written: map[string]string{}}
}

// scripts returns them with every change so far, or nil if there are none.
func (e *numberEdits) scripts() *script.Program {
	switch {
	case e.replay != nil:
		return e.over(e.replay.session.Run().Program())
	case e.expected != nil:
		return e.expected
	}
	return e.app.edits.scripts.preferred()
}

// over returns a program with the unwritten values, and forgets those that it has anyway.
func (e *numberEdits) over(base *script.Program) *script.Program {
	if base == nil || len(e.unwritten) == 0 {
		return base
	}
	if base != e.base {
		e.unwritten.DropUnchanged(base.Files())
		files := maps.Clone(base.Files())
		e.unwritten.Apply(files)
		e.base = base
		e.laidOver = vm.Recompile(base, files)
	}
	return e.laidOver
}

func (e *numberEdits) update(now time.Time) {
	if now.Sub(e.writtenAt) >= saveTime {
		e.expected = nil
	}
}

// make reports whether it has changed anything.
func (e *numberEdits) make(change literal.Change) bool {
	if change.New == change.Old.Text {
		return false
	}
	e.undone = nil
	made, err := e.apply(change)
	if err != nil {
		e.keepForRedo(change, err)
		return false
	}
	e.done = append(e.done[max(len(e.done)+1-maxUndos, 0):], made)
	return true
}

func (e *numberEdits) undo() {
	last := e.done[len(e.done)-1]
	e.done = e.done[:len(e.done)-1]
	made, err := e.apply(last.Inverse())
	if err != nil {
		e.warn(last, fmt.Sprintf("%s is not put back to %s: %v", last.Old.Path, last.Old.Text, err))
		return
	}
	e.undone = append(e.undone, made.Inverse())
}

func (e *numberEdits) redo() {
	last := e.undone[len(e.undone)-1]
	e.undone = e.undone[:len(e.undone)-1]
	if made, err := e.apply(last); err != nil {
		e.keepForRedo(last, err)
	} else {
		e.done = append(e.done, made)
	}
}

// keepForRedo leaves the file as the editor has it, and the change one key away.
func (e *numberEdits) keepForRedo(change literal.Change, why error) {
	again := "tries again"
	if conflict, ok := errors.AsType[*literal.Conflict](why); ok {
		change = conflict.Over
		again = "writes yours over that"
	}
	e.undone = append(e.undone, change)
	key := e.app.keys.ofCommand(redoNumberCommand)
	e.warn(change, fmt.Sprintf("%s = %s is not written: %v. %s %s", change.Old.Path, change.New, why, key, again))
}

func (e *numberEdits) warn(about literal.Change, words string) {
	e.app.notices.Add(notice.Warning, fmt.Sprintf("%v: %s", script.Place{File: about.File, Line: about.Old.Line}, words))
}

// apply returns the change as it was made. It fails only if another program has changed the file in its way.
func (e *numberEdits) apply(change literal.Change) (made literal.Change, err error) {
	made, isWritten, err := e.write(change)
	switch {
	case err != nil:
		return change, err
	case isWritten && e.replay == nil:
		e.expect(made)
	default:
		e.unwritten[change.Key()] = change.New
		delete(e.inFiles, change.Key())
		if isWritten {
			e.inFiles[change.Key()] = change.New
		}
		e.reload()
	}
	return made, nil
}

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

// reload puts the unwritten values in force.
func (e *numberEdits) reload() {
	e.base = nil
	if e.replay == nil {
		e.app.edits.apply(e.app.edits.last)
	}
}

// afterSave looks for changes that a save has wiped out, as an editor does that still had the file from before them.
func (e *numberEdits) afterSave() {
	e.expected = nil
	for file, written := range e.written {
		path, _ := e.app.edits.last.Locations.Path(file)
		// The save itself may be older than the last write, so it is the disk that is asked.
		content, err := os.ReadFile(path)
		if source := text.Decode(content); err == nil && source != written {
			e.written[file] = source
			e.offerWipedOut(file, source)
		}
	}
}

func (e *numberEdits) offerWipedOut(file, source string) {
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

// homeless returns the values that are in no file.
func (e *numberEdits) homeless() literal.Values {
	values := maps.Clone(e.unwritten)
	maps.DeleteFunc(values, func(key literal.Key, value string) bool { return e.inFiles[key] == value })
	return values
}

func (e *numberEdits) discard() {
	clear(e.unwritten)
	e.done = nil
	e.undone = nil
	e.reload()
}

// keepInMod writes the homeless values to the player's mod, and switches that on.
func (e *numberEdits) keepInMod() {
	a := e.app
	if a.options.ProfileDir == "" {
		a.notices.Add(notice.Warning, "there is no folder for the player's files, so no mod can be written")
		return
	}
	dir, values := filepath.Join(profile.ModsDir(a.options.ProfileDir), numbersMod), e.homeless()
	if err := pack.KeepNumbers(dir, values); err != nil {
		a.notices.Add(notice.Warning, fmt.Sprintf("cannot write the mod at %s: %s", dir, text.Cause(err)))
		return
	}
	maps.Copy(e.inFiles, values)
	a.notices.AddBrief(notice.News, "Kept in the mod "+numbersMod, "Kept in the mod at "+dir)
	if canSwitchMods(a) {
		a.mods.set(pack.ReadMod(dir), true)
	} else {
		a.profile.SwitchMod(a.options.ModsOf, dir, true)
	}
}
