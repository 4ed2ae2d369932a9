package app

import (
	"slices"

	"windfall/host/internal/notice"
	"windfall/host/internal/pack"
)

// mods switches mods on and off. A change reaches the run as an edit.
type mods struct {
	app *App
	// all are the mods of the last edit, except the bundled ones, which cannot be switched.
	// Their On is changed at once, so that the menu does not wait for the next edit.
	all []pack.Mod
	// switchedOff has the paths of the mods from the command line that the player has switched off.
	switchedOff map[string]bool
	// seen has the paths of the mods that were switched. They stay in the menu until the game quits, wherever they are.
	seen []string
}

func (m *mods) selection() pack.Selection {
	a := m.app
	return pack.Selection{
		Named:  slices.DeleteFunc(slices.Clone(a.options.Mods), func(path string) bool { return m.switchedOff[path] }),
		Chosen: a.profile.Mods(a.options.ModsOf),
		Off:    slices.Clone(m.seen),
	}
}

// set switches a mod. The mods that it needs come on with it, and the mods that need it go off with it.
func (m *mods) set(mod pack.Mod, on bool) {
	if m.indexOf(mod) < 0 {
		m.all = append(m.all, mod)
	}
	if on {
		m.switchOn(mod)
	} else {
		m.switchOff(mod)
	}
	m.app.edits.source = m.app.options.Watch(m.selection())
}

func (m *mods) anyIsOn() bool {
	return slices.ContainsFunc(m.all, func(mod pack.Mod) bool { return mod.On })
}

func (m *mods) indexOf(mod pack.Mod) int {
	return slices.IndexFunc(m.all, func(other pack.Mod) bool { return other.Path == mod.Path })
}

func (m *mods) switchOn(mod pack.Mod) {
	for _, other := range m.all {
		isOtherVersion := other.Is(mod.Name) && other.Path != mod.Path
		if isOtherVersion && other.On {
			m.store(other, false)
		}
	}
	m.store(mod, true)
	for _, need := range mod.Needs {
		isOn := slices.ContainsFunc(m.all, func(other pack.Mod) bool { return other.Is(need.Name) && other.On })
		if found := slices.IndexFunc(m.all, need.IsMetBy); found >= 0 && !isOn {
			m.switchOn(m.all[found])
		}
	}
}

func (m *mods) switchOff(mod pack.Mod) {
	m.store(mod, false)
	for _, other := range m.all {
		if other.On && slices.ContainsFunc(other.Needs, func(need pack.Need) bool { return mod.Is(need.Name) }) {
			m.switchOff(other)
		}
	}
}

func (m *mods) store(mod pack.Mod, on bool) {
	a := m.app
	m.all[m.indexOf(mod)].On = on
	m.switchedOff[mod.Path] = !on
	if !slices.Contains(m.seen, mod.Path) {
		m.seen = append(m.seen, mod.Path)
	}
	// A mod from the command line is for this launch only, so switching it on is not remembered.
	isNamed := slices.Contains(a.options.Mods, mod.Path)
	isStored := slices.Contains(a.profile.Mods(a.options.ModsOf), mod.Path)
	if !isNamed || (isStored && !on) {
		a.profile.SwitchMod(a.options.ModsOf, mod.Path, on)
	}
}

// openDropped plays a whole game, switches on a mod, and plays any other file as a replay.
func openDropped(a *App, path string) {
	modPath := pack.ModPath(path)
	if !pack.LooksLikeMod(modPath) {
		openReplay(a, path)
		return
	}
	if !canSwitchMods(a) {
		a.notices.Add(notice.Warning, "a replay has its own mods; to play with this one, drop it on the game")
		return
	}
	if a.games.openIfGame(modPath) {
		return
	}
	mod := pack.ReadMod(modPath)
	if mod.Err != nil {
		a.notices.Add(notice.Warning, mod.Err.Error())
		return
	}
	a.notices.Add(notice.News, "Switched on "+mod.Name)
	a.mods.set(mod, true)
}
