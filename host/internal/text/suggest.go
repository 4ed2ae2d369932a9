package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the known name that name is most likely a misspelling of, or "" if none is near.
func Nearest(name string, known []string) (nearest string) {
	typed := normalize(name)
	// A name is near if at most a third of it differs, and at most three characters.
	least := min(len(typed)/3, 3) + 1
	for _, candidate := range slices.Sorted(slices.Values(known)) {
		letters := normalize(candidate)
		// The distance is at least the difference in length, which is much quicker to find.
		if max(len(letters)-len(typed), len(typed)-len(letters)) >= least {
			continue
		}
		distance := editDistance(typed, letters)
		if distance < least {
			nearest = candidate
			least = distance
		}
	}
	return nearest
}

// normalize also shortens a name, since the distance between long ones is costly.
func normalize(name string) []rune { return []rune(strings.ToLower(Shorten(name, 100))) }

// editDistance is Levenshtein's, except that two swapped neighbours count once if they are the first difference.
func editDistance(a, b []rune) int {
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
