package maths

import "math"

// These are never written to.
var (
	ln2  = wide{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56}
	ln10 = wide{0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53}

	// exponential is 1 + x + x²/2 + x³/6 + ...
	exponential = newSeries(17, exactly)
	// oddReciprocals is 1 + x/3 + x²/5 + ..., which both log and atan use.
	oddReciprocals = newSeries(15, func(n float64) wide { return exactly(2*n + 1).over(exactly(2*n - 1)) })
)

const (
	// e to a power beyond this is 0 or infinite.
	hugeExponent = 800
	// Below this, x, sin x, tan x and the like are the same float64.
	tiny = 0x1p-28
)

// expParts returns e^x as fraction times 2 to the power of twos.
func expParts(x wide) (fraction wide, twos int) {
	if math.Abs(x.hi) > hugeExponent {
		x = exactly(math.Copysign(hugeExponent, x.hi))
	}
	k := math.RoundToEven(x.hi / math.Ln2)
	return exponential.at(x.minus(ln2.times(exactly(k)))), int(k)
}

func exp(x wide) float64 {
	fraction, twos := expParts(x)
	return math.Ldexp(fraction.hi, twos)
}

// Exp returns e to the power of x.
func Exp(x float64) float64 {
	if !isOrdinary(x) {
		return math.Exp(x)
	}
	return exp(exactly(x))
}

// log uses log m = 2 atanh((m-1) / (m+1)), which converges fast for m near 1.
func log(x float64) wide {
	m, twos := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m += m
		twos--
	}
	s := exactly(m - 1).over(sum(m, 1))
	return ln2.times(exactly(float64(twos))).plus(s.plus(s).times(oddReciprocals.at(s.times(s))))
}

// Log returns the natural logarithm.
func Log(x float64) float64 {
	if x < 0 || !isOrdinary(x) {
		return math.Log(x)
	}
	return log(x).hi
}

// Log10 returns the decimal logarithm.
func Log10(x float64) float64 {
	if x < 0 || !isOrdinary(x) {
		return math.Log(x)
	}
	return log(x).over(ln10).hi
}

// Pow returns x to the power of y.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case !isOrdinary(x) || !isOrdinary(y):
		return math.Pow(x, y)
	case y == 0.5:
		return math.Sqrt(x)
	case x > 0:
		// Clamping y keeps the product finite, and changes no result.
		return exp(log(x).times(exactly(min(max(y, -0x1p70), 0x1p70))))
	case y != math.Trunc(y):
		return math.NaN()
	case math.Mod(y, 2) == 0:
		return Pow(-x, y)
	}
	return -Pow(-x, y)
}

// hyperbolic returns sinh |x| and cosh |x|, both divided by 2 to the power of twos.
func hyperbolic(x float64) (sinh, cosh wide, twos int) {
	rising, twos := expParts(exactly(math.Abs(x)))
	falling := exactly(1).over(rising).scaled(-2 * twos)
	return rising.minus(falling), rising.plus(falling), twos - 1
}

// Sinh returns the hyperbolic sine.
func Sinh(x float64) float64 {
	if !(math.Abs(x) > tiny) {
		return x
	}
	sinh, _, twos := hyperbolic(x)
	return math.Copysign(math.Ldexp(sinh.hi, twos), x)
}

// Cosh returns the hyperbolic cosine.
func Cosh(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	_, cosh, twos := hyperbolic(x)
	return math.Ldexp(cosh.hi, twos)
}

// Tanh returns the hyperbolic tangent.
func Tanh(x float64) float64 {
	if !(math.Abs(x) > tiny) {
		return x
	}
	sinh, cosh, _ := hyperbolic(x)
	return math.Copysign(sinh.over(cosh).hi, x)
}
