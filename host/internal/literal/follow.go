package literal

import (
	"regexp"
	"slices"
	"strings"
)

// follow finds a literal again in a later version of its source. It tries the surest signs first,
// and gives up rather than guess, since a wrong guess would change some other value.
func follow(old Literal, before, after string) (Literal, bool) {
	earlier, _ := Find(before)
	later, _ := Find(after)
	if offset, isKept := keptOffset(old, before, after); isKept {
		if i := slices.IndexFunc(later, func(l Literal) bool { return l.Offset == offset && l.Text == old.Text }); i >= 0 {
			return later[i], true
		}
	}
	// A path with a number in it may name another value once an entry has been added, and so is a weaker sign than the line.
	pattern := withoutNumbers(old.Path)
	hasPattern := func(l Literal, _ string) bool { return withoutNumbers(l.Path) == pattern }
	oldLine, oldColumn := old.LineIn(before)
	hasLine := func(l Literal, source string) bool {
		if l.Text != old.Text || l.Name != old.Name {
			return false
		}
		line, column := l.LineIn(source)
		return line == oldLine && column == oldColumn
	}
	signs := []func(Literal, string) bool{hasLine, hasPattern}
	if pattern == old.Path {
		slices.Reverse(signs)
	}
	for _, hasSign := range signs {
		were := slices.DeleteFunc(slices.Clone(earlier), func(l Literal) bool { return !hasSign(l, before) })
		are := slices.DeleteFunc(slices.Clone(later), func(l Literal) bool { return !hasSign(l, after) })
		place := slices.IndexFunc(were, func(l Literal) bool { return l.Offset == old.Offset })
		if place >= 0 && len(were) == len(are) && othersAreKept(were, are, place) {
			return are[place], true
		}
	}
	return Literal{}, false
}

// keptOffset returns a literal's new offset, if all of the edit lies on later lines or on earlier ones.
func keptOffset(old Literal, before, after string) (offset int, isKept bool) {
	lineStart := strings.LastIndexByte(before[:old.Offset], '\n') + 1
	restOfLine, _, _ := strings.Cut(before[old.Offset:], "\n")
	lineEnd := old.Offset + len(restOfLine)
	// Up to a line such as "speed = 5,", a new entry reads like the old one that it has pushed down.
	if strings.HasSuffix(after, before[lineStart:]) && strings.HasPrefix(after, before[:lineEnd]) {
		return old.Offset, len(after) == len(before)
	}
	if strings.HasPrefix(after, before[:lineEnd]) {
		return old.Offset, true
	}
	return old.Offset + len(after) - len(before), strings.HasSuffix(after, before[lineStart:])
}

// othersAreKept tells an edit of one entry of a list from entries that have changed places.
func othersAreKept(were, are []Literal, place int) bool {
	if were[place].Text == are[place].Text {
		return true
	}
	for i := range were {
		if i != place && were[i].Text != are[i].Text {
			return false
		}
	}
	return true
}

var numberInPath = regexp.MustCompile(`\[\d+\]| #\d+`)

func withoutNumbers(path string) string { return numberInPath.ReplaceAllString(path, "") }
