package text

import (
	"math/bits"
	"strings"
	"unicode"
)

// Nearest picks a suggestion for a name that is known to be wrong. The functions here judge
// a name that may well be right, so they know the ways in which honest names resemble each other.

const (
	// shortestWord is the shortest that can be told from another by more than a letter, unlike vx and vy.
	shortestWord = 4
	// From longWord on, few real words are one letter apart, and from veryLongWord on, few are two apart.
	longWord, veryLongWord = 6, 9

	axes = "xyzwh"
	// endings make other words, as in items, timer and scored.
	endings = "sdrn" + axes
	// confusable has the rows of a keyboard and some pairs that sound alike. Neighbours in it are typed for each other.
	confusable = "qwertyuiop asdfghjkl zxcvbnm sz sc ck fv iy aeia ou oa"
)

// IsMisspelling reports whether a name is very likely a slip for another.
// It is false for twins such as x1 and x2, vx and vy, item and items, or lines and lives.
func IsMisspelling(name, meant string) bool { return isSlip(name, meant, false) }

// MayBeMisspelling is IsMisspelling for a name that is suspect anyway. It takes any one wrong letter, and so a plural.
func MayBeMisspelling(name, meant string) bool { return isSlip(name, meant, true) }

func isSlip(name, meant string, isSuspect bool) bool {
	if name == meant || areFarApart(name, meant) {
		return false
	}
	typedWords, meantWords := words(name), words(meant)
	typed, right := strings.Join(typedWords, ""), strings.Join(meantWords, "")
	if typed == right {
		return !strings.HasPrefix(name, "_") && !strings.HasPrefix(meant, "_")
	}
	if len(typedWords) != len(meantWords) {
		return editDistance([]rune(typed), []rune(right)) == 1 && isSlipInWord(typed, right, isSuspect)
	}
	differing := 0
	for i := range typedWords {
		if typedWords[i] != meantWords[i] {
			differing++
			typed, right = typedWords[i], meantWords[i]
		}
	}
	return differing == 1 && isSlipInWord(typed, right, isSuspect)
}

// areFarApart is a quick test that rules out most pairs, by their lengths and by the letters that only one has.
func areFarApart(a, b string) bool {
	return max(len(a)-len(b), len(b)-len(a)) > 2 || bits.OnesCount32(lettersOf(a)^lettersOf(b)) > 3
}

// lettersOf gives a letter the same bit in either case.
func lettersOf(name string) (letters uint32) {
	for i := range len(name) {
		letters |= 1 << (name[i] % 32)
	}
	return letters
}

// words splits a name at underscores and at capitals, and gives the parts in lower case.
func words(name string) []string {
	var spaced strings.Builder
	previous := '_'
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte('_')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.Split(spaced.String(), "_")
}

func isSlipInWord(typed, meant string, isSuspect bool) bool {
	before, wrong, right, after := difference(typed, meant)
	length := max(len(typed), len(meant))
	switch {
	case strings.ContainsAny(wrong+right, "0123456789"):
		return false
	case len(wrong) == 2 && len(right) == 2 && wrong[0] == right[1] && wrong[1] == right[0]:
		return length >= shortestWord-1
	case length < shortestWord:
		return false
	case len(wrong) == 1 && len(right) == 1:
		isAtAnEnd := before == "" || after == ""
		if isAtAnEnd && strings.Contains(axes, wrong) && strings.Contains(axes, right) {
			return false
		}
		return isSuspect || before != "" && (length >= longWord && after != "" || areConfusable(wrong, right))
	case len(wrong+right) == 1:
		return isSuspect || isStrayLetter(before, wrong+right, after)
	}
	return length >= veryLongWord && before != "" && after != "" && editDistance([]rune(wrong), []rune(right)) <= 2
}

// difference cuts off what two words have in common at each end.
func difference(a, b string) (before, inA, inB, after string) {
	start := 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	end := 0
	for end < min(len(a), len(b))-start && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return a[:start], a[start : len(a)-end], b[start : len(b)-end], a[len(a)-end:]
}

func areConfusable(a, b string) bool {
	return strings.Contains(confusable, a+b) || strings.Contains(confusable, b+a)
}

// isStrayLetter judges a letter that only one of two words has.
func isStrayLetter(before, letter, after string) bool {
	switch {
	case strings.HasSuffix(before, letter):
		return true
	case after == "":
		return !strings.Contains(endings, letter)
	}
	return before != ""
}
