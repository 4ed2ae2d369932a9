package app

import (
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/number"
)

// doubleClickSpan keeps a second click from choosing whatever the first has put under the pointer.
const doubleClickSpan = 300 * time.Millisecond

// menus is a stack of pages, of which the top one shows. A run is paused
// while one is open.
type menus struct {
	stack     []menu
	navigator ui.Navigator
	// Until deafUntil, the keys that deafTo names were meant for something else.
	deafTo    func(input.Key) bool
	deafUntil time.Time
	rebinding rebinding
}

type menu struct {
	build  func() ui.Page
	cursor *ui.Cursor
}

func (a *App) inMenu() bool { return len(a.menus.stack) > 0 }

func (a *App) topMenu() menu { return a.menus.stack[len(a.menus.stack)-1] }

func (a *App) open(build func() ui.Page) {
	a.setMenus(append(a.menus.stack, menu{build, &ui.Cursor{}}))
}

func (a *App) back() { a.setMenus(a.menus.stack[:len(a.menus.stack)-1]) }

func (a *App) closeMenus() { a.setMenus(nil) }

func (a *App) setMenus(stack []menu) {
	a.menus.stack, a.menus.rebinding = stack, rebinding{}
	if a.inMenu() {
		a.menus.navigator.StopRepeating()
	}
	a.holdRun()
}

func (a *App) holdRun() { a.session.SetPaused(a.inMenu() && !a.onTitle || a.viewer != nil) }

func (a *App) deafen(span time.Duration, to func(input.Key) bool) {
	a.menus.deafTo, a.menus.deafUntil = to, a.platform.Now().Add(span)
}

func (a *App) isDeafTo(key input.Key) bool {
	return a.polled.Before(a.menus.deafUntil) && a.menus.deafTo(key)
}

func (a *App) workMenu(g ui.Gesture) {
	if g.Key != 0 && g.Key.Device() != input.Mouse {
		a.latch.DropPointer() // or the game would follow a mouse that was only nudged
	}
	top := a.topMenu()
	switch top.build().Handle(top.cursor, g) {
	case ui.Moved:
		a.play(scene.Sound{Name: "tick", Volume: 1, Pitch: 1})
	case ui.Chose:
		a.play(scene.Sound{Name: "select", Volume: 1, Pitch: 1})
	}
	if g.Action == ui.Click && a.inMenu() && (a.topMenu().cursor != top.cursor || a.capturing()) {
		a.deafen(doubleClickSpan, isMouseButton)
	}
}

func (a *App) openTitle() {
	scores := a.profile.Scores()
	resume, canResume := a.continueRow()
	a.open(func() ui.Page {
		mode := a.chosenMode()
		note := mode.About
		if best := scores.In(a.tableFor(mode.Name)); len(best) > 0 {
			note = "Best " + number.Format(best[0].Points)
		}
		rows := []ui.Row{ui.Button("Play", a.startPlaying)}
		if canResume {
			rows = append(rows, resume)
		}
		if modes := a.session.Declared().Modes; len(modes) > 1 {
			rows = append(rows, modeChoice(modes, mode.Name, func(name string) { a.mode = name }).Noting(mode.About))
		}
		rows = append(rows,
			ui.Button("Scores", func() { a.openScores(a.tableFor(mode.Name), nil) }),
			ui.Button("Mods", a.openMods),
			ui.Button("Settings", a.openSettings),
			ui.Button("Quit", a.session.Stop),
		)
		const rowsUnderLogo, halfRow = 6, 24
		return ui.Page{Width: 480, Lower: float32(72 + halfRow*max(len(rows)-rowsUnderLogo, 0)), Note: note, Rows: rows}
	})
	if canResume {
		a.topMenu().cursor.Row = 1 // or a hasty Enter would start a run over it
	}
}

// pause does nothing if there is no run to pause, or it is paused already.
func (a *App) pause() {
	if a.inMenu() || a.deck.inUse() || !a.session.Started() {
		return
	}
	a.open(func() ui.Page {
		return ui.Page{Title: "Paused", Width: 460, Lower: 30, Back: a.playOn, Note: "Backspace rewinds. F1 lists the keys", Rows: []ui.Row{
			ui.Button("Resume", a.playOn),
			ui.Button("Restart", a.restart).Noting("F5 restarts at any time"),
			ui.Button("Mods", a.openMods).Noting("They switch on and off mid-run"),
			ui.Button("Settings", a.openSettings),
			ui.Button("Title screen", a.showTitle),
			ui.Button("Quit", a.session.Stop),
		}}
	})
}
