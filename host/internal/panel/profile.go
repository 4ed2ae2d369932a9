package panel

import (
	"cmp"
	"fmt"
	"slices"
	"weak"

	"windfall/host/internal/input"
	"windfall/host/internal/rules"
	"windfall/host/internal/session"
	"windfall/host/internal/timeline"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/script"
)

// averagedSteps is how many steps a moving game is counted over. One step's figures would change too fast to read.
const averagedSteps = session.StepsPerSecond / 2

// nameColumn is where a row's name begins, after its two figures.
const nameColumn = 14

// Profile shows where a step's instructions go: in the step on show or, while the game moves, on average.
type Profile struct {
	editor Editor

	// counting has steps of one program, until there are enough.
	counting *rules.Profile
	program  *script.Program
	// counted is the step that the rows are of, or zero if they are an average.
	counted countedStep

	title   string
	problem error
	shown   rules.Breakdown
	rows    []profileRow
	// byTotal sorts the rows by their instructions with calls.
	byTotal       bool
	marked, first int
}

// countedStep tells any two steps apart, even if the history was rewritten.
type countedStep struct {
	// run is weak, so that a closed panel keeps no old run in memory.
	run        weak.Pointer[timeline.Run]
	tick, cuts int
}

// profileRow has a place if it is a function, and none if it is a mod.
type profileRow struct {
	name  string
	place script.Place
	rules.Share
}

// Needs implements Panel.
func (p *Profile) Needs() Needs { return Needs{Side: Right} }

// WantsKeyboard implements Typist. A click does not stop the game, whose figures are being watched.
func (p *Profile) WantsKeyboard(ui.Gesture, ui.Rect) bool { return false }

// MarkedPlace implements Placer.
func (p *Profile) MarkedPlace() (script.Place, bool) {
	if p.marked >= len(p.rows) {
		return script.Place{}, false
	}
	place := p.rows[p.marked].place
	return place, place.File != ""
}

// rowsOfProfile leaves a line for the headings, and one for the marked row's place.
func rowsOfProfile(pane ui.Pane) int { return max(pane.Lines()-2, 1) }

// Handle implements Panel.
func (p *Profile) Handle(g ui.Gesture, area ui.Rect) {
	pane := ui.Pane{Rect: area}
	switch {
	case g.Action == ui.Left, g.Action == ui.Right:
		p.sortBy(g.Action == ui.Right)
	case g.Action == ui.Up:
		p.mark(p.marked-1, pane)
	case g.Action == ui.Down:
		p.mark(p.marked+1, pane)
	case g.Action == ui.Click:
		if line, isOnLine := pane.LineAt(g.Y); isOnLine && line >= 1 && line <= rowsOfProfile(pane) {
			p.mark(p.first+line-1, pane)
		}
	case g.Key == input.KeyEnter, g.Key == input.KeyNumEnter:
		if place, isMarked := p.MarkedPlace(); isMarked {
			p.editor.Open(place)
		}
	default:
		p.first += linesScrolled(g, pane)
	}
}

func (p *Profile) mark(row int, pane ui.Pane) {
	p.marked = max(min(row, len(p.rows)-1), 0)
	p.first = ui.ScrollTo(p.first, p.marked, rowsOfProfile(pane), len(p.rows))
}

func (p *Profile) sortBy(total bool) {
	p.byTotal = total
	p.listRows()
	p.marked, p.first = 0, 0
}

func (p *Profile) figureOf(share rules.Share) float64 {
	if p.byTotal {
		return share.Total
	}
	return share.Own
}

// listRows puts the mods first, if there are any. The mark stays on its function.
func (p *Profile) listRows() {
	marked, _ := p.MarkedPlace()
	var mods, functions []profileRow
	for _, mod := range p.shown.Mods {
		if mod.Name != "" {
			mods = append(mods, profileRow{name: "mod " + mod.Name, Share: mod.Share})
		} else if len(p.shown.Mods) > 1 {
			mods = append(mods, profileRow{name: "the rules", Share: mod.Share})
		}
	}
	for _, function := range p.shown.Functions {
		functions = append(functions, profileRow{function.Name, function.Place, function.Share})
	}
	costliestFirst := func(a, b profileRow) int { return cmp.Compare(p.figureOf(b.Share), p.figureOf(a.Share)) }
	slices.SortStableFunc(mods, costliestFirst)
	slices.SortStableFunc(functions, costliestFirst)
	p.rows = append(mods, functions...)
	if row := slices.IndexFunc(functions, func(row profileRow) bool { return row.place == marked }); row >= 0 && p.marked > 0 {
		p.marked = len(mods) + row
	}
}

func (p *Profile) read(s *session.Session) {
	run := s.Run()
	if run == nil {
		return
	}
	tick := s.Progress().Tick
	if !s.StandsStill() || !run.HasHistory() || tick == 0 {
		p.readAverage(run)
		return
	}
	if step := (countedStep{weak.Make(run), tick, run.History().Cuts}); step != p.counted {
		p.counted = step
		p.counting = nil
		p.shown, p.problem = s.ProfileStep()
		p.title = fmt.Sprintf("Step %d: %.0f instructions", tick, p.shown.Instructions)
		p.listRows()
	}
}

func (p *Profile) readAverage(run *timeline.Run) {
	if p.counting != nil && p.counting.Steps() == averagedSteps {
		p.counted = countedStep{}
		p.shown, p.problem = p.counting.Breakdown(p.program), nil
		p.title = fmt.Sprintf("%.0f instructions a step", p.shown.Instructions)
		p.listRows()
		p.counting = nil
	}
	if p.counting == nil || p.program != run.Program() {
		p.counting = &rules.Profile{}
		p.program = run.Program()
	}
	run.Profile(p.counting, averagedSteps)
}

// Draw implements Panel.
func (p *Profile) Draw(v View) {
	p.editor = v.Editor
	p.read(v.Session)
	c := v.Canvas
	pane := v.pane(cmp.Or(p.title, "Counting instructions"))
	shown := rowsOfProfile(pane)
	p.first = max(min(p.first, len(p.rows)-shown), 0)
	pane.DrawAround(c, shown+1, p.first, len(p.rows)+1)
	if p.problem != nil {
		pane.Write(c, 0, 0, p.problem.Error(), ui.Alarm)
		return
	}
	p.drawHeading(c, pane, 3, "own", false)
	p.drawHeading(c, pane, 8, "total", true)
	for i, row := range p.rows[p.first:min(p.first+shown, len(p.rows))] {
		p.drawRow(v, pane, i+1, row)
		if p.first+i == p.marked {
			pane.Mark(c, i+1)
		}
	}
	if place, isMarked := p.MarkedPlace(); isMarked && pane.Lines() > 2 {
		words := keepEnd(place.String(), pane.Columns(c))
		pane.Write(c, shown+1, 0, words, ui.Mint)
		pane.Link(c, shown+1, 0, words, ui.Mint, linkTo(v.Editor, place))
	}
}

func (p *Profile) drawHeading(c *ui.Canvas, pane ui.Pane, column int, words string, total bool) {
	if total == p.byTotal {
		pane.Write(c, 0, column, words, ui.Gold)
		return
	}
	pane.Write(c, 0, column, words, ui.Muted)
	pane.Link(c, 0, column, words, ui.Muted, wholeLink(func() { p.sortBy(total) }))
}

func (p *Profile) drawRow(v View, pane ui.Pane, line int, row profileRow) {
	c := v.Canvas
	area := pane.LineArea(line)
	share := float32(p.figureOf(row.Share) / p.shown.Instructions)
	c.Box(area.Left+6, area.Top+2, (area.Width-18)*share, area.Height-4, 3, ui.Gold.WithAlpha(0x38))
	pane.Write(c, line, 0, fmt.Sprintf("%6s %6s", inSixColumns(row.Own), inSixColumns(row.Total)), ui.Muted)
	if row.place.File == "" {
		pane.Write(c, line, nameColumn, row.name, ui.Gold)
		return
	}
	pane.Write(c, line, nameColumn, row.name, ui.Cream)
	pane.Link(c, line, nameColumn, row.name, ui.Cream, linkTo(v.Editor, row.place))
}

func inSixColumns(instructions float64) string {
	if instructions >= 999_999 {
		return fmt.Sprintf("%.1fM", instructions/1e6)
	}
	return fmt.Sprintf("%.0f", instructions)
}
