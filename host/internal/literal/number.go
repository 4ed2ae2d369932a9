package literal

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"windfall/host/internal/vm/number"
)

// Pace is how large a step is, as a power of ten.
type Pace int

const (
	Fine Pace = iota - 1
	Normal
	Coarse
)

// maxDecimals is about all that a float64 holds.
const maxDecimals = 15

// numeral is a number's text in parts. Stepping changes the mantissa, and keeps the form.
type numeral struct {
	mantissa float64
	// decimals is how many digits follow the point, or -1 if there is none.
	decimals int
	// exponent is such as "e-6".
	exponent string
	// hex is the whole text without its sign, if that is hexadecimal.
	hex string
}

func (l Literal) numeral() numeral {
	digits, isNegative := strings.CutPrefix(strings.ReplaceAll(l.Text, " ", ""), "-")
	n := numeral{decimals: -1}
	if strings.ContainsAny(digits, "xX") {
		n.hex = digits
	} else if at := strings.IndexAny(digits, "eE"); at >= 0 {
		n.exponent = digits[at:]
		digits = digits[:at]
	}
	if _, fraction, hasPoint := strings.Cut(digits, "."); hasPoint {
		n.decimals = len(fraction)
	}
	n.mantissa, _ = number.Parse(digits)
	if isNegative {
		n.mantissa = -n.mantissa
	}
	return n
}

func (l Literal) value() float64 {
	value, _ := number.Parse(strings.ReplaceAll(l.Text, " ", ""))
	return value
}

// Step returns how much one step changes a number: 10 for 520, 1 for 3, and 0.01 for 0.4.
// A whole number stays whole, unless the pace is fine. With an exponent, the step is one of the digits before that.
func (l Literal) Step(pace Pace) float64 {
	// There are from this many steps to ten times as many between a number and zero.
	const leastSteps = 20
	n := l.numeral()
	var power int
	switch size := math.Abs(n.mantissa); {
	case l.isFraction:
		power = -2
	case size == 0 || math.IsInf(size, 0):
		power = -max(n.decimals, 0)
	case n.decimals < 0:
		power = max(int(math.Floor(math.Log10(size/leastSteps))), 0)
	default:
		power = int(math.Floor(math.Log10(size / leastSteps)))
	}
	power = max(power+int(pace), -maxDecimals)
	if n.hex != "" {
		power = max(power, 0)
	}
	return math.Pow10(power)
}

// StepsToZero returns how many normal steps there are between a number and zero.
func (l Literal) StepsToZero() float64 {
	if l.isFraction {
		return 1 / l.Step(Normal)
	}
	return math.Abs(l.numeral().mantissa) / l.Step(Normal)
}

// Plus returns the text of a number after some steps, whose sum is given. It is in the form that the number has.
func (l Literal) Plus(sum float64) string {
	n := l.numeral()
	// The rounding takes away the noise of adding in binary, and keeps every digit of the number and of a fine step.
	decimals := max(n.decimals, -int(math.Round(math.Log10(l.Step(Fine)))), 0)
	value := n.mantissa + sum
	if l.isUnsigned {
		value = max(value, 0)
	}
	digits := strconv.FormatFloat(math.Abs(value), 'f', decimals, 64)
	rounded, _ := strconv.ParseFloat(digits, 64)
	if math.Copysign(rounded, value) == n.mantissa || math.IsInf(value, 0) {
		return l.Text
	}
	sign := ""
	if value < 0 && rounded != 0 {
		sign = "-"
	}
	if n.hex != "" {
		return sign + hexLike(n.hex, rounded)
	}
	return sign + withoutLastZeros(digits, n.decimals >= 0) + n.exponent
}

// withoutLastZeros can keep "2.0", so that the number's next steps are fractions too.
func withoutLastZeros(digits string, keepsPoint bool) string {
	whole, fraction, _ := strings.Cut(digits, ".")
	fraction = strings.TrimRight(fraction, "0")
	switch {
	case fraction != "":
		return whole + "." + fraction
	case keepsPoint:
		return whole + ".0"
	}
	return whole
}

// hexLike writes a number with the width and the letter case of another.
func hexLike(model string, value float64) string {
	prefix, digits := model[:2], model[2:]
	return prefix + inCaseOf(digits, fmt.Sprintf("%0*x", len(digits), uint64(min(value, 1<<63))))
}

// inCaseOf puts some hexadecimal digits in upper case if a model has that.
func inCaseOf(model, digits string) string {
	if model != strings.ToLower(model) {
		return strings.ToUpper(digits)
	}
	return digits
}
