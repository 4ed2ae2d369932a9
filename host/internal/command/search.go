package command

import (
	"cmp"
	"slices"
	"strings"

	"windfall/host/internal/text"
)

// How well a command matches what was typed, from best to worst.
const (
	startsName = iota
	startsWords
	withinWords
	misspelt
	noMatch
)

// Search returns the commands that match every word of a query, the best first.
// An empty query finds them all.
func (t Table) Search(query string) Table {
	query = strings.Join(strings.Fields(text.Fold(query)), " ")
	found := slices.DeleteFunc(slices.Clone(t), func(c Command) bool { return c.match(query) == noMatch })
	slices.SortStableFunc(found, func(a, b Command) int { return cmp.Compare(a.match(query), b.match(query)) })

	// A guess at a misspelling is only noise beside a real match.
	if len(found) > 0 && found[0].match(query) != misspelt {
		found = slices.DeleteFunc(found, func(c Command) bool { return c.match(query) == misspelt })
	}
	return found
}

func (c Command) match(query string) int {
	if strings.HasPrefix(text.Fold(c.Name), query) {
		return startsName
	}
	words := strings.Fields(text.Fold(c.Name + " " + c.Synonyms))
	worst := startsWords
	for typed := range strings.FieldsSeq(query) {
		worst = max(worst, matchWord(typed, words))
	}
	return worst
}

func matchWord(typed string, words []string) int {
	switch {
	case slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, typed) }):
		return startsWords
	case slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, typed) }):
		return withinWords
	case text.Nearest(typed, words) != "":
		return misspelt
	}
	return noMatch
}
