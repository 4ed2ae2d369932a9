package typeface

import (
	"errors"
	"fmt"
	"sort"
	"unicode"

	"windfall/host/internal/scene"
)

const (
	// maxChars bounds the size of a font's metrics. A font has at most 65,535 glyphs, though characters may share one.
	maxChars = 100_000
	// maxAdvance is in font sizes. It keeps the width of any text within a Length.
	maxAdvance = 64
)

// Metrics returns the width of each character that the font has.
func (f *File) Metrics() (metrics *scene.Metrics, err error) {
	defer survivePanic(&err)
	metrics = &scene.Metrics{UnitsPerEm: f.unitsPerEm()}
	chars := 0
	for char := range charsInUse {
		index := f.glyphIndex(char)
		if index == 0 {
			continue
		}
		chars++
		if chars > maxChars {
			return nil, fmt.Errorf("has more than %d characters", maxChars)
		}
		addChar(metrics, char, min(max(f.advanceOfGlyph(index), 0), maxAdvance*metrics.UnitsPerEm))
	}
	if chars == 0 {
		return nil, errors.New("has no characters of Unicode")
	}
	// Free fonts often state a wrong height, so it is taken from a letter.
	if index := f.glyphIndex('H'); index != 0 {
		outline, err := f.outline(index, f.inFontUnits())
		if err != nil {
			return nil, err
		}
		metrics.CapHeight = min(max(int32(-outline.Bounds().Min.Y), 0), maxGlyphSide*metrics.UnitsPerEm)
	}
	return metrics, nil
}

// charsInUse skips the control characters of ASCII, and the ten planes of Unicode that are empty.
func charsInUse(yield func(rune) bool) {
	for _, span := range [][2]rune{{' ', box - 1}, {0x10000, 0x3FFFF}, {0xE0000, unicode.MaxRune}} {
		for char := span[0]; char <= span[1]; char++ {
			if !yield(char) {
				return
			}
		}
	}
}

func addChar(m *scene.Metrics, char rune, advance int32) {
	if len(m.Ranges) > 0 {
		last := &m.Ranges[len(m.Ranges)-1]
		if last.Last == char-1 && last.Advance == advance {
			last.Last = char
			return
		}
	}
	m.Ranges = append(m.Ranges, scene.CharRange{First: char, Last: char, Advance: advance})
}

func advanceIn(m *scene.Metrics, char rune) (advance Length, found bool) {
	i := sort.Search(len(m.Ranges), func(i int) bool { return m.Ranges[i].Last >= char })
	if i == len(m.Ranges) || m.Ranges[i].First > char {
		return 0, false
	}
	return lengthOf(m.Ranges[i].Advance, m.UnitsPerEm), true
}
