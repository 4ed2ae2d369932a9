// Package pattern matches Lua 5.1's string patterns. gopher-lua's matcher lacks
// %f, and cannot be stopped once it has started.
package pattern

import (
	"slices"
	"strings"
)

const maxCaptures = 32

// Pattern is a compiled pattern. It never changes.
type Pattern struct {
	items    []item
	anchored bool
	// captures says what each one is once the whole pattern has matched.
	captures []CaptureKind
}

// CaptureKind is one of the three things that a "(" can begin.
type CaptureKind uint8

// Text is "(...)", Position is "()", and Unfinished has no ")".
const (
	Text CaptureKind = iota
	Position
	Unfinished
)

type itemKind uint8

const (
	character itemKind = iota
	captureStart
	captureEnd
	backReference
	balanced
	frontier
	endOfSubject
	// malformed is an error only if a match gets that far, as in Lua.
	malformed
)

type item struct {
	kind itemKind
	// repeat is 0, '?', '*', '+' or '-'.
	repeat  byte
	capture uint8
	set     byteSet
	// text is the two delimiters of %b, or what is malformed.
	text string
}

// Compile reads a pattern. In gmatch, a leading ^ is no anchor.
func Compile(source string, mayAnchor bool) *Pattern {
	p := &Pattern{}
	source, _, _ = strings.Cut(source, "\x00")
	if mayAnchor {
		source, p.anchored = strings.CutPrefix(source, "^")
	}
	for source != "" {
		var next item
		next, source = p.cutItem(source)
		p.items = append(p.items, next)
	}
	return p
}

// IsPlain reports whether source has no special character.
func IsPlain(source string) bool {
	source, _, _ = strings.Cut(source, "\x00")
	return !strings.ContainsAny(source, "^$*+?.([%-")
}

// Anchored reports whether the pattern matches only where it is first tried.
func (p *Pattern) Anchored() bool { return p.anchored }

func malformedItem(message string) (item, string) { return item{kind: malformed, text: message}, "" }

func (p *Pattern) cutItem(source string) (next item, rest string) {
	switch {
	case source[0] == '(':
		return p.cutCaptureStart(source[1:])
	case source[0] == ')':
		return p.cutCaptureEnd(source[1:])
	case source == "$":
		return item{kind: endOfSubject}, ""
	case strings.HasPrefix(source, "%b"):
		if len(source) < 4 {
			return malformedItem("unbalanced pattern")
		}
		return item{kind: balanced, text: source[2:4]}, source[4:]
	case strings.HasPrefix(source, "%f"):
		if !strings.HasPrefix(source, "%f[") {
			return malformedItem("missing '[' after '%f' in pattern")
		}
		return cutClass(frontier, source[2:])
	case len(source) > 1 && source[0] == '%' && isDigit(source[1]):
		number := int(source[1]) - '1'
		if number < 0 || number >= len(p.captures) || p.captures[number] == Unfinished {
			return malformedItem("invalid capture index")
		}
		return item{kind: backReference, capture: uint8(number)}, source[2:]
	}
	next, rest = cutClass(character, source)
	if rest != "" && strings.Contains("?*+-", rest[:1]) {
		next.repeat = rest[0]
		rest = rest[1:]
	}
	return next, rest
}

func (p *Pattern) cutCaptureStart(source string) (item, string) {
	if len(p.captures) == maxCaptures {
		return malformedItem("too many captures")
	}
	kind := Unfinished
	rest, empty := strings.CutPrefix(source, ")")
	if empty {
		kind = Position
	}
	p.captures = append(p.captures, kind)
	return item{kind: captureStart, capture: uint8(len(p.captures) - 1)}, rest
}

func (p *Pattern) cutCaptureEnd(rest string) (item, string) {
	for number, kind := range slices.Backward(p.captures) {
		if kind == Unfinished {
			p.captures[number] = Text
			return item{kind: captureEnd, capture: uint8(number)}, rest
		}
	}
	return malformedItem("invalid pattern capture")
}
