package app

import (
	"errors"
	"fmt"
	"time"

	"windfall/host/internal/literal"
	"windfall/host/internal/notice"
	"windfall/host/internal/vm/script"
)

const maxUndos = 200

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
	// laidOver is the program base with the unwritten values. It caches the result of the method over.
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

// scripts returns the program with every change so far, or nil if there are none.
func (e *numberEdits) scripts() *script.Program {
	switch {
	case e.replay != nil:
		return e.over(e.replay.session.Run().Program())
	case e.expected != nil:
		return e.expected
	}
	return e.app.edits.scripts.preferred()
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

// apply returns the change as it was made. It fails only if another program has made a conflicting change to the file.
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
