package pattern

import "strings"

// Host bounds a match and reports its errors. Either method may panic to end the match.
type Host interface {
	// Spend is told of the work as it is done, in steps of a few nanoseconds.
	Spend(steps int)
	// Fail reports a malformed pattern, and does not return.
	Fail(format string, args ...any)
}

// Capture is a part of the subject or, for "()", the position Start.
type Capture struct {
	Kind       CaptureKind
	Start, End int
}

// Matcher tries one pattern on one subject.
type Matcher struct {
	*Pattern
	Subject string
	// Captures are those of the latest match.
	Captures []Capture
	host     Host
}

const noMatch = -1

// On returns a matcher for subject.
func (p *Pattern) On(subject string, host Host) *Matcher {
	m := &Matcher{Pattern: p, Subject: subject, Captures: make([]Capture, len(p.captures)), host: host}
	for i, kind := range p.captures {
		m.Captures[i].Kind = kind
	}
	return m
}

// Find returns the first match that starts at from or later.
func (m *Matcher) Find(from int) (start, end int, found bool) {
	for start = from; start <= len(m.Subject); start++ {
		end = m.match(m.items, start)
		if end != noMatch {
			return start, end, true
		}
		if m.anchored {
			break
		}
	}
	return 0, 0, false
}

// match returns where items end if they match at position at. It recurses once
// for each repeat, so the length of the pattern bounds its depth.
func (m *Matcher) match(items []item, at int) int {
	for ; len(items) > 0 && at != noMatch; items = items[1:] {
		m.host.Spend(1)
		it := &items[0]
		if it.repeat != 0 {
			return m.matchRepeat(it, items[1:], at)
		}
		at = m.matchOnce(it, at)
	}
	return at
}

func (m *Matcher) hasAt(it *item, at int) bool {
	return at < len(m.Subject) && it.set.has(m.Subject[at])
}

// byteAt sees a zero byte before the subject and after it.
func (m *Matcher) byteAt(at int) byte {
	if at < 0 || at >= len(m.Subject) {
		return 0
	}
	return m.Subject[at]
}

func (m *Matcher) matchOnce(it *item, at int) int {
	matched := true
	end := at
	switch it.kind {
	case character:
		matched = m.hasAt(it, at)
		end = at + 1
	case captureStart:
		m.Captures[it.capture].Start = at
	case captureEnd:
		m.Captures[it.capture].End = at
	case backReference:
		c := m.Captures[it.capture]
		matched = c.Kind == Text
		if matched {
			m.host.Spend((c.End - c.Start) / 64)
			matched = strings.HasPrefix(m.Subject[at:], m.Subject[c.Start:c.End])
			end = at + c.End - c.Start
		}
	case balanced:
		return m.matchBalanced(it.text[0], it.text[1], at)
	case frontier:
		matched = !it.set.has(m.byteAt(at-1)) && it.set.has(m.byteAt(at))
	case endOfSubject:
		matched = at == len(m.Subject)
	case malformed:
		m.host.Fail("%s", it.text)
	}
	if !matched {
		return noMatch
	}
	return end
}

func (m *Matcher) matchRepeat(it *item, rest []item, at int) int {
	if it.repeat == '-' {
		for ; ; at++ {
			if end := m.match(rest, at); end != noMatch || !m.hasAt(it, at) {
				return end
			}
		}
	}
	longest := at
	for m.hasAt(it, longest) && (it.repeat != '?' || longest == at) {
		longest++
	}
	m.host.Spend((longest - at) / 4)
	if it.repeat == '+' {
		at++
	}
	for ; longest >= at; longest-- {
		if end := m.match(rest, longest); end != noMatch {
			return end
		}
	}
	return noMatch
}

func (m *Matcher) matchBalanced(opener, closer byte, start int) int {
	if m.byteAt(start) != opener {
		return noMatch
	}
	depth := 1
	at := start + 1
	for ; depth > 0 && at < len(m.Subject); at++ {
		switch m.Subject[at] {
		case closer:
			depth--
		case opener:
			depth++
		}
	}
	m.host.Spend((at - start) / 4)
	if depth > 0 {
		return noMatch
	}
	return at
}
