package vm

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/pattern"
)

// patternLibrary is the part of the string library that matches.
type patternLibrary struct {
	*VM
	cache map[patternSource]*pattern.Pattern
}

type patternSource struct {
	text      string
	mayAnchor bool
}

// maxCached bounds both how many compiled patterns are kept, and their length.
const maxCached = 128

// matcher takes the subject and the pattern from the first two arguments.
func (p *patternLibrary) matcher(mayAnchor bool) *pattern.Matcher {
	subject := p.StringArg(1)
	source := patternSource{p.StringArg(2), mayAnchor}
	if len(source.text) > maxPatternLength {
		p.Abort("a pattern is longer than %d KiB", maxPatternLength>>10)
	}
	p.Spend(2 * len(source.text))
	compiled := p.cache[source]
	if compiled == nil {
		compiled = pattern.Compile(source.text, mayAnchor)
		if p.cache == nil || len(p.cache) == maxCached {
			p.cache = map[patternSource]*pattern.Pattern{}
		}
		if len(source.text) <= maxCached {
			p.cache[source] = compiled
		}
	}
	return compiled.On(subject, p.VM)
}

// startArg returns where in the subject to start, from 0.
func (p *patternLibrary) startArg() int {
	subject := p.StringArg(1)
	return min(max(fromStart(p.intArgOr(3, 1), subject)-1, 0), len(subject))
}

func (p *patternLibrary) luaFind() int {
	subject := p.StringArg(1)
	needle := p.StringArg(2)
	from := p.startArg()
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

func (p *patternLibrary) luaMatch() int {
	m := p.matcher(true)
	if start, end, found := m.Find(p.startArg()); found {
		return p.pushCaptures(m, start, end)
	}
	return p.Push(lua.LNil)
}

func (p *patternLibrary) luaGMatch() int {
	m := p.matcher(false)
	from := 0
	nextMatch := func() int {
		start, end, found := m.Find(from)
		if !found {
			return 0
		}
		from = max(end, start+1)
		return p.pushCaptures(m, start, end)
	}
	// Each call changes the iterator, so a tracked call may use only one that it has made.
	var iterator *lua.LFunction
	iterator = p.function(nextMatch, func(t *tracker) { t.write(iterator, nil) })
	p.tracker.noteMade(iterator)
	return p.Push(iterator)
}

func (p *patternLibrary) luaGSub() int {
	m := p.matcher(true)
	replacement := p.L.Get(3)
	maxCount := p.intArgOr(4, len(m.Subject)+1)
	kind := replacement.Type()
	if kind != lua.LTTable && kind != lua.LTFunction && !lua.LVCanConvToString(replacement) {
		p.failArgument(3, "string/function/table expected")
	}
	if m.Anchored() {
		maxCount = min(maxCount, 1)
	}
	out := stringBuilder{vm: p.VM}
	count := 0
	copied := 0
	for from := 0; count < maxCount; count++ {
		start, end, found := m.Find(from)
		if !found {
			break
		}
		out.add(m.Subject[copied:start])
		p.replace(&out, m, start, end, replacement)
		copied = end
		from = max(end, start+1)
	}
	out.add(m.Subject[copied:])
	return p.Push(out.result(), lua.LNumber(count))
}

func (p *patternLibrary) replace(out *stringBuilder, m *pattern.Matcher, start, end int, replacement lua.LValue) {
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
func (p *patternLibrary) expand(out *stringBuilder, m *pattern.Matcher, start, end int, template string) {
	for {
		before, after, found := strings.Cut(template, "%")
		out.add(before)
		if !found {
			return
		}
		if after == "" {
			after = "\x00" // Lua reads the zero byte that ends its C string.
		}
		c := after[0]
		switch {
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

// capture returns a capture, counted from 0. A pattern with none captures the whole match.
func (p *patternLibrary) capture(m *pattern.Matcher, number, start, end int) lua.LValue {
	if number < len(m.Captures) {
		c := m.Captures[number]
		start, end = c.Start, c.End
		switch c.Kind {
		case pattern.Position:
			return lua.LNumber(start + 1)
		case pattern.Unfinished:
			p.Fail("unfinished capture")
		}
	} else if number > 0 {
		p.Fail("invalid capture index")
	}
	return substringValue(m.Subject[start:end], m.Subject)
}

func (p *patternLibrary) pushCaptures(m *pattern.Matcher, start, end int) int {
	count := max(len(m.Captures), 1)
	for number := range count {
		p.Push(p.capture(m, number, start, end))
	}
	return count
}
