package app

import (
	"fmt"
	"maps"
	"slices"

	"windfall/host/internal/notice"
	"windfall/host/internal/profile"
	"windfall/host/internal/rules"
	"windfall/host/internal/ui"
)

// scoresPage lists the score tables of a mode, and shows one of them. page_scores_body.go draws both.
type scoresPage struct {
	app     *App
	byTable map[profile.Table]profile.Scores
	// modes are those of the rules in force, and any others that have a score.
	modes []rules.Mode
	// latest is the score of the run that has just ended, or nil.
	latest *profile.Score

	// tables belong to the mode on show. There is always at least one.
	tables []namedTable
	// table marks the table on show, and score marks the score that Watch plays.
	table, score scrollingMark
}

// openScores shows a table, and marks the score of the latest run if there is one.
func openScores(a *App, table profile.Table, latest *profile.Score) {
	p := &scoresPage{app: a, byTable: a.games.scores().ByTable(), latest: latest}
	p.listModes(table.Mode)
	p.showMode(table.Mode)
	p.showTable(slices.IndexFunc(p.tables, func(t namedTable) bool { return t.Table == table }))
	if latest != nil {
		p.score.moveTo(slices.IndexFunc(p.shown().scores, latest.Is))
	}
	menu := openPage(a, p.page)
	if len(p.tables) > 1 {
		// The other tables are then a single press away.
		menu.cursor.Row = 1
	}
}

// listModes includes the modes that the rules no longer declare, since scores outlast a mode.
func (p *scoresPage) listModes(opened string) {
	names := map[string]bool{opened: true}
	for table := range p.byTable {
		names[table.Mode] = true
	}
	p.modes = slices.Clone(p.app.session.Declared().Modes)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if indexOfMode(p.modes, name) < 0 {
			p.modes = append(p.modes, rules.Mode{Name: name, Title: name})
		}
	}
}

func (p *scoresPage) showMode(mode string) {
	a := p.app
	lister := tableLister{current: a.runs.scoreTable(mode), mods: a.session.Run().Program().Mods(), today: a.runs.today()}
	lister.declared = a.session.Declared()
	p.tables = lister.list(p.byTable)
	// A mode that is gone will get no new score, so it needs no empty table.
	if _, err := a.session.Declared().FindMode(mode); err != nil && len(p.tables) > 1 && p.tables[0].scores == nil {
		p.tables = p.tables[1:]
	}
	p.table = scrollingMark{count: len(p.tables), inView: tablesInView}
	p.showTable(0)
}

func (p *scoresPage) showTable(index int) {
	p.table.moveTo(index)
	p.score = scrollingMark{count: len(p.shown().scores), inView: profile.TableSize}
}

func (p *scoresPage) shown() namedTable { return p.tables[p.table.index] }

func (p *scoresPage) page() ui.Page {
	return ui.Page{
		Title: "Scores", Width: scoresWidth, Back: p.app.screens.pop, Note: "The best ten of each table",
		Body: p.drawBody, BodyHeight: scoresBodyHeight, PointAtBody: p.pointAtBody,
		Rows: []ui.Row{
			modeRow(p.modes, p.shown().Mode, p.showMode),
			p.tableRow(),
			p.watchRow(),
			ui.Button("Back", p.app.screens.pop),
		},
	}
}

func (p *scoresPage) tableRow() ui.Row {
	place := fmt.Sprintf("%d of %d", p.table.index+1, len(p.tables))
	row := ui.Choice("Table", place, p.table.index, len(p.tables), p.showTable)
	return row.WithNote("Each set of rules and options has its own table. Rewound, slowed or edited runs are practice")
}

func (p *scoresPage) watchRow() ui.Row {
	if p.score.count == 0 {
		return ui.Row{Label: "Watch", Value: "No scores yet"}
	}
	row := ui.Choice("Watch", fmt.Sprint("Number ", p.score.index+1), p.score.index, p.score.count, p.score.moveTo)
	row.Press = p.watchMarked
	return row.WithNote("Choose this to watch the marked run, or click a score. You can race it from there")
}

func (p *scoresPage) watchMarked() {
	if path := p.app.profile.ReplayOf(p.shown().scores[p.score.index]); path != "" {
		openReplay(p.app, path)
	} else {
		p.app.notices.Add(notice.News, "That score has no replay")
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
