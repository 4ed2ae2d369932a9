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

// inView returns the cursor on a row that exists, and scrolled to that.
func (p Page) inView(cursor Cursor) Cursor {
	cursor.Row = min(cursor.Row, len(p.Rows)-1)
	cursor.first = ScrollTo(cursor.first, cursor.Row, p.shownRows(), len(p.Rows))
	return cursor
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
		cursor.Row = (cursor.Row + count - 1) % count
		return Moved
	case g.Action == Down:
		cursor.Row = (cursor.Row + 1) % count
		return Moved
	case g.Action == ScrollUp && cursor.first > 0:
		cursor.first--
		cursor.Row--
		return Moved
	case g.Action == ScrollDown && cursor.first < count-p.shownRows():
		cursor.first++
		cursor.Row++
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
	index := cursor.first + int((g.Y-l.rows)/rowHeight)
	if g.Y < l.rows || index >= cursor.first+p.shownRows() {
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
	for i, row := range p.Rows[cursor.first:][:p.shownRows()] {
		row.draw(c, l.row, l.rows+rowHeight*(float32(i)+0.5), cursor.first+i == cursor.Row)
	}
	c.Scrollbar(l.row.right+7, l.rows, rowHeight*float32(p.shownRows()), cursor.first, p.shownRows(), len(p.Rows))
	note := cmp.Or(p.Rows[cursor.Row].Note, p.Note)
	c.LabelWithin(l.row.width(), note, MiddleX, l.note, Style{noteSize, scene.Regular, scene.Center, Muted})
}
