package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the known name that name is most likely a slip for, or "" if none is near.
func Nearest(name string, known []string) (nearest string) {
	const longest = 100
	typed := []rune(strings.ToLower(Shorten(name, longest)))
	least := min(len(typed)/3, 3) + 1
	for _, candidate := range slices.Sorted(slices.Values(known)) {
		if distance := slips(typed, []rune(strings.ToLower(Shorten(candidate, longest)))); distance < least {
			nearest, least = candidate, distance
		}
	}
	return nearest
}

// slips is the edit distance, but two neighbours that have changed places count once.
func slips(a, b []rune) int {
	for i := range min(len(a), len(b)) - 1 {
		if a[i] != b[i] {
			if a[i] == b[i+1] && a[i+1] == b[i] {
				return 1 + levenshtein.ComputeDistance(string(a[i+2:]), string(b[i+2:]))
			}
			break
		}
	}
	return levenshtein.ComputeDistance(string(a), string(b))
}

// Suggest returns the end of a sentence about an unknown name: what was
// probably meant, or else all that could have been, if that is short.
func Suggest(name string, known []string) string {
	const longestList = 200
	if nearest := Nearest(name, known); nearest != "" {
		return fmt.Sprintf("; did you mean %.100q?", nearest)
	}
	if list := strings.Join(slices.Sorted(slices.Values(known)), ", "); list != "" && len(list) <= longestList {
		return "; the choices are " + list
	}
	return ""
}
