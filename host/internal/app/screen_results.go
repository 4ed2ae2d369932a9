package app

import (
	"cmp"

	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/number"
)

// resultsScreen says how a finished run did.
type resultsScreen struct {
	screenDefaults
	app    *App
	menu   *menu
	result *result
}

func newResultsScreen(a *App) *resultsScreen {
	s := &resultsScreen{app: a, result: a.runs.finalResult()}
	s.menu = newMenu(a, s.page)
	return s
}

const resultsWidth = 620

func (s *resultsScreen) page() ui.Page {
	a := s.app
	rows := []ui.Row{
		ui.Button("One more go", a.runs.restart),
		ui.Button(scoresCommand, func() { openScores(a, s.result.score.Table, &s.result.score) }),
	}
	if hasBestScore(a) {
		rows = append(rows, raceBestRow(a))
	}
	if a.runs.canGoBack() {
		note := "Or hold " + a.keys.ofCommand(rewindCommand) + " to rewind. " + a.keys.ofCommand(loopCommand) + " loops the last five seconds"
		rows = append(rows, ui.Button("Look back", func() { openTimeline(a) }).WithNote(note))
	}
	return ui.Page{
		Title: cmp.Or(s.result.title, "Game over"), Width: resultsWidth,
		Body: s.drawScore, BodyHeight: 184,
		Rows: append(rows, leavingRows(a)...),
		Note: s.result.footnote, Back: a.runs.showTitle,
	}
}

func (s *resultsScreen) drawScore(c *ui.Canvas, top float32) {
	const width = resultsWidth - 50
	score := s.result.score
	c.Headline(width, 32, number.Format(score.Points), ui.MiddleX, top+36, ui.Style{Size: 76, Ink: ui.Gold})
	standing, ink := s.result.standing, ui.Mint
	if p := s.app.runs.practice; p != nil {
		standing, ink = verdict(p.race.Standing())
	}
	c.LabelWithin(width, standing, ui.MiddleX, top+102, ui.Style{Size: 28, Ink: ink})
	c.Headline(width, 18, score.Summary, ui.MiddleX, top+144, ui.Style{Size: 22, Font: scene.Regular, Ink: ui.Cream})
}

func (s *resultsScreen) traits() traits { return traits{closesOnSave: true} }

func (s *resultsScreen) handle(g ui.Gesture) bool { return s.menu.handle(g) }

func (s *resultsScreen) draw(c *ui.Canvas) {
	// The rules may show more of the run beside the card, so the picture stays readable.
	c.DimLightly()
	s.menu.draw(c)
}
