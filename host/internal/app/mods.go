package app

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"

	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
	"windfall/host/internal/scene"
	"windfall/host/internal/text"
	"windfall/host/internal/ui"
)

// mods is what the app knows of them, beyond the player's stored choice.
type mods struct {
	// all are those of the last reading, and show a switch at once.
	all []pack.Mod
	// muted has the ones from the command line that are switched off.
	muted map[string]bool
	// met stay in the menu until the game quits, wherever they are.
	met []string
}

func (a *App) selection() pack.Selection {
	return pack.Selection{
		Named:  slices.DeleteFunc(slices.Clone(a.options.Mods), func(path string) bool { return a.mods.muted[path] }),
		Chosen: a.profile.Mods(a.options.ModsOf),
		Off:    slices.Clone(a.mods.met),
	}
}

// switchMod takes the mods that it needs, or that need it, along. The change comes as an edit.
func (a *App) switchMod(mod pack.Mod, on bool) {
	if !slices.ContainsFunc(a.mods.all, func(other pack.Mod) bool { return other.Path == mod.Path }) {
		a.mods.all = append(a.mods.all, mod)
	}
	if on {
		a.switchOn(mod)
	} else {
		a.switchOff(mod)
	}
	a.options.Edits = a.options.Watch(a.selection())
}

func (a *App) switchOn(mod pack.Mod) {
	for _, other := range a.mods.all {
		if other.Is(mod.Name) && other.Path != mod.Path && other.On {
			a.store(other, false) // one version gives way to another
		}
	}
	a.store(mod, true)
	for _, need := range mod.Needs {
		isOn := slices.ContainsFunc(a.mods.all, func(other pack.Mod) bool { return other.Is(need.Name) && other.On })
		if found := slices.IndexFunc(a.mods.all, need.IsMetBy); found >= 0 && !isOn {
			a.switchOn(a.mods.all[found])
		}
	}
}

func (a *App) switchOff(mod pack.Mod) {
	a.store(mod, false)
	for _, other := range a.mods.all {
		if other.On && slices.ContainsFunc(other.Needs, func(need pack.Need) bool { return mod.Is(need.Name) }) {
			a.switchOff(other)
		}
	}
}

func (a *App) store(mod pack.Mod, on bool) {
	a.mods.all[slices.IndexFunc(a.mods.all, func(other pack.Mod) bool { return other.Path == mod.Path })].On = on
	if !slices.Contains(a.mods.met, mod.Path) {
		a.mods.met = append(a.mods.met, mod.Path)
	}
	isNamed := slices.Contains(a.options.Mods, mod.Path)
	if a.mods.muted[mod.Path] = !on; !isNamed || !on && slices.Contains(a.profile.Mods(a.options.ModsOf), mod.Path) {
		a.profile.SwitchMod(a.options.ModsOf, mod.Path, on)
	}
}

// takeDropped switches on what is a mod, and plays anything else as a replay.
func (a *App) takeDropped(paths []string) {
	for _, path := range paths {
		if modPath := pack.ModPath(path); pack.LooksLikeMod(modPath) {
			a.takeMod(pack.ReadMod(modPath))
		} else {
			a.watchFile(path)
		}
	}
}

func (a *App) takeMod(mod pack.Mod) {
	switch {
	case a.options.Watch == nil:
		a.complain(errors.New("a replay has its own mods; to play with this one, drop it on the game"))
	case mod.Err != nil:
		a.complain(mod.Err)
	default:
		a.announce("Switched on " + mod.Name)
		a.switchMod(mod, true)
	}
}

func (a *App) openMods() {
	const width = 920
	folder, where := profile.ModsDir(a.options.ProfileDir), "Drop a mod on this window"
	if folder != "" && os.MkdirAll(folder, 0o755) == nil {
		where += ", or put it in"
	} else {
		folder = ""
	}
	folderLines := text.Wrap(ui.Fit(folder, 3*width, 18), 78)
	a.open(func() ui.Page {
		page := ui.Page{
			Title: "Mods", Width: width, MostRows: 7, Note: "To make your own, run: windfall new my-mod",
			BodyHeight: float32(38 + 22*len(folderLines)),
			Body: func(c *ui.Canvas, top float32) {
				c.Label(where, ui.MiddleX, top+6, 21, scene.Regular, scene.Center, ui.Cream)
				for i, line := range folderLines {
					c.Label(line, ui.MiddleX, top+float32(33+22*i), 18, scene.Mono, scene.Center, ui.Muted)
				}
			},
		}
		for _, mod := range slices.SortedFunc(slices.Values(a.mods.all), pack.CompareMods) {
			label := strings.TrimSpace(mod.Name + " " + mod.Version)
			page.Rows = append(page.Rows, ui.Toggle(label, mod.On, func(on bool) { a.switchMod(mod, on) }).Noting(describeMod(mod)))
		}
		if !a.session.Started() { // there is nothing behind it
			page.Rows, page.Lower = append(page.Rows, ui.Button("Quit", a.session.Stop)), 60
		} else {
			page.Rows, page.Back = append(page.Rows, ui.Button("Back", a.back)), a.back
		}
		return page
	})
}

func describeMod(mod pack.Mod) string {
	if mod.Err != nil {
		return cmp.Or(errors.Unwrap(mod.Err), mod.Err).Error()
	}
	var needs, parts []string
	for _, need := range mod.Needs {
		needs = append(needs, need.Name)
	}
	for _, part := range [][2]string{{"", mod.About}, {"By ", mod.Author}, {"Needs ", strings.Join(needs, ", ")}} {
		if part[1] != "" {
			parts = append(parts, part[0]+part[1])
		}
	}
	return cmp.Or(strings.Join(parts, "  ·  "), mod.Path)
}

// modNews says which mods have come or gone, if any.
func modNews(now, before []string) string {
	var parts []string
	for verb, lists := range [...][2][]string{{now, before}, {before, now}} {
		if names := slices.DeleteFunc(slices.Clone(lists[0]), func(name string) bool { return slices.Contains(lists[1], name) }); len(names) > 0 {
			parts = append(parts, [...]string{"Switched on ", "Switched off "}[verb]+text.Shorten(strings.Join(names, ", "), 60))
		}
	}
	return strings.Join(parts, ". ")
}
