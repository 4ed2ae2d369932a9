package app

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/number"
)

// retryDelay keeps a last, late press of an action key from skipping the score.
const retryDelay = 700 * time.Millisecond

// concludeRun records the finished run, and returns the page that shows how it did.
func (a *App) concludeRun() func() ui.Page {
	progress, setup := a.session.Progress(), a.session.Setup()
	score := profile.Score{
		Table: a.tableFor(setup.Mode), Points: progress.Score, Summary: progress.Summary,
		Seed: setup.Seed, Ticks: progress.Tick, At: a.platform.Now().UTC().Truncate(time.Millisecond),
	}
	score.Practice = a.session.History().Notes&replay.Practice != 0
	standing, footnote := a.record(score), a.footnote()

	bindings := a.profile.Settings().Bindings
	a.deafen(retryDelay, func(key input.Key) bool {
		return bindings.Has(input.Primary, key) || bindings.Has(input.Secondary, key)
	})
	rows := []ui.Row{
		ui.Button("One more go", a.restart),
		ui.Button("Scores", func() { a.openScores(score.Table, &score) }),
		ui.Button("Title screen", a.showTitle),
	}
	if a.session.HasHistory() {
		rows = slices.Insert(rows, 2, ui.Button("Look back", a.openTimeline).Noting("Or hold Backspace to rewind. F2 loops the last five seconds"))
	}
	return func() ui.Page {
		const width, textWidth = 620, 570
		return ui.Page{
			Title: cmp.Or(progress.Title, "Game over"), Width: width, Back: a.showTitle, Note: footnote,
			BodyHeight: 184,
			Body: func(c *ui.Canvas, top float32) {
				c.Label(ui.Fit(number.Format(score.Points), textWidth, 64), ui.MiddleX, top+36, 76, scene.Bold, scene.Center, ui.Gold)
				c.Label(standing, ui.MiddleX, top+102, 28, scene.Bold, scene.Center, ui.Mint)
				c.Label(ui.Fit(score.Summary, textWidth, 20), ui.MiddleX, top+144, 22, scene.Regular, scene.Center, ui.Cream)
			},
			Rows: rows,
		}
	}
}

// record returns a line on where the score stands.
func (a *App) record(score profile.Score) string {
	switch {
	case a.options.Session.Bot || a.session.History().Notes&replay.Bot != 0:
		return "The bot's scores are not kept"
	case a.options.Session.Scheduler.Rate == 0:
		return "Scores need a fixed step"
	}
	a.keepReplay(score)
	a.profile.Record(score)
	table := a.profile.Scores().In(score.Table)
	kind := "best"
	if score.Practice {
		kind = "practice best"
	}
	switch place := slices.IndexFunc(table, score.Is); {
	case place == 0:
		return "A new " + kind + "!"
	case place > 0:
		return fmt.Sprintf("Number %d. Your %s is %s", place+1, kind, number.Format(table[0].Points))
	case len(table) > 0:
		return fmt.Sprintf("Your %s is %s", kind, number.Format(table[0].Points))
	}
	return ""
}

func (a *App) footnote() string {
	switch notes := a.session.History().Notes; {
	case notes&replay.Edited != 0:
		return "Practice: the rules were edited midway"
	case notes&replay.Rewound != 0:
		return "Practice: the run was rewound"
	case notes&replay.Slowed != 0:
		return "Practice: the game was slowed"
	}
	return fmt.Sprint("Seed ", a.session.Setup().Seed)
}
