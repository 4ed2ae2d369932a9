package app

import "windfall/host/internal/ui"

// pausedScreen is the pause menu, with the timeline's bar under it.
type pausedScreen struct {
	screenDefaults
	app  *App
	menu *menu
	// transport is nil if the run cannot go back.
	transport *transport
}

func newPausedScreen(a *App) *pausedScreen {
	s := &pausedScreen{app: a, transport: newPausedTransport(a)}
	s.menu = newMenu(a, s.page)
	return s
}

func (s *pausedScreen) page() ui.Page {
	a := s.app
	note := a.keys.ofCommand(keyListCommand) + " lists the keys"
	if s.transport != nil {
		note = a.keys.ofCommand(rewindCommand) + " rewinds. " + note
	}
	rows := []ui.Row{
		ui.Button("Resume", a.runs.playOn),
		commandButton(a, restartCommand).WithNote(a.keys.ofCommand(restartCommand) + " restarts at any time"),
	}
	rows = append(rows, optionsButtonRows(a)...)
	if !isPractising(a) {
		rows = append(rows, commandButton(a, modsCommand).WithNote("They switch on and off mid-run"))
	}
	rows = append(rows,
		commandButton(a, settingsCommand),
		commandButton(a, paletteCommand).WithNote(a.keys.ofCommand(paletteCommand)+" does this at any time"),
	)
	rows = append(rows, leavingRows(a)...)
	rows = append(rows, commandButton(a, quitCommand))
	return ui.Page{Title: "Paused", Width: 460, Lower: 30, Back: a.runs.playOn, Note: note, Rows: rows}
}

func (s *pausedScreen) traits() traits {
	return traits{closesOnSave: true, transport: s.transport, hasTimebar: s.transport != nil}
}

func (s *pausedScreen) handle(g ui.Gesture) bool { return s.menu.handle(g) }

func (s *pausedScreen) update() {
	if s.app.input.devices.away {
		openStandby(s.app)
	}
}

func (s *pausedScreen) draw(c *ui.Canvas) {
	c.Dim()
	s.menu.draw(c)
}

func (s *pausedScreen) timebar() ui.Timebar {
	keys := s.app.keys
	bar := runTimebar(s.app, s.transport)
	bar.Hint = joinHints(
		keys.ofCommands(seekBackCommand, seekOnCommand)+" go through the run",
		keys.ofCommands(stepBackCommand, stepOnCommand)+" step",
		keys.ofCommand(loopCommand)+" loops the last five seconds",
	)
	return bar
}
