package vm

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/pattern"
)

// patterns is the part of the string library that matches.
type patterns struct {
	*VM
	recent map[patternSource]*pattern.Pattern
}

type patternSource struct {
	text      string
	mayAnchor bool
}

// maxRecent bounds both how many compiled patterns are kept, and their length.
const maxRecent = 128

// matcher takes the subject and the pattern from the first two arguments.
func (p *patterns) matcher(mayAnchor bool) *pattern.Matcher {
	subject, source := p.StringArg(1), patternSource{p.StringArg(2), mayAnchor}
	if len(source.text) > maxPatternLength {
		p.Abort("a pattern is longer than %d KiB", maxPatternLength>>10)
	}
	p.Spend(2 * len(source.text))
	compiled := p.recent[source]
	if compiled == nil {
		compiled = pattern.Compile(source.text, mayAnchor)
		if p.recent == nil || len(p.recent) == maxRecent {
			p.recent = map[patternSource]*pattern.Pattern{}
		}
		if len(source.text) <= maxRecent {
			p.recent[source] = compiled
		}
	}
	return compiled.On(subject, p.VM)
}

// startArg returns where in the subject to start, from 0.
func (p *patterns) startArg() int {
	subject := p.StringArg(1)
	return min(max(fromStart(p.intArgOr(3, 1), subject)-1, 0), len(subject))
}

func (p *patterns) luaFind() int {
	subject, needle, from := p.StringArg(1), p.StringArg(2), p.startArg()
	if lua.LVAsBool(p.L.Get(4)) || pattern.IsPlain(needle) {
		offset := strings.Index(subject[from:], needle)
		if offset < 0 {
			p.Spend((len(subject) - from) / 64)
			return p.Push(lua.LNil)
		}
		p.Spend(offset / 64)
		return p.Push(lua.LNumber(from+offset+1), lua.LNumber(from+offset+len(needle)))
	}
	m := p.matcher(true)
	start, end, found := m.Find(from)
	if !found {
		return p.Push(lua.LNil)
	}
	p.Push(lua.LNumber(start+1), lua.LNumber(end))
	if len(m.Captures) == 0 {
		return 2
	}
	return 2 + p.pushCaptures(m, start, end)
}

func (p *patterns) luaMatch() int {
	m := p.matcher(true)
	if start, end, found := m.Find(p.startArg()); found {
		return p.pushCaptures(m, start, end)
	}
	return p.Push(lua.LNil)
}

func (p *patterns) luaGMatch() int {
	m, from := p.matcher(false), 0
	return p.Push(p.function(func() int {
		start, end, found := m.Find(from)
		if !found {
			return 0
		}
		from = max(end, start+1)
		return p.pushCaptures(m, start, end)
	}))
}

func (p *patterns) luaGSub() int {
	m, replacement := p.matcher(true), p.L.Get(3)
	most := p.intArgOr(4, len(m.Subject)+1)
	if kind := replacement.Type(); kind != lua.LTTable && kind != lua.LTFunction && !lua.LVCanConvToString(replacement) {
		p.failArgument(3, "string/function/table expected")
	}
	if m.Anchored() {
		most = min(most, 1)
	}
	out, count, copied := builder{vm: p.VM}, 0, 0
	for from := 0; count < most; count++ {
		start, end, found := m.Find(from)
		if !found {
			break
		}
		out.add(m.Subject[copied:start])
		p.replace(&out, m, start, end, replacement)
		copied, from = end, max(end, start+1)
	}
	out.add(m.Subject[copied:])
	return p.Push(out.result(), lua.LNumber(count))
}

func (p *patterns) replace(out *builder, m *pattern.Matcher, start, end int, replacement lua.LValue) {
	var value lua.LValue
	switch replacement.Type() {
	case lua.LTTable:
		value = p.index(replacement, p.capture(m, 0, start, end))
	case lua.LTFunction:
		p.Push(replacement)
		value = p.callPushed(p.pushCaptures(m, start, end))
	default:
		p.expand(out, m, start, end, Text(replacement))
		return
	}
	switch {
	case lua.LVIsFalse(value):
		out.add(m.Subject[start:end])
	case lua.LVCanConvToString(value):
		out.add(Text(value))
	default:
		p.Fail("invalid replacement value (a %v)", value.Type())
	}
}

// expand adds a template with each of %0 to %9 filled in.
func (p *patterns) expand(out *builder, m *pattern.Matcher, start, end int, template string) {
	for {
		before, after, found := strings.Cut(template, "%")
		if out.add(before); !found {
			return
		}
		if after == "" {
			after = "\x00" // Lua reads on into the end of its C string
		}
		switch c := after[0]; {
		case c == '0':
			out.add(m.Subject[start:end])
		case '1' <= c && c <= '9':
			out.add(Text(p.capture(m, int(c-'1'), start, end)))
		default:
			out.add(after[:1])
		}
		template = after[1:]
	}
}

// capture returns the one numbered from 0. A pattern with none captures the whole match.
func (p *patterns) capture(m *pattern.Matcher, number, start, end int) lua.LValue {
	if number < len(m.Captures) {
		c := m.Captures[number]
		switch start, end = c.Start, c.End; c.Kind {
		case pattern.Position:
			return lua.LNumber(start + 1)
		case pattern.Unfinished:
			p.Fail("unfinished capture")
		}
	} else if number > 0 {
		p.Fail("invalid capture index")
	}
	return part(m.Subject[start:end], m.Subject)
}

func (p *patterns) pushCaptures(m *pattern.Matcher, start, end int) int {
	count := max(len(m.Captures), 1)
	for number := range count {
		p.Push(p.capture(m, number, start, end))
	}
	return count
}
