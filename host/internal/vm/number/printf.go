package number

import (
	"math"
	"strconv"
	"strings"
)

// Spec is a conversion of C's printf, such as %-8.3f.
type Spec struct {
	Flags            string
	Width, Precision int
	HasPrecision     bool
	Verb             byte
}

func (s Spec) has(flag string) bool { return strings.Contains(s.Flags, flag) }

// Pad fills text out to the width, with spaces.
func (s Spec) Pad(text string) string {
	spaces := strings.Repeat(" ", max(s.Width-len(text), 0))
	if s.has("-") {
		return text + spaces
	}
	return spaces + text
}

func (s Spec) finish(prefix, digits string, mayPadWithZeros bool) string {
	if mayPadWithZeros && s.has("0") && !s.has("-") {
		digits = withZeros(digits, s.Width-len(prefix))
	}
	text := s.Pad(prefix + digits)
	if 'A' <= s.Verb && s.Verb <= 'Z' {
		return strings.ToUpper(text)
	}
	return text
}

func withZeros(digits string, length int) string {
	return strings.Repeat("0", max(length-len(digits), 0)) + digits
}

func (s Spec) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case s.has("+"):
		return "+"
	case s.has(" "):
		return " "
	}
	return ""
}

// Integer converts n by one of the verbs d, i, o, u, x and X.
func (s Spec) Integer(n float64) string {
	whole := Truncate(n)
	bits := uint64(whole)
	base := 10
	prefix := ""
	if s.Verb == 'd' || s.Verb == 'i' {
		prefix = s.sign(whole < 0)
		if whole < 0 {
			bits = -bits
		}
	} else if n >= 1<<63 {
		bits = uint64(Truncate(n-1<<63)) ^ 1<<63
	}
	switch s.Verb {
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
		if s.has("#") && bits != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(bits, base)
	if s.HasPrecision {
		digits = withZeros(strings.TrimPrefix(digits, "0"), s.Precision)
	}
	if s.Verb == 'o' && s.has("#") && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return s.finish(prefix, digits, !s.HasPrecision)
}

// Float converts n by one of the verbs e, E, f, g and G.
func (s Spec) Float(n float64) string {
	prefix := s.sign(math.Signbit(n) && !math.IsNaN(n))
	n = math.Abs(n)
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return s.finish(prefix, Format(n), false)
	}
	verb := s.Verb | ('a' - 'A') // This makes it lower case.
	precision := 6
	if s.HasPrecision {
		precision = s.Precision
	}
	if verb == 'g' {
		verb, precision = generalForm(n, max(precision, 1))
	}
	mantissa, exponent, hasExponent := strings.Cut(strconv.FormatFloat(n, verb, precision, 64), "e")
	switch {
	case s.has("#") && precision == 0:
		mantissa += "."
	case !s.has("#") && precision > 0 && (s.Verb == 'g' || s.Verb == 'G'):
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if hasExponent {
		mantissa += "e" + exponent
	}
	return s.finish(prefix, mantissa, true)
}

// generalForm returns the verb and the precision with which %g shows that many digits.
func generalForm(n float64, digits int) (verb byte, precision int) {
	_, power, _ := strings.Cut(strconv.FormatFloat(n, 'e', digits-1, 64), "e")
	if exponent, _ := strconv.Atoi(power); -4 <= exponent && exponent < digits {
		return 'f', digits - 1 - exponent
	}
	return 'e', digits - 1
}
