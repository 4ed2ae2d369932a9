package typeface

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"windfall/host/internal/scene"
)

// Compose joins letters and the accents that follow them, as a Mac stores them apart in file names.
// It also makes each kind of line break a "\n". Text goes through it before it is taken a character at a time.
func Compose(text string) string { return norm.NFC.String(unifyBreaks(text)) }

func unifyBreaks(text string) string {
	if !strings.ContainsFunc(text, isOtherBreak) {
		return text
	}
	var unified strings.Builder
	start := 0
	for i, char := range text {
		if !isOtherBreak(char) {
			continue
		}
		unified.WriteString(text[start:i])
		if !strings.HasPrefix(text[i:], "\r\n") {
			unified.WriteByte('\n')
		}
		start = i + len(string(char))
	}
	return unified.String() + text[start:]
}

// isOtherBreak reports whether Unicode has a line end at a character that is not "\n".
func isOtherBreak(char rune) bool {
	switch char {
	case '\r', '\v', '\f', '\u0085', '\u2028', '\u2029':
		return true
	}
	return false
}

// Width returns that of one line of composed text.
func (s *Set) Width(family *scene.Family, line string) Length {
	var width Length
	for _, char := range line {
		width += s.Glyph(family, char).Advance
	}
	return width
}

// Measure returns the width of a text's longest line, and the height of all its lines.
func (s *Set) Measure(family *scene.Family, text string, size float64) (width, height float64) {
	var longest Length
	lines := 0
	for line := range strings.SplitSeq(Compose(text), "\n") {
		longest = max(longest, s.Width(family, line))
		lines++
	}
	return longest.At(size), float64(lines) * size * family.LineHeight
}
