package app

import (
	"fmt"
	"slices"
	"strconv"

	"windfall/host/internal/notice"
	"windfall/host/internal/profile"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/number"
)

const (
	scoresWidth     = 900
	scoreLineHeight = 32
)

// scoresPage shows one score table at a time.
type scoresPage struct {
	app    *App
	scores profile.Scores
	// tables are all that can be shown, and modes the modes of those.
	tables []profile.Table
	modes  []rules.Mode
	// currentRules is the fingerprint of the scripts in force.
	currentRules string
	// latest is the score of the run that has just ended, or nil.
	latest *profile.Score

	shown profile.Table
	// picked is the place of the score that Watch plays.
	picked int
}

// openScores shows a table, and marks the score of the latest run if there is one.
func openScores(a *App, table profile.Table, latest *profile.Score) {
	p := &scoresPage{
		app: a, scores: a.profile.Scores(), latest: latest, shown: table,
		modes:        slices.Clone(a.session.Declared().Modes),
		currentRules: a.session.Run().Program().Fingerprint(),
	}
	p.tables = append(p.scores.Tables(), table)
	// Scores outlast a mode, so its name alone may be all that is left of it.
	for _, table := range p.tables {
		if indexOfMode(p.modes, table.Mode) < 0 {
			p.modes = append(p.modes, rules.Mode{Name: table.Mode, Title: table.Mode})
		}
	}
	if latest != nil {
		p.picked = max(slices.IndexFunc(p.listed(), latest.Is), 0)
	}
	openPage(a, p.page)
}

func (p *scoresPage) listed() profile.Scores { return p.scores.In(p.shown) }

func (p *scoresPage) show(table profile.Table) {
	p.shown = table
	p.picked = 0
}

func (p *scoresPage) page() ui.Page {
	showMode := func(mode string) { p.show(profile.Table{Rules: p.currentRules, Mode: mode}) }
	return ui.Page{
		Title: "Scores", Width: scoresWidth, Back: p.app.screens.pop, Note: "The best ten of each mode",
		Body: p.drawScores, BodyHeight: profile.TableSize*scoreLineHeight + 12, PointAtBody: p.pointAtScore,
		Rows: []ui.Row{
			modeRow(p.modes, p.shown.Mode, showMode),
			p.tableRow(),
			p.watchRow(),
			ui.Button("Back", p.app.screens.pop),
		},
	}
}

// tableRow goes round the tables of the mode on show, beginning with that of the rules in force.
func (p *scoresPage) tableRow() ui.Row {
	tables := []profile.Table{{Rules: p.currentRules, Mode: p.shown.Mode}}
	for _, table := range p.tables {
		if table.Mode == p.shown.Mode && !slices.Contains(tables, table) {
			tables = append(tables, table)
		}
	}
	row := ui.Choice("Table", p.tableName(), slices.Index(tables, p.shown), len(tables), func(i int) { p.show(tables[i]) })
	return row.WithNote("Each set of rules has its own table. Rewound, slowed or edited runs are practice")
}

func (p *scoresPage) tableName() string {
	name := "These rules"
	if p.shown.Rules != p.currentRules {
		name = fmt.Sprintf("Other rules %.6s", p.shown.Rules)
	}
	if p.shown.Practice {
		name += ", practice"
	}
	return name
}

func (p *scoresPage) watchRow() ui.Row {
	count := len(p.listed())
	if count == 0 {
		return ui.Row{Label: "Watch", Value: "No scores yet"}
	}
	row := ui.Choice("Watch", fmt.Sprint("Number ", p.picked+1), p.picked, count, func(i int) { p.picked = i })
	row.Press = p.watchPicked
	return row.WithNote("Choose this to watch the marked run, or click a score")
}

func (p *scoresPage) pointAtScore(down float32, clicked bool) ui.Response {
	index := int(down/scoreLineHeight + 0.1)
	if index >= len(p.listed()) || (index == p.picked && !clicked) {
		return ui.Ignored
	}
	p.picked = index
	if !clicked {
		return ui.Moved
	}
	p.watchPicked()
	return ui.Chose
}

func (p *scoresPage) watchPicked() {
	if path := p.app.profile.ReplayOf(p.listed()[p.picked]); path != "" {
		openReplay(p.app, path)
	} else {
		p.app.notices.Add(notice.News, "That score has no replay")
	}
}

func (p *scoresPage) drawScores(c *ui.Canvas, top float32) {
	const left, right = ui.MiddleX - scoresWidth/2 + 40, ui.MiddleX + scoresWidth/2 - 40
	scores := p.listed()
	for i := range profile.TableSize {
		y := top + scoreLineHeight*(float32(i)+0.4)
		c.Label(strconv.Itoa(i+1), left+36, y, ui.Style{Size: 22, Align: scene.Right, Ink: ui.Muted})
		if i >= len(scores) {
			c.Box(left+110, y-1, right-left-110, 2, 1, ui.Faint)
			continue
		}
		score := scores[i]
		if i == p.picked {
			c.Box(left-22, y-scoreLineHeight/2, right-left+44, scoreLineHeight, 10, ui.Faint)
		}
		if p.latest != nil && score.Is(*p.latest) {
			c.Label("►", left-12, y, ui.Style{Size: 16, Align: scene.Left, Ink: ui.Gold})
		}
		c.LabelWithin(138, number.Format(score.Points), left+180, y, ui.Style{Size: 24, Align: scene.Right, Ink: ui.Gold})
		c.LabelWithin(480, score.Summary, left+210, y, ui.Style{Size: 20, Font: scene.Regular, Align: scene.Left, Ink: ui.Cream})
		c.Label(score.At.Local().Format("2 Jan 2006"), right, y, ui.Style{Size: 20, Font: scene.Regular, Align: scene.Right, Ink: ui.Muted})
	}
}

func indexOfMode(modes []rules.Mode, name string) int {
	return slices.IndexFunc(modes, func(mode rules.Mode) bool { return mode.Name == name })
}

// modeRow needs current to be among the modes.
func modeRow(modes []rules.Mode, current string, choose func(name string)) ui.Row {
	index := indexOfMode(modes, current)
	return ui.Choice("Mode", modes[index].Title, index, len(modes), func(i int) { choose(modes[i].Name) })
}
