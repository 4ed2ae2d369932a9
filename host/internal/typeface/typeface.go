// Package typeface reads fonts, measures and wraps text in them, and rasterises their glyphs.
// Measuring and drawing use the same figures, so text that was fitted to a width does fit.
//
// Scripts see those figures, so old replays depend on them. TestWhatReplaysDependOn holds them still.
package typeface

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"

	"windfall/host/internal/scene"
)

// Length is a width in whole numbers, which add up the same on every machine.
type Length int64

// Em is one font size. The units per em of almost any font divide it, so nothing is rounded.
const Em Length = 16384 * 125 * 9 * 7 * 11 * 13

// At returns the length at a font size.
func (l Length) At(size float64) float64 { return float64(l) * size / float64(Em) }

const (
	// box is in no font, so it is drawn as a font's sign for a missing character.
	box            = '\uFFFF'
	noBreakSpace   = '\u00A0'
	softHyphen     = '\u00AD'
	zeroWidthSpace = '\u200B'
	// bindingWidth is about that of the word Space. The real name of a key is the player's setting, which no script may learn.
	bindingWidth = 3 * Em
	// usualCapHeight is in font sizes.
	usualCapHeight = 0.72
)

// Set parses each bundled font when it is first needed. The zero value is ready to use.
type Set struct {
	files [scene.Fonts]*File
	// advances has the characters that each font was found to have.
	advances [scene.Fonts]map[rune]Length
	plain    scene.Families
}

// Bundled returns a bundled font.
func (s *Set) Bundled(which scene.Font) *File {
	if s.files[which] == nil {
		contents := [scene.Fonts][]byte{scene.Bold: gobold.TTF, scene.Regular: goregular.TTF, scene.Mono: gomono.TTF}
		parsed, err := sfnt.Parse(contents[which])
		if err != nil {
			panic(err) // The bundled fonts are known to be sound.
		}
		s.files[which] = &File{font: parsed}
		s.advances[which] = map[rune]Length{}
	}
	return s.files[which]
}

// Plain returns the family that has only one bundled font.
func (s *Set) Plain(which scene.Font) *scene.Family {
	if s.plain[which] == nil {
		s.plain[which] = &scene.Family{Members: []scene.Member{{Bundled: which}}, LineHeight: scene.LineHeight}
	}
	return s.plain[which]
}

// FamilyOf returns the fonts of a text item.
func (s *Set) FamilyOf(item *scene.Item) *scene.Family {
	if item.Detail != nil && item.Detail.Family != nil {
		return item.Detail.Family
	}
	return s.Plain(item.Font)
}

// Glyph is how a family shows a character.
type Glyph struct {
	// Char is the character to draw. There is nothing to see unless it is above the space.
	Char    rune
	From    *scene.Member
	Advance Length
}

// Glyph returns how a family shows a character of composed text. It gives a box only if nothing else can stand for that.
func (s *Set) Glyph(family *scene.Family, char rune) Glyph {
	switch {
	case char == '\t':
		return Glyph{Advance: 2 * s.Glyph(family, ' ').Advance}
	case char < noBreakSpace:
		// Most text is ASCII, which needs none of the tests below.
	case char == noBreakSpace:
		return s.Glyph(family, ' ')
	case scene.IsStandIn(char):
		return Glyph{Advance: bindingWidth}
	case unicode.In(char, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
		return Glyph{}
	}
	if glyph, found := s.find(family, char); found {
		return glyph
	}
	switch {
	case unicode.IsMark(char):
		return Glyph{}
	case unicode.Is(unicode.Zs, char):
		return s.Glyph(family, ' ')
	case unicode.IsLetter(char):
		// A letter whose accents the fonts lack is still readable without them.
		bare, _ := utf8.DecodeRuneInString(norm.NFD.String(string(char)))
		if glyph, found := s.find(family, bare); found {
			return glyph
		}
	}
	from := FirstBundled(family)
	file := s.Bundled(from.Bundled)
	return Glyph{box, from, lengthOf(file.advanceOfGlyph(0), file.unitsPerEm())}
}

func (s *Set) find(family *scene.Family, char rune) (glyph Glyph, found bool) {
	for i := range family.Members {
		member := &family.Members[i]
		var advance Length
		if member.Metrics != nil {
			advance, found = advanceIn(member.Metrics, char)
		} else {
			advance, found = s.bundledAdvance(member.Bundled, char)
		}
		if found {
			return Glyph{char, member, advance}, true
		}
	}
	return Glyph{}, false
}

func (s *Set) bundledAdvance(which scene.Font, char rune) (advance Length, found bool) {
	if advance, found = s.advances[which][char]; found {
		return advance, true
	}
	file := s.Bundled(which)
	index := file.glyphIndex(char)
	if index == 0 {
		return 0, false
	}
	advance = lengthOf(file.advanceOfGlyph(index), file.unitsPerEm())
	s.advances[which][char] = advance
	return advance, true
}

func lengthOf(units, unitsPerEm int32) Length { return Length(units) * Em / Length(unitsPerEm) }

// FirstBundled returns the member that stands in where the others fail.
func FirstBundled(family *scene.Family) *scene.Member {
	for i := range family.Members {
		if family.Members[i].Metrics == nil {
			return &family.Members[i]
		}
	}
	panic("a family has no bundled font")
}

// CapHeight returns the height of a family's capitals, in font sizes. Text is centred on those.
func CapHeight(family *scene.Family) float32 {
	first := family.Members[0].Metrics
	if first == nil || first.CapHeight == 0 {
		return usualCapHeight
	}
	return float32(first.CapHeight) / float32(first.UnitsPerEm)
}
