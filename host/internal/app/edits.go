package app

import (
	"context"
	"strings"

	"windfall/host/internal/pack"
	"windfall/host/internal/text"
	"windfall/host/internal/vm"
)

// Edit is a version of the scripts, compiled, or why they could not be read.
type Edit struct {
	Program *vm.Program
	Err     error
}

// WatchEdits returns the folder's scripts as they are, and a channel that holds
// the newest later version until ctx is done. Those are compiled on the
// watcher's goroutine, so that a save costs the game no frame.
func WatchEdits(ctx context.Context, folder pack.Folder) (first Edit, later <-chan Edit) {
	scripts, err := folder.ReadScripts()
	known := pack.Reading{Scripts: scripts, Err: err}
	newest := make(chan Edit, 1)
	go folder.Watch(ctx, known, func(reading pack.Reading) {
		edit := compile(reading)
		select {
		case <-newest:
		default:
		}
		newest <- edit
	})
	return compile(known), newest
}

func compile(reading pack.Reading) Edit {
	if reading.Err != nil {
		return Edit{Err: reading.Err}
	}
	return Edit{Program: vm.Compile(reading.Scripts)}
}

func (a *App) applyPendingEdit() {
	select {
	case edit := <-a.options.Edits:
		a.apply(edit)
	default:
	}
}

func (a *App) apply(edit Edit) {
	a.newest, a.refusal = edit.Program, edit.Err
	switch {
	case edit.Err != nil:
	case !a.session.Started():
		a.restart()
	default:
		a.reload()
	}
	a.reportTrouble()
}

func (a *App) reload() {
	changes := a.newest.Changes(a.running)
	if len(changes) == 0 {
		return
	}
	a.refusal = a.session.Reload(a.newest)
	if a.refusal != nil && a.onTitle { // a demonstration is no run to keep
		a.refusal = a.startProgram(a.newest, a.nextSetup(true), true)
	}
	if a.refusal == nil {
		a.running = a.newest
		a.run.edited = a.run.edited || !a.run.ended
		a.announce("Reloaded " + text.Shorten(strings.Join(changes, ", "), 60))
	}
}
