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

// WatchEdits returns a channel that gives the folder's scripts as they are, and
// after that holds their newest version until ctx is done. They are compiled on
// the watcher's goroutine, so that a save costs the game no frame.
func WatchEdits(ctx context.Context, folder pack.Folder) <-chan Edit {
	newest, compiled := make(chan Edit, 1), &vm.Program{}
	offer := func(reading pack.Reading) {
		edit := Edit{Err: reading.Err}
		if reading.Err == nil {
			compiled = vm.Recompile(compiled, reading.Scripts)
			edit.Program = compiled
		}
		select {
		case <-newest:
		default:
		}
		newest <- edit
	}
	go func() {
		scripts, err := folder.ReadScripts()
		first := pack.Reading{Scripts: scripts, Err: err}
		offer(first)
		folder.Watch(ctx, first, offer)
	}()
	return newest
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
