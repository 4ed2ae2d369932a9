// Package number converts between numbers and text as Lua 5.1 does. gopher-lua
// uses Go's rules instead, where "010" is 8 and 0.1 + 0.2 has 17 digits.
package number

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

const spaces = " \t\n\v\f\r"

// Format writes n as C's "%.14g". Every NaN is "nan": its sign depends on the CPU.
func Format(n float64) string {
	switch {
	case n != 0 && math.Abs(n) < 1e14 && n == math.Trunc(n):
		return strconv.FormatInt(int64(n), 10)
	case math.IsNaN(n):
		return "nan"
	case math.IsInf(n, 1):
		return "inf"
	case math.IsInf(n, -1):
		return "-inf"
	}
	return strconv.FormatFloat(n, 'g', 14, 64)
}

// Parse reads a decimal or hexadecimal number, with spaces around it.
func Parse(text string) (float64, bool) {
	digits, negative := cutSign(text)
	if digits == "" || strings.ContainsAny(digits[:1], "+-") || strings.Contains(digits, "_") {
		return 0, false
	}
	if hasHexPrefix(digits) && !strings.ContainsAny(digits, "pP") {
		digits += "p0"
	}
	n, err := strconv.ParseFloat(digits, 64)
	if negative {
		n = -n
	}
	return n, err == nil || errors.Is(err, strconv.ErrRange)
}

// ParseInBase reads a whole number as C's strtoul does, so a negative one wraps.
func ParseInBase(text string, base int) (float64, bool) {
	digits, negative := cutSign(text)
	if base == 16 && hasHexPrefix(digits) {
		digits = digits[2:]
	}
	n, tooLarge := strconv.ParseUint(digits, base, 64)
	if negative && tooLarge == nil {
		n = -n
	}
	const allDigits = "0123456789abcdefghijklmnopqrstuvwxyz"
	validDigits := allDigits[:base] + strings.ToUpper(allDigits[:base])
	return float64(n), digits != "" && strings.Trim(digits, validDigits) == ""
}

func cutSign(text string) (digits string, negative bool) {
	text, _, _ = strings.Cut(text, "\x00")
	text = strings.Trim(text, spaces)
	if rest, ok := strings.CutPrefix(text, "-"); ok {
		return rest, true
	}
	return strings.TrimPrefix(text, "+"), false
}

func hasHexPrefix(digits string) bool {
	return strings.HasPrefix(digits, "0x") || strings.HasPrefix(digits, "0X")
}

// Truncate drops n's fraction. Go leaves it to the CPU what becomes of a number
// that does not fit, and this gives what x86 gives on all of them.
func Truncate(n float64) int64 {
	if !(math.Abs(n) < 1<<63) {
		return math.MinInt64
	}
	return int64(n)
}
