package rules

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const (
	// maxOvershoot is the most that a tween or a flash makes of a channel. A larger one was meant to be out of 255.
	maxOvershoot = 2
	// maxWatchedColors bounds the work for a script that works out a new colour in every step.
	maxWatchedColors = 50
)

// colorWatch warns of colours such as { 255, 128, 0 }, which are drawn with each channel cut down to 1.
type colorWatch struct {
	game *Game
	seen map[[4]lua.LValue]bool
}

// warnOfRange takes a list of three or four numbers.
func (w *colorWatch) warnOfRange(list *lua.LTable) {
	key := [4]lua.LValue{list.RawGetInt(1), list.RawGetInt(2), list.RawGetInt(3), list.RawGetInt(4)}
	if w.game.out == nil || len(w.seen) == maxWatchedColors || w.seen[key] {
		return
	}
	if w.seen == nil {
		w.seen = map[[4]lua.LValue]bool{}
	}
	w.seen[key] = true
	var channels []float64
	for _, value := range key {
		if n, ok := value.(lua.LNumber); ok {
			channels = append(channels, float64(n))
		}
	}
	place := reportOn(w.game.rules.program).PlaceOfColor(channels)
	w.game.warn(Warning{Topic: ColorRange, Message: rangeAdvice(channels), Place: place})
}

func rangeAdvice(channels []float64) string {
	fractions := slices.Clone(channels)
	// People also mix the two ranges, as in { 255, 0, 0, 0.5 } and { 1, 0, 0, 128 }.
	for _, part := range [][]float64{fractions[:3], fractions[3:]} {
		if slices.ContainsFunc(part, func(n float64) bool { return n > maxOvershoot }) {
			for i := range part {
				part[i] /= 255
			}
		}
	}
	hex := "#"
	for i, fraction := range fractions {
		fractions[i] = min(max(fraction, 0), 1)
		hex += fmt.Sprintf("%02x", toByte(fraction))
	}
	return fmt.Sprintf("a colour's numbers go from 0 to 1, not to 255; for %s write %q or %s", asList("%.4g", channels), hex, asList("%.2g", fractions))
}

func asList(format string, numbers []float64) string {
	entries := make([]string, len(numbers))
	for i, n := range numbers {
		entries[i] = fmt.Sprintf(format, n)
	}
	return "{ " + strings.Join(entries, ", ") + " }"
}
