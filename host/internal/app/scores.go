package app

import (
	"fmt"
	"slices"
	"strconv"

	"windfall/host/internal/profile"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/text"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/number"
)

const (
	scoresWidth     = 900
	scoreLineHeight = 32
)

// tableFor returns where a mode's runs go under the rules in force.
func (a *App) tableFor(mode string) profile.Table {
	return profile.Table{Rules: a.running.Fingerprint(), Mode: mode}
}

// openScores shows a table, and marks the score of the latest run if there is one.
func (a *App) openScores(shown profile.Table, latest *profile.Score) {
	scores, current := a.profile.Scores(), a.running.Fingerprint()
	played := append(scores.Tables(), shown)
	// Scores outlast a mode, so its name alone may be all that is left of it.
	modes := slices.Clone(a.session.Declared().Modes)
	for _, table := range played {
		if indexOfMode(modes, table.Mode) < 0 {
			modes = append(modes, rules.Mode{Name: table.Mode, Title: table.Mode})
		}
	}
	picked := 0
	if latest != nil {
		picked = max(slices.IndexFunc(scores.In(shown), latest.Is), 0)
	}
	a.open(func() ui.Page {
		tables := []profile.Table{{Rules: current, Mode: shown.Mode}}
		for _, table := range played {
			if table.Mode == shown.Mode && !slices.Contains(tables, table) {
				tables = append(tables, table)
			}
		}
		show, listed := func(table profile.Table) { shown, picked = table, 0 }, scores.In(shown)
		return ui.Page{
			Title: "Scores", Width: scoresWidth, Back: a.back, Note: "The best ten of each mode",
			BodyHeight:  profile.TableSize*scoreLineHeight + 12,
			Body:        func(c *ui.Canvas, top float32) { drawScores(c, top, listed, picked, latest) },
			PointAtBody: func(down float32, clicked bool) ui.Response { return a.pointAtScore(listed, &picked, down, clicked) },
			Rows: []ui.Row{
				modeChoice(modes, shown.Mode, func(mode string) { show(profile.Table{Rules: current, Mode: mode}) }),
				ui.Choice("Table", tableName(shown, current), slices.Index(tables, shown), len(tables), func(i int) { show(tables[i]) }).
					Noting("Each set of rules has its own table. Rewound, slowed or edited runs are practice"),
				a.replayRow(listed, &picked),
				ui.Button("Back", a.back),
			},
		}
	})
}

func (a *App) replayRow(listed profile.Scores, picked *int) ui.Row {
	if len(listed) == 0 {
		return ui.Row{Label: "Watch", Value: "No scores yet"}
	}
	row := ui.Choice("Watch", fmt.Sprint("Number ", *picked+1), *picked, len(listed), func(i int) { *picked = i })
	row.Press = func() { a.watchScore(listed[*picked]) }
	return row.Noting("Choose this to watch the marked run, or click a score")
}

func (a *App) pointAtScore(listed profile.Scores, picked *int, down float32, clicked bool) ui.Response {
	switch index := int(down/scoreLineHeight + 0.1); {
	case index >= len(listed):
	case clicked:
		*picked = index
		a.watchScore(listed[index])
		return ui.Chose
	case index != *picked:
		*picked = index
		return ui.Moved
	}
	return ui.Ignored
}

func (a *App) watchScore(score profile.Score) {
	if path := a.profile.ReplayOf(score); path != "" {
		a.watchFile(path)
		a.deafen(doubleClickSpan, isMouseButton)
	} else {
		a.announce("That score has no replay")
	}
}

func tableName(table profile.Table, currentRules string) string {
	name := "These rules"
	if table.Rules != currentRules {
		name = fmt.Sprintf("Other rules %.6s", table.Rules)
	}
	if table.Practice {
		name += ", practice"
	}
	return name
}

func drawScores(c *ui.Canvas, top float32, scores profile.Scores, picked int, latest *profile.Score) {
	const left, right = ui.MiddleX - scoresWidth/2 + 40, ui.MiddleX + scoresWidth/2 - 40
	for i := range profile.TableSize {
		y := top + scoreLineHeight*(float32(i)+0.4)
		c.Label(strconv.Itoa(i+1), left+36, y, 22, scene.Bold, scene.Right, ui.Muted)
		if i >= len(scores) {
			c.Box(left+110, y-1, right-left-110, 2, 1, ui.Faint)
			continue
		}
		score := scores[i]
		if i == picked {
			c.Box(left-22, y-scoreLineHeight/2, right-left+44, scoreLineHeight, 10, ui.Faint)
		}
		if latest != nil && score.Is(*latest) {
			c.Label("►", left-12, y, 16, scene.Bold, scene.Left, ui.Gold)
		}
		c.Label(text.Shorten(number.Format(score.Points), 11), left+180, y, 24, scene.Bold, scene.Right, ui.Gold)
		c.Label(ui.Fit(score.Summary, 480, 18), left+210, y, 20, scene.Regular, scene.Left, ui.Cream)
		c.Label(score.At.Local().Format("2 Jan 2006"), right, y, 20, scene.Regular, scene.Right, ui.Muted)
	}
}
