package app

import (
	"cmp"
	"slices"
	"strings"

	"windfall/host/internal/notice"
	"windfall/host/internal/pack"
	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

// edits takes each save from the watcher to the run and the window.
type edits struct {
	app      *App
	source   <-chan Edit
	scripts  scripts
	assets   pack.Assets
	warnings []pack.Warning
	// last is the newest edit, as the watcher gave it.
	last Edit
	// savedWhileAway is set from a save in another window until this window has the focus again.
	savedWhileAway bool
}

// applyFirst begins with the mods that the player left switched on.
func (e *edits) applyFirst() {
	a := e.app
	first := a.options.First
	if selection := a.mods.selection(); len(selection.Chosen) > 0 {
		e.source = a.options.Watch(selection)
		first = <-e.source
		if first.Program != nil && len(first.Program.Mods()) > 0 {
			a.notices.Add(notice.News, modNews(first.Program.Mods(), nil))
		}
	}
	e.apply(first)
}

func (e *edits) isPending() bool { return len(e.source) > 0 }

// applyPending takes the next save. A save waits while a number is held, since the number is being tried on the current scripts.
func (e *edits) applyPending() {
	if _, isHeld := e.app.tuner.Trying(); isHeld {
		return
	}
	select {
	case edit := <-e.source:
		e.apply(edit)
	default:
	}
}

func (e *edits) apply(edit Edit) {
	a := e.app
	if !a.games.take(edit) {
		e.useAssets(edit.Assets) // A last frame is still drawn.
		return
	}
	a.mods.all = slices.DeleteFunc(slices.Clone(edit.Mods), func(mod pack.Mod) bool { return mod.IsBundled })
	e.last = edit
	a.notices.Clear(notice.ScriptWarning)
	e.warnOfNew(edit.Warnings)
	a.tuner.own.afterSave()
	scriptsChanged := e.scripts.update(a.tuner.own.over(edit.Program), edit.Err)

	// Files that cannot be read may be half gone, so the game keeps the assets that it has.
	assetsChanged := false
	if edit.Err == nil || !hasRun(a) {
		assetsChanged = e.useAssets(edit.Assets)
	}
	if p := a.runs.practice; p != nil && (scriptsChanged || assetsChanged) {
		p.takeAssets(e.assets)
		if scriptsChanged {
			p.takeScripts(e.scripts)
		}
	}
	a.recording.followSources()
	if scriptsChanged || assetsChanged {
		e.savedWhileAway = a.input.devices.away
		if a.screens.top().traits().closesOnSave {
			openStandby(a)
		}
	}
	if scriptsChanged && edit.Err == nil {
		a.screens.takeScripts()
	}
}

// warnOfNew leaves out what the last edit warned of, so that a warning is not repeated at each save.
func (e *edits) warnOfNew(warnings []pack.Warning) {
	for _, warning := range warnings {
		if !slices.Contains(e.warnings, warning) {
			e.app.notices.Add(notice.ScriptWarning, warning.String())
		}
	}
	e.warnings = warnings
}

func (e *edits) useAssets(assets pack.Assets) (changed bool) {
	a := e.app
	changes := assets.Changes(e.assets)
	if len(changes) > 0 && hasRun(a) {
		a.notices.Add(notice.News, reloadNews(changes))
	}
	if assets.Err != nil && e.assets.Err == nil {
		a.notices.Add(notice.ScriptWarning, assets.Err.Error())
	}
	e.assets = assets
	a.art.give()
	return len(changes) > 0
}

// scriptsOfRun returns the scripts that the player's run follows: the player's own, or in a practice the replay's.
func (e *edits) scriptsOfRun() *scripts {
	if p := e.app.runs.practice; p != nil {
		return &p.scripts
	}
	return &e.scripts
}

// catchUp puts the scripts that should run in force, at whatever moment the run stands.
// If they are all refused, that moment keeps the ones that it was played with.
func (e *edits) catchUp() {
	e.app.session.Playhead().FinishSeek()
	e.scriptsOfRun().use(e.reload)
}

// reload does nothing if the run has those scripts already.
func (e *edits) reload(program *script.Program) error {
	a := e.app
	before := a.session.Run().Program()
	if len(program.Changes(before)) == 0 {
		return nil
	}
	err := a.session.Reload(program)
	a.stepper.deliver(a.session.TakeEvents())
	if err == nil {
		e.announce(program, before)
		a.runs.placeOldScores()
	}
	return err
}

func (e *edits) announce(program, before *script.Program) {
	if changes := program.Changes(before); len(changes) > 0 {
		e.app.notices.Add(notice.News, cmp.Or(modNews(program.Mods(), before.Mods()), reloadNews(changes)))
	}
}

// maxNewsLength keeps a long list of names to one line.
const maxNewsLength = 60

func reloadNews(paths []string) string {
	if slices.Contains(paths, script.ModList) {
		return "Changed the mods"
	}
	return "Reloaded " + text.Shorten(strings.Join(paths, ", "), maxNewsLength)
}

// modNews says which mods have come or gone, or is empty.
func modNews(now, before []string) string {
	var parts []string
	if added := namesOnlyIn(now, before); added != "" {
		parts = append(parts, "Switched on "+added)
	}
	if removed := namesOnlyIn(before, now); removed != "" {
		parts = append(parts, "Switched off "+removed)
	}
	return strings.Join(parts, ". ")
}

func namesOnlyIn(names, others []string) string {
	only := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
	return text.Shorten(strings.Join(only, ", "), maxNewsLength)
}
