package typeface

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/unicodedata"

	"windfall/host/internal/scene"
)

// Wrap breaks the lines of a text that are wider than width, where Unicode's annex 14 allows.
// The spaces at a break are dropped, and a soft hyphen there becomes a real one.
func (s *Set) Wrap(family *scene.Family, text string, size, width float64) string {
	w := wrapper{fonts: s, family: family, size: size, width: width}
	for paragraph := range strings.SplitSeq(unifyBreaks(text), "\n") {
		if w.fits(s.Width(family, Compose(paragraph))) {
			w.lines = append(w.lines, paragraph)
		} else {
			w.addParagraph(w.clustersOf(paragraph))
		}
	}
	return strings.Join(w.lines, "\n")
}

type wrapper struct {
	fonts       *Set
	family      *scene.Family
	size, width float64
	segmenter   segmenter.Segmenter
	lines       []string
}

// cluster is what a reader takes for one character, such as a letter with its accents. It is never split.
type cluster struct {
	text  string
	width Length
	// mayStartLine is set if Unicode allows a break before it.
	mayStartLine bool
}

// fits compares the very number that Measure returns, so a text fits its own measured width.
func (w *wrapper) fits(length Length) bool { return length.At(w.size) <= w.width }

func (w *wrapper) clustersOf(paragraph string) []cluster {
	chars := []rune(paragraph)
	w.segmenter.Init(chars)
	mayStartLine := make([]bool, len(chars))
	for pieces := w.segmenter.LineIterator(); pieces.Next(); {
		mayStartLine[pieces.Line().Offset] = true
	}
	clusters := make([]cluster, 0, len(chars))
	for graphemes := w.segmenter.GraphemeIterator(); graphemes.Next(); {
		grapheme := graphemes.Grapheme()
		// The text is cut from the paragraph, so bytes that are not UTF-8 stay as they are.
		end := 0
		for range grapheme.Text {
			_, bytes := utf8.DecodeRuneInString(paragraph[end:])
			end += bytes
		}
		text := paragraph[:end]
		paragraph = paragraph[end:]
		clusters = append(clusters, cluster{text, w.fonts.Width(w.family, Compose(text)), mayStartLine[grapheme.Offset]})
	}
	return clusters
}

func (w *wrapper) addParagraph(clusters []cluster) {
	linesBefore := len(w.lines)
	for len(clusters) > 0 {
		end := w.endOfLine(clusters)
		line := trimSpaces(clusters[:end])
		clusters = clusters[end:]
		// An indent that leaves no room for the first word must not become an empty line.
		isLastChance := len(clusters) == 0 && len(w.lines) == linesBefore
		if len(line) > 0 || isLastChance {
			w.addLine(line, len(clusters) > 0)
		}
	}
}

func (w *wrapper) addLine(line []cluster, isBroken bool) {
	var text strings.Builder
	for i, c := range line {
		if isBroken && i == len(line)-1 && w.hasRoomForHyphen(line) {
			c.text = "-"
		}
		text.WriteString(c.text)
	}
	w.lines = append(w.lines, text.String())
}

// hasRoomForHyphen reports whether a line ends in a soft hyphen that can be shown.
func (w *wrapper) hasRoomForHyphen(line []cluster) bool {
	if !line[len(line)-1].isSoftHyphen() {
		return false
	}
	var width Length
	for _, c := range line {
		width += c.width
	}
	return w.fitsWithHyphen(width)
}

func (w *wrapper) fitsWithHyphen(width Length) bool {
	return w.fits(width + w.fonts.Glyph(w.family, '-').Advance)
}

// endOfLine returns how many clusters go on the next line. That is at least one, even if it is too wide.
func (w *wrapper) endOfLine(clusters []cluster) int {
	width := clusters[0].width
	lastBreak := 0
	for i := 1; i < len(clusters); i++ {
		c := clusters[i]
		if c.mayStartLine && (!clusters[i-1].isSoftHyphen() || w.fitsWithHyphen(width)) {
			lastBreak = i
		}
		width += c.width
		// What has no width stays with a first cluster that is too wide.
		if c.isSpace() || w.fits(width) || width == clusters[0].width {
			continue
		}
		if lastBreak > 0 {
			return lastBreak
		}
		return splitOfLongWord(clusters, i)
	}
	return len(clusters)
}

// splitOfLongWord returns where to split a word of which so many clusters fit.
// If it can, it sends a letter to the next line with the punctuation that would start it.
func splitOfLongWord(clusters []cluster, fitting int) int {
	for end := fitting; end > 0; end-- {
		if !clusters[end].closes() && !clusters[end].isSpace() {
			return end
		}
	}
	return fitting
}

func trimSpaces(line []cluster) []cluster {
	for len(line) > 0 && line[len(line)-1].isSpace() {
		line = line[:len(line)-1]
	}
	return line
}

// isSpace reports whether a cluster is a space that may be dropped at a break.
func (c cluster) isSpace() bool {
	char, bytes := utf8.DecodeRuneInString(c.text)
	isBlank := unicode.IsSpace(char) || char == zeroWidthSpace
	return isBlank && bytes == len(c.text) && !unicode.Is(unicodedata.BreakGL, char)
}

func (c cluster) isSoftHyphen() bool { return c.text == string(softHyphen) }

// closes reports whether a cluster belongs to the one before it, as a full stop, a closing bracket or a small kana does.
func (c cluster) closes() bool {
	char, _ := utf8.DecodeRuneInString(c.text)
	return unicode.In(char, unicodedata.BreakCL, unicodedata.BreakCP, unicodedata.BreakEX,
		unicodedata.BreakIS, unicodedata.BreakNS, unicodedata.BreakCJ)
}
