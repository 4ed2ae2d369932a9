package app

import (
	"windfall/host/internal/pack"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/number"
	"windfall/host/internal/vm/script"
)

// titleScreen is the first menu. Behind it, the bot plays a demo.
type titleScreen struct {
	screenDefaults
	app  *App
	menu *menu
	// continueRow is nil unless the last run is unfinished.
	continueRow *ui.Row
}

func newTitleScreen(a *App) *titleScreen {
	a.profile.RefreshScores()
	s := &titleScreen{app: a, continueRow: continueRow(a)}
	s.menu = newMenu(a, s.page)
	if s.continueRow != nil {
		// Otherwise a hasty Enter would start a new run in its place.
		s.menu.cursor.Row = 1
	}
	return s
}

func (s *titleScreen) page() ui.Page {
	a := s.app
	mode := a.runs.chosenMode()
	note := mode.About
	if best, found := bestScore(a); found {
		note = "Best " + number.Format(best.Points)
		if mode.Daily {
			note += " today"
		}
		if a.choices.changed() != "" {
			note += " with these options"
		}
	}

	rows := []ui.Row{ui.Button("Play", a.runs.startPlaying)}
	if s.continueRow != nil {
		rows = append(rows, *s.continueRow)
	}
	if modes := a.session.Declared().Modes; len(modes) > 1 {
		rows = append(rows, modeRow(modes, mode.Name, func(name string) { a.runs.mode = name }).WithNote(mode.About))
	}
	rows = append(rows, optionsButtonRows(a)...)
	// The row is there in every mode, so that choosing a mode does not move the menu.
	if len(a.profile.KnownScores()) > 0 {
		rows = append(rows, raceBestRow(a))
	}
	rows = append(rows,
		commandButton(a, scoresCommand),
		commandButton(a, modsCommand),
		commandButton(a, settingsCommand),
		commandButton(a, quitCommand),
	)

	// A longer menu grows downwards, to keep clear of the logo.
	const rowsUnderLogo, halfRow = 6, 24
	lower := 72 + halfRow*max(len(rows)-rowsUnderLogo, 0)
	return ui.Page{Width: 480, Lower: float32(lower) - titleLift(rows), Note: note, Rows: rows}
}

// titleLift is how far the logo and the menu move up, if the menu would run off the field.
func titleLift(rows []ui.Row) float32 {
	const rowsThatFit, rowHeight = 8, 48
	return float32(rowHeight * max(len(rows)-rowsThatFit, 0))
}

func (s *titleScreen) handle(g ui.Gesture) bool { return s.menu.handle(g) }

func (s *titleScreen) draw(c *ui.Canvas) {
	s.drawTitle(c)
	s.menu.draw(c)
}

// drawTitle shows the logo, unless that is the built-in one and the game has another title.
func (s *titleScreen) drawTitle(c *ui.Canvas) {
	const logo, margin = "logo", 24
	top := 160 - titleLift(s.page().Rows)
	game := s.app.games.current
	hasOwnTitle := game.Title != "" && game.Title != programTitle
	if isBuiltIn, _ := s.app.edits.assets.Origin(pack.Sprites, logo); isBuiltIn && hasOwnTitle {
		drawTitleCard(c, game.Title, top)
	} else {
		c.Picture(logo, ui.MiddleX, top, 1)
	}
	if hasOwnTitle || game.Version != "" {
		style := ui.Style{Size: 20, Font: scene.Regular, Align: scene.Left, Ink: ui.Cream}
		c.LabelWithin(340, game.Title+" "+game.Version, margin, scene.Height-margin, style)
	}
}

// drawTitleCard puts a title on a card, so that it can be read over any game.
func drawTitleCard(c *ui.Canvas, title string, middleY float32) {
	const maxWidth, height, padding, minSize = 1080, 150, 48, 44
	style := ui.Style{Size: 96, Ink: ui.Gold}
	width := min(c.Width(title, style), maxWidth) + 2*padding
	c.Card(ui.MiddleX-width/2, middleY-height/2, width, height, 24)
	c.Headline(maxWidth, minSize, title, ui.MiddleX, middleY, style)
}

// takeScripts starts the demo afresh if the scripts cannot take it over, since nobody needs to keep a demo.
func (s *titleScreen) takeScripts() bool {
	a := s.app
	a.edits.scripts.use(func(program *script.Program) error {
		before := a.session.Run().Program()
		if a.edits.reload(program) == nil {
			return nil
		}
		err := a.runs.startProgram(program, a.runs.nextSetup(true), true)
		if err == nil {
			a.edits.announce(program, before)
		}
		return err
	})
	return true
}
