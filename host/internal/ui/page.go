package ui

import (
	"cmp"

	"windfall/host/internal/scene"
)

// Page is a card with a title, a body, rows and a note, of which it needs only
// the rows. It is made afresh whenever it is used, so it never shows a stale value.
type Page struct {
	Title string
	Width float32
	// Lower moves the card down from the middle of the field.
	Lower float32
	// Body draws what is between the title and the rows, in BodyHeight.
	Body       func(c *Canvas, top float32)
	BodyHeight float32
	// PointAtBody, if set, hears of each gesture of the pointer over the body, and how far down it is.
	PointAtBody func(g Gesture, down float32) Response
	Rows        []Row
	// MaxRows, unless it is 0, is how many show at once. More of them scroll.
	MaxRows int
	// FixedRows is how many of the last rows stay in view while the others scroll.
	FixedRows int
	// Note shows unless the marked row has its own.
	Note string
	Back func()
}

// Cursor is the player's place on a page, which lasts while the page is made afresh.
type Cursor struct {
	Row     int
	sliding bool
	// first is the top row in view.
	first int
}

const (
	pagePadding = 18
	titleHeight = 76
	noteHeight  = 40
	noteSize    = 21
)

// layout has the heights at which the parts of a page begin, and where its rows lie across the field.
type layout struct {
	top, body, rows, note, bottom float32
	row                           span
}

func (l layout) bodyRect() Rect { return Rect{l.row.left, l.body, l.row.width(), l.rows - l.body} }

func (p Page) shownRows() int { return min(len(p.Rows), cmp.Or(p.MaxRows, len(p.Rows))) }

// inView returns the cursor on a row that exists, and scrolled so that the row shows.
func (p Page) inView(cursor Cursor) Cursor {
	cursor.Row = min(cursor.Row, len(p.Rows)-1)
	if p.Rows[cursor.Row].isHeading {
		cursor.Row++
	}
	shown, count := p.scrolling()
	cursor.first = min(cursor.first, count-shown)
	if cursor.Row < count {
		if cursor.Row > 0 && p.Rows[cursor.Row-1].isHeading {
			cursor.first = min(cursor.first, cursor.Row-1)
		}
		cursor.first = ScrollTo(cursor.first, cursor.Row, shown, count)
	}
	return cursor
}

// scrolling returns how many of the rows that scroll are in view, and how many there are.
func (p Page) scrolling() (shown, count int) {
	return p.shownRows() - p.FixedRows, len(p.Rows) - p.FixedRows
}

// rowOnLine returns the index of the row that is so many lines down.
func (p Page) rowOnLine(cursor Cursor, line int) int {
	if shown, count := p.scrolling(); line >= shown {
		return count + line - shown
	}
	return cursor.first + line
}

// rowAfter returns the row below (1) or above (-1) another. It goes round, and passes over a heading.
func (p Page) rowAfter(row, direction int) int {
	row = (row + direction + len(p.Rows)) % len(p.Rows)
	if p.Rows[row].isHeading {
		return p.rowAfter(row, direction)
	}
	return row
}

// scroll moves the rows by a line, and the mark with them.
func (p Page) scroll(cursor *Cursor, direction int) {
	cursor.first += direction
	if _, count := p.scrolling(); cursor.Row < count {
		cursor.Row = p.rowAfter(cursor.Row, direction)
	}
}

func (p Page) layOut() (l layout) {
	above := pagePadding + p.BodyHeight
	if p.Title != "" {
		above += titleHeight
	}
	height := above + rowHeight*float32(p.shownRows()) + noteHeight + pagePadding/2
	l.top = middleY + p.Lower - height/2
	l.bottom = l.top + height
	l.rows = l.top + above
	l.body = l.rows - p.BodyHeight
	l.note = l.bottom - pagePadding/2 - noteHeight/2 + 2
	l.row = span{MiddleX - p.Width/2 + pagePadding, MiddleX + p.Width/2 - pagePadding}
	return l
}

// Response is how a page took a gesture.
type Response int

const (
	Ignored Response = iota
	Moved
	Chose
)

// Handle applies a gesture.
func (p Page) Handle(cursor *Cursor, g Gesture) Response {
	count := len(p.Rows)
	*cursor = p.inView(*cursor)
	row := p.Rows[cursor.Row]
	switch l := p.layOut(); {
	case g.Action.UsesPointer() && p.PointAtBody != nil && l.bodyRect().Contains(g.X, g.Y):
		return p.PointAtBody(g, g.Y-l.body)
	case g.Action == Up:
		cursor.Row = p.rowAfter(cursor.Row, -1)
		return Moved
	case g.Action == Down:
		cursor.Row = p.rowAfter(cursor.Row, 1)
		return Moved
	case g.Action == ScrollUp && cursor.first > 0:
		p.scroll(cursor, -1)
		return Moved
	case g.Action == ScrollDown && cursor.first < count-p.shownRows():
		p.scroll(cursor, 1)
		return Moved
	case g.Action == Left && row.Turn != nil:
		row.Turn(-1)
		return Moved
	case g.Action == Right && row.Turn != nil:
		row.Turn(1)
		return Moved
	case g.Action == Confirm && row.Press != nil:
		row.Press()
		return Chose
	case g.Action == Back && p.Back != nil:
		p.Back()
		return Moved
	case g.Action == Drag && cursor.sliding && row.slide != nil:
		row.slide(l.row.track().share(g.X))
	case g.Action == Point, g.Action == Click:
		return p.point(cursor, g)
	}
	return Ignored
}

func (p Page) point(cursor *Cursor, g Gesture) Response {
	l := p.layOut()
	cursor.sliding = false
	if g.X < l.row.left || g.X > l.row.right {
		return Ignored
	}
	line := int((g.Y - l.rows) / rowHeight)
	index := p.rowOnLine(*cursor, line)
	if g.Y < l.rows || line >= p.shownRows() || p.Rows[index].isHeading {
		return Ignored
	}
	if g.Action == Click {
		cursor.Row = index
		cursor.sliding = p.Rows[index].click(l.row, g.X)
		return Chose
	}
	if index == cursor.Row {
		return Ignored
	}
	cursor.Row = index
	return Moved
}

// Draw adds the page to a canvas.
func (p Page) Draw(c *Canvas, cursor Cursor) {
	const titleSize, minTitleSize = 48, 26
	cursor = p.inView(cursor)
	l := p.layOut()
	c.Card(MiddleX-p.Width/2, l.top, p.Width, l.bottom-l.top, 26)
	titleY := l.top + pagePadding + titleHeight/2 - 4
	c.Headline(l.row.width(), minTitleSize, p.Title, MiddleX, titleY, Style{titleSize, scene.Bold, scene.Center, Cream})
	if p.Body != nil {
		p.Body(c, l.body)
	}
	for line := range p.shownRows() {
		index := p.rowOnLine(cursor, line)
		p.Rows[index].draw(c, l.row, l.rows+rowHeight*(float32(line)+0.5), index == cursor.Row)
	}
	shown, count := p.scrolling()
	c.Scrollbar(l.row.right+7, l.rows, rowHeight*float32(shown), cursor.first, shown, count)
	if p.FixedRows > 0 {
		c.Box(l.row.left+rowPadding, l.rows+rowHeight*float32(shown)-1, l.row.width()-2*rowPadding, 2, 1, Faint)
	}
	note := cmp.Or(p.Rows[cursor.Row].Note, p.Note)
	c.LabelWithin(l.row.width(), note, MiddleX, l.note, Style{noteSize, scene.Regular, scene.Center, Muted})
}
