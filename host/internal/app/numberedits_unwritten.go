package app

import (
	"fmt"
	"maps"
	"path/filepath"

	"windfall/host/internal/literal"
	"windfall/host/internal/notice"
	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// numbersMod is the mod that takes the changes to scripts that cannot be written.
const numbersMod = "my-numbers"

// over returns a program with the unwritten values, and forgets any value that the program has already.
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

// reload puts the unwritten values in force.
func (e *numberEdits) reload() {
	e.base = nil
	if e.replay == nil {
		e.app.edits.apply(e.app.edits.last)
	}
}

// unkept returns the values that are in no file.
func (e *numberEdits) unkept() literal.Values {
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

// keepInMod writes the unkept values to the player's mod, and switches the mod on.
func (e *numberEdits) keepInMod() {
	a := e.app
	if a.options.ProfileDir == "" {
		a.notices.Add(notice.Warning, "there is no folder for the player's files, so no mod can be written")
		return
	}
	dir, values := filepath.Join(profile.ModsDir(a.options.ProfileDir), numbersMod), e.unkept()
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

// reportUnkept prints the unkept values on the terminal, so that a quit does not lose them without a word.
func (e *numberEdits) reportUnkept() {
	values := e.unkept()
	for _, key := range values.Keys() {
		e.app.options.Report(fmt.Errorf("%s: %s = %s was not kept in any file", key.File, key.Path, values[key]))
	}
}
