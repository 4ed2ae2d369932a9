package ui

// Link is a part of a line that does something when it is clicked.
type Link struct {
	// From and To are offsets in the line.
	From, To int
	Follow   func()
}

// LinkFinder returns the link in a line, if it has one.
type LinkFinder func(line string) (Link, bool)

// link is where a Link was drawn.
type link struct {
	area   Rect
	follow func()
}

// Link underlines the link, if there is one, in a line that was drawn from left and cut to a width. Find may be nil.
func (c *Canvas) Link(find LinkFinder, line string, left, y, width float32, style Style) {
	if find == nil {
		return
	}
	found, hasLink := find(line)
	if !hasLink {
		return
	}
	from := c.Width(oneLine(line[:found.From]), style)
	to := min(c.Width(oneLine(line[:found.To]), style), width)
	if to <= from {
		return
	}
	halfHeight := style.Size * 0.6
	c.Box(left+from, y+halfHeight-1.5, to-from, 1.5, 0, style.Ink.WithAlpha(0xB0))
	c.Clickable(Rect{left + from, y - halfHeight, to - from, 2 * halfHeight}, found.Follow)
}

// Clickable makes an area into a link. It draws nothing.
func (c *Canvas) Clickable(area Rect, follow func()) { c.links = append(c.links, link{area, follow}) }

// LinkAt returns what follows the link at a point, or nil.
func (c *Canvas) LinkAt(x, y float32) (follow func()) {
	for _, link := range c.links {
		if link.area.Contains(x, y) {
			follow = link.follow
		}
	}
	return follow
}
