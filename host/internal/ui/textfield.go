package ui

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
)

// MaxTextLength is how many characters a text field holds.
const MaxTextLength = 1000

// TextField is one line that the player types or pastes into.
type TextField struct {
	// Clipboard returns the text to paste.
	Clipboard func() string
	// Placeholder shows while the field is empty.
	Placeholder string
	// KeepsLineBreaks is for code, in which a comment ends at one. Otherwise a line break that is pasted becomes a space.
	KeepsLineBreaks bool

	chars []rune
	// caret is how many characters stand before the caret.
	caret int
	// wasTooLong is set from a refused insertion until the next edit.
	wasTooLong bool
}

// Text returns what the field holds.
func (f *TextField) Text() string { return string(f.chars) }

// SetText replaces what the field holds, and puts the caret at the end.
func (f *TextField) SetText(words string) {
	f.remove(0, len(f.chars))
	f.Insert(words)
}

// BeforeCaret returns the text up to the caret.
func (f *TextField) BeforeCaret() string { return string(f.chars[:f.caret]) }

// Handle applies a gesture, and reports whether it was meant for the field.
// That includes the press of any key that types, which may also be bound to a control.
func (f *TextField) Handle(g Gesture) bool {
	switch {
	case g.Action == Type:
		f.Insert(string(g.Char))
	case g.CtrlKey == 'V', g.Shift && g.Key == input.KeyInsert:
		f.Insert(f.Clipboard())
	case g.CtrlKey == input.KeyBackspace:
		f.remove(f.startOfWord(), f.caret)
	case g.Key == input.KeyBackspace:
		f.remove(max(f.caret-1, 0), f.caret)
	case g.Key == input.KeyDelete:
		f.remove(f.caret, min(f.caret+1, len(f.chars)))
	case g.Key == input.KeyLeft:
		f.caret = max(f.caret-1, 0)
	case g.Key == input.KeyRight:
		f.caret = min(f.caret+1, len(f.chars))
	case g.Key == input.KeyHome:
		f.caret = 0
	case g.Key == input.KeyEnd:
		f.caret = len(f.chars)
	default:
		return g.Key.IsModifier() || (g.Key.Types() && g.CtrlKey == 0)
	}
	return true
}

// Insert adds words at the caret, unless the line would be too long.
func (f *TextField) Insert(words string) {
	// A line that is copied from an editor ends in a line break, and macOS may keep an accent apart from its letter.
	words = norm.NFC.String(strings.TrimRight(words, "\r\n"))
	chars := []rune(strings.Map(f.spaceForControl, strings.ReplaceAll(words, "\r\n", "\n")))
	f.wasTooLong = len(f.chars)+len(chars) > MaxTextLength
	if f.wasTooLong {
		return
	}
	f.chars = slices.Insert(f.chars, f.caret, chars...)
	f.caret += len(chars)
}

func (f *TextField) spaceForControl(char rune) rune {
	if unicode.IsControl(char) && !(char == '\n' && f.KeepsLineBreaks) {
		return ' '
	}
	return char
}

func (f *TextField) remove(from, to int) {
	f.chars = slices.Delete(f.chars, from, to)
	f.caret = from
	f.wasTooLong = false
}

// startOfWord returns where the word before the caret begins.
func (f *TextField) startOfWord() int {
	start := f.caret
	for start > 0 && f.chars[start-1] == ' ' {
		start--
	}
	for start > 0 && f.chars[start-1] != ' ' {
		start--
	}
	return start
}

// Problem says why the last text was not taken, or is empty.
func (f *TextField) Problem() string {
	if !f.wasTooLong {
		return ""
	}
	return fmt.Sprintf("That is too long: the line holds %d characters", MaxTextLength)
}

// Draw adds the field, scrolled so that the caret shows.
func (f *TextField) Draw(c *Canvas, area Rect) {
	const padding = 18
	c.Box(area.Left, area.Top, area.Width, area.Height, 14, Backdrop)
	area.Left += padding
	area.Width -= 2 * padding
	f.drawText(c, area, Style{Size: 26, Font: scene.Regular, Align: scene.Left, Ink: Cream}, true)
}

func (f *TextField) drawText(c *Canvas, area Rect, style Style, showsCaret bool) {
	y := area.Top + area.Height/2
	chars := []rune(strings.ReplaceAll(f.Text(), "\n", "¶"))
	first := f.caret
	for first > 0 && c.Width(string(chars[first-1:f.caret])+"…", style) <= area.Width {
		first--
	}
	c.LabelWithin(area.Width, string(chars[first:]), area.Left, y, style)
	if showsCaret {
		height := style.Size * 1.15
		c.Box(area.Left+c.Width(string(chars[first:f.caret]), style), y-height/2, 2, height, 1, Gold)
	}
	if len(chars) == 0 {
		const indent = 8
		style.Ink = Muted.WithAlpha(0xA0)
		c.LabelWithin(area.Width-indent, f.Placeholder, area.Left+indent, y, style)
	}
}
