package typeface

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"windfall/host/internal/scene"
)

// EncodeMetrics returns metrics as replays keep them. docs/dev/formats.md describes that.
// Gaps and counts repeat far more than the characters' own numbers do, so they compress well.
func EncodeMetrics(m *scene.Metrics) []byte {
	encoded := fmt.Appendln(nil, m.UnitsPerEm, m.CapHeight)
	next := rune(0)
	for _, r := range m.Ranges {
		encoded = fmt.Appendln(encoded, r.First-next, r.Last-r.First+1, r.Advance)
		next = r.Last + 1
	}
	return encoded
}

var errBadMetrics = errors.New("its recorded metrics are damaged")

// DecodeMetrics is the reverse of EncodeMetrics. It checks all that measuring relies on, since a replay may come from anyone.
func DecodeMetrics(encoded []byte) (*scene.Metrics, error) {
	var numbers []int32
	for word := range strings.FieldsSeq(string(encoded)) {
		number, err := strconv.ParseUint(word, 10, 24)
		if err != nil || len(numbers) == 2+3*maxChars {
			return nil, errBadMetrics
		}
		numbers = append(numbers, int32(number))
	}
	if len(numbers)%3 != 2 || numbers[0] < minUnitsPerEm || numbers[0] > maxUnitsPerEm {
		return nil, errBadMetrics
	}
	m := &scene.Metrics{UnitsPerEm: numbers[0], CapHeight: numbers[1]}
	next := rune(0)
	for rest := numbers[2:]; len(rest) > 0; rest = rest[3:] {
		gap, count, advance := rest[0], rest[1], rest[2]
		r := scene.CharRange{First: next + gap, Last: next + gap + count - 1, Advance: advance}
		if count == 0 || r.Last > unicode.MaxRune || advance > maxAdvance*m.UnitsPerEm {
			return nil, errBadMetrics
		}
		m.Ranges = append(m.Ranges, r)
		next = r.Last + 1
	}
	return m, nil
}
