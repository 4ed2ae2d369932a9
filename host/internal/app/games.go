package app

import (
	"fmt"

	"windfall/host/internal/identity"
	"windfall/host/internal/notice"
	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
)

// programTitle is the window's title for a game that gives none. The built-in logo says the same.
const programTitle = "Windfall"

// Successor is what the window should show once an App has ended. An App plays one game, with one profile.
type Successor struct {
	// Path is the folder or the zip of another game. If it is empty, the same rules are opened afresh.
	Path string
}

// games follows what the game says of itself, and ends the app to make way for another game.
type games struct {
	app *App
	// current is from the last edit that could be read.
	current pack.Game
	// successor is nil unless the app has ended to make way for another game.
	successor *Successor
}

// take reports whether an edit is for this app. Until a run has started, an edit may
// show that the rules are another game than they seemed, and so need another profile.
func (g *games) take(edit Edit) bool {
	a := g.app
	if !hasRun(a) && a.options.Identity.HasChanged() {
		g.makeWayFor("")
		return false
	}
	if edit.Err != nil && edit.Game.Name == "" {
		return true
	}
	if hasRun(a) && edit.Game.Name != g.current.Name {
		message := fmt.Sprintf("%s: the game's name has changed. That counts from the next launch; until then, its files stay where they are", pack.GameFile)
		a.notices.Add(notice.Warning, message)
	}
	g.current = edit.Game
	return true
}

// openIfGame plays a whole game that was given as a mod, and reports whether it is one.
func (g *games) openIfGame(path string) bool {
	a := g.app
	if !identity.IsWholeGame(a.options.Embedded, path) {
		return false
	}
	folder, err := pack.FindRules(pack.Places{Chosen: path})
	if err == nil {
		_, _, err = folder.ReadGame()
	}
	if err != nil {
		a.notices.Add(notice.Warning, fmt.Sprintf("the game cannot be read: %v\n        it is at %s", err, path))
	} else {
		g.makeWayFor(path)
	}
	return true
}

func (g *games) makeWayFor(path string) {
	g.successor = &Successor{Path: path}
	g.app.session.Stop()
}

// lastRun returns the path of the run that Continue may offer, or "".
func (g *games) lastRun() string {
	a := g.app
	return a.profile.LastRunWhere(a.options.Origin, func(path string) bool { return !a.options.Identity.IsForeign(path) })
}

// scores leaves out the tables of other games. That reads a replay for each set of rules, and a modder may have hundreds.
func (g *games) scores() (scores profile.Scores) {
	a := g.app
	a.waiter.await(func() { scores = a.profile.ScoresWithout(a.options.Identity.IsForeign) })
	return scores
}
