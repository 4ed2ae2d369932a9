package ui

import "windfall/host/internal/scene"

const listLineHeight = 40

// ListEntry is a line of a list, with a detail at its right end.
type ListEntry struct {
	Label, Detail string
	// Disabled entries can be marked, but not chosen.
	Disabled bool
}

// List is entries to choose one from. It scrolls within its area.
type List struct {
	Area    Rect
	entries []ListEntry
	marked  int
	// first is the top entry in view.
	first int
}

// SetEntries replaces the entries, and marks the first.
func (l *List) SetEntries(entries []ListEntry) {
	*l = List{Area: l.Area, entries: entries}
}

// Marked returns the index of the marked entry.
func (l *List) Marked() int { return l.marked }

func (l *List) shown() int { return min(int(l.Area.Height/listLineHeight), len(l.entries)) }

// Bottom returns where the last entry in view ends.
func (l *List) Bottom() float32 { return l.Area.Top + listLineHeight*float32(l.shown()) }

// Handle applies a gesture, and returns the entry that it chose, if any.
func (l *List) Handle(g Gesture) (index int, chosen bool) {
	count := len(l.entries)
	if count == 0 {
		return 0, false
	}
	switch g.Action {
	case Up:
		l.marked = (l.marked + count - 1) % count
	case Down:
		l.marked = (l.marked + 1) % count
	case ScrollUp:
		l.marked = max(l.first-1, 0)
	case ScrollDown:
		l.marked = min(l.first+l.shown(), count-1)
	case Point, Click:
		if !l.Area.Contains(g.X, g.Y) || g.Y >= l.Bottom() {
			return 0, false
		}
		l.marked = l.first + int((g.Y-l.Area.Top)/listLineHeight)
	}
	l.first = ScrollTo(l.first, l.marked, l.shown(), count)
	return l.marked, (g.Action == Confirm || g.Action == Click) && !l.entries[l.marked].Disabled
}

// Draw adds the entries that are in view.
func (l *List) Draw(c *Canvas) {
	for i := range l.shown() {
		l.drawEntry(c, l.first+i, l.Area.Top+listLineHeight*(float32(i)+0.5))
	}
	c.Scrollbar(l.Area.Right()+6, l.Area.Top, l.Bottom()-l.Area.Top, l.first, l.shown(), len(l.entries))
}

func (l *List) drawEntry(c *Canvas, index int, y float32) {
	const padding = 18
	entry := l.entries[index]
	ink, detailInk, fill := Cream, Gold, Gold
	if entry.Disabled {
		ink, detailInk, fill = Muted.WithAlpha(0x80), Muted.WithAlpha(0x80), Faint
	} else if index == l.marked {
		ink, detailInk = Ink, Ink
	}
	if index == l.marked {
		c.Box(l.Area.Left, y-listLineHeight/2+1, l.Area.Width, listLineHeight-2, 12, fill)
	}
	room := l.Area.Width - 2*padding
	room -= c.LabelWithin(room, entry.Label, l.Area.Left+padding, y, Style{23, scene.Bold, scene.Left, ink})
	c.LabelWithin(room-padding, entry.Detail, l.Area.Right()-padding, y, Style{19, scene.Regular, scene.Right, detailInk})
}
