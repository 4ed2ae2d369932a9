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

func openMods(a *App) {
	const folderLineHeight = 22
	advice, folderLines := whereModsGo(a)
	drawAdvice := func(c *ui.Canvas, top float32) {
		c.Label(advice, ui.MiddleX, top+6, ui.Style{Size: 21, Font: scene.Regular, Ink: ui.Cream})
		for i, line := range folderLines {
			c.Label(line, ui.MiddleX, top+float32(33+folderLineHeight*i), ui.Style{Size: 18, Font: scene.Mono, Ink: ui.Muted})
		}
	}
	note := "To make your own, run: windfall new my-mod"
	if a.options.Packaging.IsExported {
		note = "A mod is a .lua file, a folder or a .zip"
	}
	openPage(a, func() ui.Page {
		page := ui.Page{
			Title: "Mods", Width: 920, Note: note,
			Body: drawAdvice, BodyHeight: float32(38 + folderLineHeight*len(folderLines)),
			Rows: modRows(a), MaxRows: 7,
		}
		if a.session.Run() == nil {
			// There is nothing to go back to, and the banner that says why needs room.
			page.Rows = append(page.Rows, commandButton(a, quitCommand))
			page.Lower = 60
		} else {
			page.Rows = append(page.Rows, ui.Button("Back", a.screens.pop))
			page.Back = a.screens.pop
		}
		return page
	})
}

// whereModsGo makes the player's mods folder, and returns its path in lines. Without one, there are no lines.
func whereModsGo(a *App) (advice string, folderLines []string) {
	const columns, maxLines = 78, 4
	folder := profile.ModsDir(a.options.ProfileDir)
	if folder == "" || os.MkdirAll(folder, 0o755) != nil {
		return "Drop a mod on this window", nil
	}
	return "Drop a mod on this window, or put it in", text.Wrap(text.Shorten(text.Printable(folder), columns*maxLines), columns)
}

func modRows(a *App) (rows []ui.Row) {
	for _, mod := range slices.SortedFunc(slices.Values(a.mods.all), pack.CompareMods) {
		label := strings.TrimSpace(mod.Name + " " + mod.Version)
		row := ui.Toggle(label, mod.On, func(on bool) {
			if !on || !a.games.openIfGame(mod.Path) {
				a.mods.set(mod, on)
			}
		})
		rows = append(rows, row.WithNote(describeMod(mod)))
	}
	return rows
}

func describeMod(mod pack.Mod) string {
	if mod.Err != nil {
		// The outer error only names the mod, which the row does already.
		return cmp.Or(errors.Unwrap(mod.Err), mod.Err).Error()
	}
	var author, needs string
	if mod.Author != "" {
		author = "By " + mod.Author
	}
	if len(mod.Needs) > 0 {
		var names []string
		for _, need := range mod.Needs {
			names = append(names, need.Name)
		}
		needs = "Needs " + strings.Join(names, ", ")
	}
	return cmp.Or(joinHints(mod.About, author, needs), mod.Path)
}
