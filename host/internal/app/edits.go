package app

import (
	"cmp"
	"slices"
	"strings"

	"windfall/host/internal/pack"
	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

// firstEdit has the mods that the player left switched on.
func (a *App) firstEdit() Edit {
	if selection := a.selection(); len(selection.Chosen) > 0 {
		a.options.Edits = a.options.Watch(selection)
		first := <-a.options.Edits
		if first.Program != nil && len(first.Program.Mods()) > 0 {
			a.announce(modNews(first.Program.Mods(), nil))
		}
		return first
	}
	return a.options.First
}

func (a *App) applyPendingEdit() {
	select {
	case edit := <-a.options.Edits:
		a.apply(edit)
	default:
	}
}

func (a *App) apply(edit Edit) {
	a.newest, a.refusal, a.mods.all = edit.Program, edit.Err, edit.Mods
	a.notices.dropAdvice()
	if edit.Err == nil || !a.session.Started() {
		a.useAssets(edit.Assets)
	}
	switch {
	case edit.Err != nil:
	case !a.session.Started():
		a.restart()
	case a.deck.looping:
		a.session.Retake(a.newest)
	case len(a.newest.Changes(a.running)) > 0:
		a.reload()
	}
	if !a.session.Started() && !a.inMenu() && slices.ContainsFunc(edit.Mods, func(mod pack.Mod) bool { return mod.On }) {
		a.openMods() // or a broken mod would lock its player out
	}
	a.reportTrouble()
}

func (a *App) useAssets(assets pack.Assets) {
	if changes := assets.Changes(a.assets); len(changes) > 0 && a.session.Started() {
		a.announce(reloadNews(changes))
	}
	if assets.Err != nil && a.assets.Err == nil {
		a.advise(assets.Err)
	}
	a.assets = assets
	a.platform.UseAssets(assets, a.advise)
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

func (a *App) accept(program, before *script.Program) {
	a.running = program
	if changes := program.Changes(before); len(changes) > 0 {
		a.announce(cmp.Or(modNews(program.Mods(), before.Mods()), reloadNews(changes)))
	}
}

func reloadNews(paths []string) string {
	if slices.Contains(paths, script.ModList) {
		return "Changed the mods"
	}
	return "Reloaded " + text.Shorten(strings.Join(paths, ", "), 60)
}

// catchUpRules puts the scripts on disk in force at a moment that had others.
// If they are refused it tries the last that were not, and then the moment keeps its own.
func (a *App) catchUpRules() {
	a.session.Land()
	accepted, past := a.running, a.session.Program()
	a.running = past
	for _, program := range [...]*script.Program{a.newest, accepted} {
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

func (a *App) afterRetake(program *script.Program, refusal error) {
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
