package vm

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/compile"
)

// A value does not know which line made it. So to give a line to a mistake in
// one, these search the source.

// searchOrder has the mods first, where a new mistake is most likely.
func (p *Program) searchOrder() []*chunk {
	return slices.SortedFunc(maps.Values(p.chunks), func(a, b *chunk) int {
		return cmp.Or(cmp.Compare(slices.Index(p.mods, b.mod), slices.Index(p.mods, a.mod)), cmp.Compare(a.path, b.path))
	})
}

// lines yields the words of each line that has any.
func (c *chunk) lines() iter.Seq[[]compile.Word] {
	return func(yield func([]compile.Word) bool) {
		if c.code == nil {
			return
		}
		for words := compile.Words(c.source); len(words) > 0; {
			end := 1
			for end < len(words) && words[end].Line == words[0].Line {
				end++
			}
			if !yield(words[:end]) {
				return
			}
			words = words[end:]
		}
	}
}

func isToken(word compile.Word, token string) bool { return word.Text == token && !word.IsString }

func indexOfWord(line []compile.Word, text string) int {
	return slices.IndexFunc(line, func(word compile.Word) bool { return word.Text == text })
}

// FaultAbout returns a fault at the line that most likely brought in a name:
// one in a mod, that assigns or quotes it, near words of the context.
func (p *Program) FaultAbout(name, context, message string) *Fault {
	hints := strings.FieldsFunc(context, func(r rune) bool { return !isIdentifier("_" + string(r)) })
	best, place := -1, Place{}
	for _, c := range p.searchOrder() {
		for line := range c.lines() {
			if at := indexOfWord(line, name); at >= 0 {
				if score := likelihood(line, at, hints, c.mod != ""); score > best {
					best, place = score, Place{c.path, line[0].Line}
				}
			}
		}
	}
	return p.faultAt(place.File, place.Line, message)
}

func likelihood(line []compile.Word, at int, hints []string, inMod bool) (score int) {
	if line[at].IsString || at+1 < len(line) && line[at+1].Text == "=" {
		score += 10
	}
	if inMod {
		score += 100
	}
	for _, hint := range hints {
		if indexOfWord(line, hint) >= 0 {
			score++
		}
	}
	return score
}

// declarationOf returns where a local is declared that the function at user can see.
func (p *Program) declarationOf(local string, user Place) Place {
	found := user
	for line := range p.chunks[text.Fold(user.File)].lines() {
		keyword, at := indexOfWord(line, "local"), indexOfWord(line, local)
		if line[0].Line <= user.Line && keyword >= 0 && at > keyword && indexOfWord(line[keyword:at], "=") < 0 {
			found.Line = line[0].Line
		}
	}
	return found
}

// StringsAfter returns the strings that stand alone after some tokens, such as
// "sprite" and "=", with or without a bracket between.
func (p *Program) StringsAfter(tokens ...string) (found []string) {
	for _, c := range p.searchOrder() {
		for line := range c.lines() {
			line = slices.DeleteFunc(slices.Clone(line), func(word compile.Word) bool { return isToken(word, "(") })
			for at := len(tokens); at < len(line); at++ {
				isPart := at+1 < len(line) && !line[at+1].IsString && !slices.Contains([]string{",", ";", "}", "end", ")"}, line[at+1].Text) ||
					at+2 < len(line) && isToken(line[at+2], ":")
				if line[at].IsString && !isPart && slices.EqualFunc(line[at-len(tokens):at], tokens, isToken) {
					found = append(found, line[at].Text)
				}
			}
		}
	}
	return found
}

// FieldRead is a name after a dot.
type FieldRead struct {
	Name string
	at   Place
}

// FieldsRead returns the names that follow a path from a global, such as input.held, and that
// no script gives a value. It passes over a file that has a local in place of the global.
func (p *Program) FieldsRead(path []string) (fields []FieldRead) {
	chain, assigned := strings.Fields(strings.Join(path, " . ")+" ."), map[string]bool{}
	for _, c := range p.searchOrder() {
		before, shadowed := len(fields), false
		for line := range c.lines() {
			is := func(at int, token string) bool { return at >= 0 && at < len(line) && isToken(line[at], token) }
			for at, word := range line {
				shadowed = shadowed || is(at-1, "local") && is(at, path[0])
				if start := at - len(chain); start >= 0 && slices.EqualFunc(line[start:at], chain, isToken) && !is(start-1, ".") {
					fields = append(fields, FieldRead{word.Text, Place{c.path, word.Line}})
					assigned[word.Text] = assigned[word.Text] || is(at+1, "=") || is(start-1, "function")
				}
			}
		}
		if shadowed {
			fields = fields[:before]
		}
	}
	return slices.DeleteFunc(fields, func(field FieldRead) bool { return assigned[field.Name] })
}

// FaultAtField returns a fault where a field is read.
func (p *Program) FaultAtField(field FieldRead, message string) *Fault {
	return p.faultAt(field.at.File, field.at.Line, message)
}

// CompileFaults returns those of all the files, required or not.
func (p *Program) CompileFaults() (faults []*Fault) {
	for _, c := range p.searchOrder() {
		if c.fault != nil {
			faults = append(faults, c.fault)
		}
	}
	return faults
}
