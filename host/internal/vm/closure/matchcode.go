package closure

import (
	"slices"

	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/script"
)

// These bound how much of the source around a function, and in it, is compared.
const (
	maxContextTokens = 40
	maxWords         = 500
)

// codeMatch says which function of an edited program each function of the earlier one has become.
type codeMatch struct {
	newOf map[*compile.Function]*compile.Function
	taken map[*compile.Function]bool
	// uncertain has functions with no match, that may still be there.
	uncertain map[*compile.Function]bool
	// hasEdits is set if any code has changed, other than by a mod going on or off.
	hasEdits bool
}

func matchCode(old, new *script.Program) *codeMatch {
	m := &codeMatch{
		newOf:     map[*compile.Function]*compile.Function{},
		taken:     map[*compile.Function]bool{},
		uncertain: map[*compile.Function]bool{},
	}
	for _, file := range old.FilesNewestFirst() {
		edited := new.FileWithKey(file.Key())
		switch {
		case file.Code == nil || !hasMod(new, file.Mod):
		case edited == nil || edited.Code == nil:
			m.hasEdits = true
		case file.Code.TokenHash == edited.Code.TokenHash:
			for number, function := range file.Code.Functions {
				m.pair(function, edited.Code.Functions[number])
			}
		default:
			m.hasEdits = true
			m.pairWithInner(file.Code.Functions[0], edited.Code.Functions[0])
		}
	}
	m.pairMoved(old, new)
	return m
}

func (m *codeMatch) pair(old, new *compile.Function) {
	m.newOf[old] = new
	m.taken[new] = true
}

func (m *codeMatch) pairWithInner(old, new *compile.Function) {
	m.pair(old, new)
	oldInner, newInner := innerOf(old), innerOf(new)
	p := newPairing(siblingsOf(oldInner), siblingsOf(newInner))
	p.pairUnchanged()
	p.pairCopies()
	p.pairEdited()
	for i, inner := range oldInner {
		if partner := p.newOf[i]; partner != unpaired {
			m.pairWithInner(inner, newInner[partner])
		} else {
			m.uncertain[inner] = p.hasCandidate(i)
		}
	}
}

// pairMoved finds the functions that went unchanged into another function or another file.
func (m *codeMatch) pairMoved(old, new *script.Program) {
	// The functions of a mod that goes off must wait for it, whatever another mod has.
	left := functionsOf(old, func(f *compile.Function, file *script.File) bool { return m.newOf[f] == nil && hasMod(new, file.Mod) })
	if len(left) == 0 {
		return
	}
	arrived := functionsOf(new, func(f *compile.Function, file *script.File) bool { return !m.taken[f] && hasMod(old, file.Mod) })
	p := newPairing(siblingsOf(left), siblingsOf(arrived))
	for _, g := range p.groups(func(s sibling, _ int) groupKey { return groupKey{label: s.label, exact: s.exact} }) {
		if len(g.old) == 1 && len(g.new) == 1 && m.newOf[left[g.old[0]]] == nil && !m.taken[arrived[g.new[0]]] {
			m.pairWithInner(left[g.old[0]], arrived[g.new[0]])
		}
	}
}

// isUncertain also holds for the functions inside one that is.
func (m *codeMatch) isUncertain(f *compile.Function) bool {
	for f.Number != 0 && m.newOf[f] == nil && !m.uncertain[f] {
		f = f.Chunk.Functions[outlineOf(f).Outer]
	}
	return m.newOf[f] == nil && m.uncertain[f]
}

func functionsOf(program *script.Program, isWanted func(*compile.Function, *script.File) bool) (functions []*compile.Function) {
	for _, file := range program.FilesNewestFirst() {
		if file.Code == nil {
			continue
		}
		for _, function := range file.Code.Functions {
			if isWanted(function, file) {
				functions = append(functions, function)
			}
		}
	}
	return functions
}

func outlineOf(f *compile.Function) compile.Outline { return f.Chunk.Outline()[f.Number] }

func innerOf(f *compile.Function) (inner []*compile.Function) {
	for _, number := range outlineOf(f).Inner {
		inner = append(inner, f.Chunk.Functions[number])
	}
	return inner
}

func siblingsOf(functions []*compile.Function) []sibling {
	siblings := make([]sibling, len(functions))
	for i, function := range functions {
		outline := outlineOf(function)
		before := outline.Before[max(len(outline.Before)-maxContextTokens, 0):]
		after := outline.After[:min(len(outline.After), maxContextTokens)]
		siblings[i] = sibling{
			label:   outline.Label,
			isNamed: outline.IsNamed,
			exact:   hashOf(outline.Tokens...),
			context: hashOf(before...).with(after...),
			words:   wordsOf(outline.Tokens),
		}
	}
	return siblings
}

// wordsOf leaves out keywords and symbols, since all functions have those in common.
func wordsOf(tokens []string) (words []string) {
	for _, token := range tokens {
		if len(words) < maxWords && compile.IsNameOrLiteral(token) {
			words = append(words, token)
		}
	}
	slices.Sort(words)
	return words
}
