package app

import (
	"fmt"
	"strconv"

	"windfall/host/internal/profile"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/number"
)

// The body of the scores page has the list of tables on the left, and the table on show on the right.
const (
	scoresWidth = 1200

	tablesLeft      = ui.MiddleX - scoresWidth/2 + 18
	tablesWidth     = 380
	tablesInView    = 6
	tableLineHeight = 59

	scoresLeft      = tablesLeft + tablesWidth + 32
	scoresRight     = ui.MiddleX + scoresWidth/2 - 18
	tableNameHeight = 54
	scoreLineHeight = 30

	scoresBodyHeight = tableNameHeight + profile.TableSize*scoreLineHeight + 12
)

// scrollingMark is the marked one of count lines, of which only some are in view.
type scrollingMark struct {
	count, inView int
	index         int
	// first is the top line in view.
	first int
}

// moveTo stops at the first and the last line.
func (m *scrollingMark) moveTo(index int) {
	m.index = max(min(index, m.count-1), 0)
	m.first = ui.ScrollTo(m.first, m.index, m.inView, m.count)
}

// target returns the line that a gesture is for, when the pointer is so many lines down. The wheel goes on from the mark.
func (m *scrollingMark) target(action ui.Action, linesDown float32) (index int, found bool) {
	switch {
	case action == ui.ScrollUp:
		index = m.index - 1
	case action == ui.ScrollDown:
		index = m.index + 1
	case linesDown < 0 || int(linesDown) >= m.inView:
		return 0, false
	default:
		index = m.first + int(linesDown)
	}
	return index, index >= 0 && index < m.count
}

func (m *scrollingMark) drawScrollbar(c *ui.Canvas, left, top, lineHeight float32) {
	c.Scrollbar(left, top, lineHeight*float32(m.inView), m.first, m.inView, m.count)
}

func (p *scoresPage) pointAtBody(g ui.Gesture, down float32) ui.Response {
	if g.X < scoresLeft {
		return p.pointAtTable(g.Action, down)
	}
	return p.pointAtScore(g.Action, down-tableNameHeight)
}

// pointAtTable waits for a click, or the table would change as the pointer crosses the list on its way to a score.
func (p *scoresPage) pointAtTable(action ui.Action, down float32) ui.Response {
	index, found := p.table.target(action, down/tableLineHeight)
	if !found || action == ui.Point || action == ui.Drag {
		return ui.Ignored
	}
	p.showTable(index)
	return ui.Moved
}

func (p *scoresPage) pointAtScore(action ui.Action, down float32) ui.Response {
	index, found := p.score.target(action, down/scoreLineHeight)
	if !found || (index == p.score.index && action != ui.Click) {
		return ui.Ignored
	}
	p.score.moveTo(index)
	if action != ui.Click {
		return ui.Moved
	}
	p.watchMarked()
	return ui.Chose
}

func (p *scoresPage) drawBody(c *ui.Canvas, top float32) {
	p.drawTables(c, top)
	const middle, width = (scoresLeft + scoresRight) / 2, scoresRight - scoresLeft - 20
	c.Headline(width, 19, p.shown().name(), middle, top+tableNameHeight/2-2, ui.Style{Size: 26, Ink: ui.Mint})
	if len(p.shown().scores) > 0 {
		p.drawScores(c, top+tableNameHeight)
		return
	}
	y := top + scoresBodyHeight/2
	c.Label("No scores in this table yet", middle, y-20, ui.Style{Size: 28, Ink: ui.Cream})
	c.Label(earlierTablesHint(len(p.tables)-1), middle, y+20, ui.Style{Size: 22, Font: scene.Regular, Ink: ui.Gold})
}

func earlierTablesHint(count int) string {
	switch count {
	case 0:
		return ""
	case 1:
		return "Your earlier scores are in the other table, on the left"
	}
	return fmt.Sprintf("Your earlier scores are in the %d other tables, on the left", count)
}

func (p *scoresPage) drawTables(c *ui.Canvas, top float32) {
	c.Box(tablesLeft, top, tablesWidth, tablesInView*tableLineHeight, 14, ui.Backdrop)
	for line := range min(tablesInView, len(p.tables)) {
		index := p.table.first + line
		lineTop := top + tableLineHeight*float32(line)
		if index == p.table.index {
			c.Box(tablesLeft, lineTop, tablesWidth, tableLineHeight, 14, ui.Faint)
			c.Outline(tablesLeft, lineTop, tablesWidth, tableLineHeight, 14, 2, ui.Mint)
		}
		drawTableLine(c, p.tables[index], lineTop+tableLineHeight/2)
	}
	p.table.drawScrollbar(c, tablesLeft+tablesWidth+6, top, tableLineHeight)
}

// drawTableLine gives the table's name and its best score.
func drawTableLine(c *ui.Canvas, table namedTable, y float32) {
	const left, right, gap = tablesLeft + 16, tablesLeft + tablesWidth - 16, 12
	titleY := y
	if details := table.details(); details != "" {
		titleY = y - 11
		c.LabelWithin(right-left, details, left, y+13, ui.Style{Size: 17, Font: scene.Regular, Align: scene.Left, Ink: ui.Muted})
	}
	var bestWidth float32
	if len(table.scores) > 0 {
		bestWidth = c.LabelWithin(90, number.Format(table.scores[0].Points), right, titleY, ui.Style{Size: 20, Align: scene.Right, Ink: ui.Gold})
	}
	c.Headline(right-left-bestWidth-gap, 15, table.title, left, titleY, ui.Style{Size: 20, Align: scene.Left, Ink: ui.Cream})
}

func (p *scoresPage) drawScores(c *ui.Canvas, top float32) {
	const left, right = scoresLeft + 20, scoresRight - 20
	scores := p.shown().scores
	for line := range profile.TableSize {
		index := p.score.first + line
		y := top + scoreLineHeight*(float32(line)+0.5)
		c.Label(strconv.Itoa(index+1), left+30, y, ui.Style{Size: 21, Align: scene.Right, Ink: ui.Muted})
		if index >= len(scores) {
			c.Box(left+60, y-1, right-left-60, 2, 1, ui.Faint)
			continue
		}
		score := scores[index]
		if index == p.score.index {
			c.Box(scoresLeft, y-scoreLineHeight/2, scoresRight-scoresLeft, scoreLineHeight, 10, ui.Faint)
		}
		if p.latest != nil && score.Is(*p.latest) {
			c.Label("►", left-14, y, ui.Style{Size: 16, Align: scene.Left, Ink: ui.Gold})
		}
		c.LabelWithin(120, number.Format(score.Points), left+156, y, ui.Style{Size: 23, Align: scene.Right, Ink: ui.Gold})
		c.LabelWithin(410, score.Summary, left+178, y, ui.Style{Size: 19, Font: scene.Regular, Align: scene.Left, Ink: ui.Cream})
		c.Label(score.At.Local().Format(dateLayout), right, y, ui.Style{Size: 19, Font: scene.Regular, Align: scene.Right, Ink: ui.Muted})
	}
	p.score.drawScrollbar(c, scoresRight+6, top, scoreLineHeight)
}
