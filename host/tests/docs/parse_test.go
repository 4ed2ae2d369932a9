package docs

import (
	"regexp"
	"strings"
	"testing"
)

// These functions pick names out of the manual and the type definitions.

// firstGroups returns what the first group of a pattern captures, in each match.
func firstGroups(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// blockAfter returns the paragraph or the table that begins with some words.
func blockAfter(t *testing.T, text, beginning string) string {
	t.Helper()
	_, rest, found := strings.Cut(text, beginning)
	if !found {
		t.Fatalf("nothing begins with %q", beginning)
	}
	block, _, _ := strings.Cut(rest, "\n\n")
	return block
}

// fieldsOf returns the fields of a class or an alias in type definitions.
func fieldsOf(t *testing.T, source, name string) []string {
	if alias := firstGroups(`---@alias `+name+` \{(.*?)\}`, source); alias != nil {
		return firstGroups(`(\w+)\??:`, alias[0])
	}
	return firstGroups(`---@field (\w+)`, blockAfter(t, source, regexp.MustCompile(`---@class `+name+`\b`).FindString(source)))
}
