package app

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"windfall/host/internal/literal"
	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// Edit is a version of the scripts, compiled, or why they could not be read. The assets and mods come with it.
type Edit struct {
	Program  *script.Program
	Err      error
	Game     pack.Game
	Assets   pack.Assets
	Mods     []pack.Mod
	Warnings []pack.Warning
	// Locations say which of the files are on disk, and where.
	Locations pack.Locations
	// Numbers are what the mods have changed in the scripts.
	Numbers literal.Values
}

// Watcher watches the sources under one selection of mods at a time.
type Watcher struct {
	Sources pack.Sources
	stop    context.CancelFunc
	// compiled is the newest program. The next shares the code of its unchanged files, whichever mods are on.
	compiled atomic.Pointer[script.Program]
}

// Watch returns a channel that gives the sources as they are, and after that holds
// their newest version until the next Watch or Stop. They are compiled on another
// goroutine, so that a save costs the game no frame.
func (w *Watcher) Watch(selection pack.Selection) <-chan Edit {
	w.Stop()
	ctx, stop := context.WithCancel(context.Background())
	w.Sources.Selection = selection
	w.stop = stop
	newest := make(chan Edit, 1)
	cancelProofreading := func() {}
	go w.Sources.Watch(ctx, func(reading pack.Reading) {
		edit := editOf(reading, cmp.Or(w.compiled.Load(), &script.Program{}))
		if edit.Program != nil {
			w.compiled.Store(edit.Program)
			// Nobody needs to hear of the slips in a version that has been replaced.
			cancelProofreading()
			cancelProofreading = rules.BeginProofreading(edit.Program)
		}
		// An edit that the game has not taken yet gives way to this one.
		select {
		case <-newest:
		default:
		}
		newest <- edit
	})
	return newest
}

func editOf(reading pack.Reading, earlier *script.Program) Edit {
	edit := Edit{Err: reading.Err, Game: reading.Game, Assets: reading.Assets, Mods: slices.Clone(reading.Mods), Warnings: reading.Warnings}
	edit.Locations = reading.Locations
	edit.Numbers = reading.Numbers
	if reading.Err == nil {
		edit.Program = vm.Recompile(earlier, reading.Scripts)
	}
	return edit
}

// Stop ends the watching.
func (w *Watcher) Stop() {
	if w.stop != nil {
		w.stop()
	}
}
