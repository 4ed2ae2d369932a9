package datafile

import (
	"strconv"
	"strings"

	"windfall/host/internal/text"
)

// ParseLua reads a file that only returns a table of literals, as an editor exports one. It runs no Lua,
// so the file may be far larger than a script. A table is a list unless it has named fields.
func ParseLua(content []byte) (any, error) {
	p := luaParser{source: string(content)}
	p.expect("return")
	value := p.value(1)
	p.take(";")
	if p.skipBlanks(); p.offset < len(p.source) {
		p.fail("the end of the file")
	}
	if p.err != nil {
		return nil, p.err
	}
	return value, nil
}

// luaParser keeps its first error, and then stands at the end of the source.
type luaParser struct {
	source         string
	offset, tables int
	err            error
}

func (p *luaParser) stop(err error) {
	if p.err == nil {
		p.err = err
	}
	p.offset = len(p.source)
}

func (p *luaParser) fail(expected string) {
	if p.err == nil {
		p.stop(errorAt(text.LineAt(p.source, p.offset), "this is not a table of plain data: %s should come here", expected))
	}
}

func (p *luaParser) skipBlanks() {
	for p.offset < len(p.source) {
		rest := p.source[p.offset:]
		switch {
		case rest[0] == ' ', rest[0] == '\n', rest[0] == '\t':
			p.offset++
		case strings.HasPrefix(rest, "--"):
			comment, _, _ := strings.Cut(rest, "\n")
			p.offset += len(comment)
		default:
			return
		}
	}
}

func (p *luaParser) take(token string) bool {
	p.skipBlanks()
	found := strings.HasPrefix(p.source[p.offset:], token)
	if found {
		p.offset += len(token)
	}
	return found
}

func (p *luaParser) expect(token string) {
	if !p.take(token) {
		p.fail("'" + token + "'")
	}
}

// word takes a name or a number.
func (p *luaParser) word() string {
	p.skipBlanks()
	start := p.offset
	for p.offset < len(p.source) && isWordByte(p.source[p.offset]) {
		p.offset++
	}
	return p.source[start:p.offset]
}

func isWordByte(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' || c == '.' || c == '-' || c == '+'
}

func (p *luaParser) value(depth int) any {
	switch {
	case p.take("{"):
		return p.table(depth)
	case p.take(`"`):
		return p.quoted('"')
	case p.take("'"):
		return p.quoted('\'')
	}
	return p.valueOfWord(p.word())
}

func (p *luaParser) valueOfWord(word string) any {
	switch word {
	case "nil":
		return nil
	case "true", "false":
		return word == "true"
	}
	n, err := strconv.ParseFloat(word, 64)
	// Go also reads "inf" and "nan", which in Lua are variables.
	if err != nil || strings.ContainsAny(word, "nN") {
		p.offset -= len(word)
		p.fail("a value")
	}
	return n
}

func (p *luaParser) table(depth int) any {
	p.tables++
	if depth > MaxDepth || p.tables > MaxTables {
		p.stop(checkTables(depth, p.tables, text.LineAt(p.source, p.offset)))
	}
	var list []any
	fields := map[string]any{}
	for p.err == nil && !p.take("}") {
		if name, isNamed := p.fieldName(); isNamed {
			fields[name] = p.value(depth + 1)
		} else {
			list = append(list, p.value(depth+1))
		}
		if !p.take(",") && !p.take(";") {
			p.expect("}")
			break
		}
	}
	if len(fields) > 0 {
		return fields
	}
	return list
}

// fieldName takes `name =` or `["name"] =`, if that comes next.
func (p *luaParser) fieldName() (name string, found bool) {
	if p.take("[") {
		p.expect(`"`)
		name = p.quoted('"')
		p.expect("]")
		p.expect("=")
		return name, true
	}
	start := p.offset
	name = p.word()
	if name != "" && p.take("=") {
		return name, true
	}
	p.offset = start
	return "", false
}

// quoted takes the rest of a string.
func (p *luaParser) quoted(quote byte) string {
	var text strings.Builder
	for ; p.offset < len(p.source) && p.source[p.offset] != '\n'; p.offset++ {
		c := p.source[p.offset]
		if c == quote {
			p.offset++
			return text.String()
		}
		if c == '\\' && p.offset+1 < len(p.source) {
			p.offset++
			c = p.source[p.offset]
			if letter := strings.IndexByte("abfnrtv", c); letter >= 0 {
				c = "\a\b\f\n\r\t\v"[letter]
			}
		}
		text.WriteByte(c)
	}
	p.fail("the end of the string")
	return ""
}
