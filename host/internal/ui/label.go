package ui

import (
	"cmp"
	"strings"

	"windfall/host/internal/scene"
	"windfall/host/internal/text"
	"windfall/host/internal/typeface"
)

// Style is how a label looks.
type Style struct {
	Size  float32
	Font  scene.Font
	Align scene.Align
	Ink   Color
}

// Label adds a line of the host's own words.
func (c *Canvas) Label(words string, x, y float32, style Style) {
	if words == "" {
		return
	}
	item := scene.Label(words, x, y, style.Size, style.Font, style.Align, c.Theme.apply(style.Ink))
	if family := c.Families[style.Font]; family != nil {
		item.Detail = &scene.Detail{Family: family}
	}
	c.Items = append(c.Items, item)
}

// LabelWithin adds any words as one harmless line, cut to a width. It returns the width that they took.
func (c *Canvas) LabelWithin(width float32, words string, x, y float32, style Style) float32 {
	line := c.cut(oneLine(words), width, style)
	c.Label(line, x, y, style)
	return c.Width(line, style)
}

// Headline adds any words as large as fits a width. If one line would have to be
// smaller than minSize, they take two lines of that size, and are cut after those.
func (c *Canvas) Headline(width, minSize float32, words string, x, y float32, style Style) {
	line := oneLine(words)
	if needed := c.Width(line, style); needed > width {
		// Whole sizes keep the glyphs sharp, and leave room for rounding.
		style.Size = float32(int(style.Size * width / needed))
	}
	if style.Size >= minSize {
		c.Label(line, x, y, style)
		return
	}
	style.Size = minSize
	first, rest := c.breakLine(line, width, style)
	halfGap := minSize * 0.6
	c.Label(first, x, y-halfGap, style)
	c.LabelWithin(width, rest, x, y+halfGap, style)
}

// Width returns the width of a line, as it will be drawn.
func (c *Canvas) Width(line string, style Style) float32 {
	return float32(c.fonts.Width(c.family(style), typeface.Compose(line)).At(float64(style.Size)))
}

func (c *Canvas) family(style Style) *scene.Family {
	return cmp.Or(c.Families[style.Font], c.fonts.Plain(style.Font))
}

func oneLine(words string) string {
	line := strings.ReplaceAll(typeface.Compose(text.Printable(words)), "\n", " ")
	return strings.ReplaceAll(line, "\t", " ")
}

// cut returns a line that is no wider than width, with an ellipsis if it lost anything.
func (c *Canvas) cut(line string, width float32, style Style) string {
	if c.bytesWithin(width, line, style) == len(line) {
		return line
	}
	return line[:c.bytesWithin(width-c.Width("…", style), line, style)] + "…"
}

// breakLine splits off as much as fits a width, at a space if there is one.
func (c *Canvas) breakLine(line string, width float32, style Style) (first, rest string) {
	end := c.bytesWithin(width, line, style)
	if space := strings.LastIndexByte(line[:end], ' '); space > 0 {
		return line[:space], line[space+1:]
	}
	return line[:end], line[end:]
}

// bytesWithin returns the length of the longest start of a line that fits a width.
func (c *Canvas) bytesWithin(width float32, line string, style Style) int {
	// Adding up in another order than Width does may come to a little more.
	const roundingError = 0.01
	family := c.family(style)
	for i, char := range line {
		width -= float32(c.fonts.Glyph(family, char).Advance.At(float64(style.Size)))
		if width < -roundingError {
			return i
		}
	}
	return len(line)
}
