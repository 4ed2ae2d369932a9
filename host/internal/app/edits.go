package app

import (
	"cmp"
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
	case a.deck.looping:
		a.session.Retake(a.newest)
	case len(a.newest.Changes(a.running)) > 0:
		a.reload()
	}
	a.reportTrouble()
}

func (a *App) reload() {
	before := a.running
	a.refusal = a.session.Reload(a.newest)
	if a.refusal != nil && a.onTitle { // a demonstration is no run to keep
		a.refusal = a.startProgram(a.newest, a.nextSetup(true), true)
	}
	if a.refusal == nil {
		a.accept(a.newest, before)
	}
}

func (a *App) accept(program, before *vm.Program) {
	a.running = program
	if changes := program.Changes(before); len(changes) > 0 {
		a.announce(reloadNews(changes))
	}
}

func reloadNews(paths []string) string {
	return "Reloaded " + text.Shorten(strings.Join(paths, ", "), 60)
}

// catchUpRules puts the scripts on disk in force at a moment that had others.
// If they are refused it tries the last that were not, and then the moment keeps its own.
func (a *App) catchUpRules() {
	a.session.Land()
	accepted, past := a.running, a.session.Program()
	a.running = past
	for _, program := range [...]*vm.Program{a.newest, accepted} {
		if program == nil {
			continue
		}
		var refusal error
		if len(program.Changes(past)) > 0 {
			refusal = a.session.Reload(program)
		}
		if program == a.newest {
			a.refusal = refusal
		}
		if refusal == nil {
			a.accept(program, past)
			return
		}
	}
}

// retake begins the loop under the scripts on disk, or under the last that worked.
func (a *App) retake() { a.session.Retake(cmp.Or(a.newest, a.running)) }

func (a *App) afterRetake(program *vm.Program, refusal error) {
	if program == a.newest {
		a.refusal = refusal
	}
	if refusal == nil {
		a.accept(program, a.running)
		a.deck.rolling = true
	} else if program != a.running {
		a.session.Retake(a.running)
	}
}
