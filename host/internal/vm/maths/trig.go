package maths

import (
	"math"
	"math/big"
	"sync"
)

// These are never written to.
var (
	rightAngle = wide{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54}

	// Both are series in -x²: sin x = x (1 - x²/6 + ...) and cos x = 1 - x²/2 + ...
	sine   = newSeries(10, func(n float64) wide { return exactly(2 * n * (2*n + 1)) })
	cosine = newSeries(11, func(n float64) wide { return exactly(2 * n * (2*n - 1)) })

	longRightAngle = sync.OnceValue(computeRightAngle)
)

const (
	// rightAngleRest is what rightAngle leaves of π/2.
	rightAngleRest = -0x1.f1976b7ed8fbcp-110
	// longBits is enough to count the turns in the largest float64, with bits to spare.
	longBits = 1300
)

// reduce splits x into right angles and a rest of about ±π/4 at most.
func reduce(x float64) (quadrant int64, rest wide) {
	if math.Abs(x) > 0x1p40 {
		return reduceHuge(x)
	}
	k := math.RoundToEven(x / rightAngle.hi)
	rest = exactly(math.FMA(-k, rightAngle.hi, x)).minus(product(k, rightAngle.lo))
	return int64(k), rest.minus(product(k, rightAngleRest))
}

// reduceHuge does the same in fixed point, with longBits after the point.
func reduceHuge(x float64) (quadrant int64, rest wide) {
	angle := longRightAngle()
	half := new(big.Int).Rsh(angle, 1)
	fixed, _ := new(big.Float).SetMantExp(big.NewFloat(x), longBits).Int(nil)
	k, remainder := new(big.Int).DivMod(fixed.Add(fixed, half), angle, new(big.Int))

	precise := new(big.Float).SetInt(remainder.Sub(remainder, half))
	rest.hi, _ = precise.SetMantExp(precise, -longBits).Float64()
	rest.lo, _ = precise.Sub(precise, big.NewFloat(rest.hi)).Float64()
	return k.And(k, big.NewInt(3)).Int64(), rest
}

// computeRightAngle sums π/2 = 1 + 1/3 + (1·2)/(3·5) + (1·2·3)/(3·5·7) + ...
func computeRightAngle() *big.Int {
	total := new(big.Int)
	term := new(big.Int).Lsh(big.NewInt(1), longBits)
	for n := int64(1); term.Sign() > 0; n++ {
		total.Add(total, term)
		term.Mul(term, big.NewInt(n)).Quo(term, big.NewInt(2*n+1))
	}
	return total
}

// sin returns the sine of quadrant right angles and rest.
func sin(quadrant int64, rest wide) (result wide) {
	square := rest.times(rest).negated()
	if quadrant&1 == 0 {
		result = rest.times(sine.at(square))
	} else {
		result = cosine.at(square)
	}
	if quadrant&2 != 0 {
		return result.negated()
	}
	return result
}

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	if !isOrdinary(x) {
		return math.Sin(x)
	}
	return sin(reduce(x)).hi
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 {
	if !isOrdinary(x) {
		return math.Cos(x)
	}
	quadrant, rest := reduce(x)
	return sin(quadrant+1, rest).hi
}

// Tan returns the tangent of x radians.
func Tan(x float64) float64 {
	if !isOrdinary(x) {
		return math.Tan(x)
	}
	quadrant, rest := reduce(x)
	return sin(quadrant, rest).over(sin(quadrant+1, rest)).hi
}

// angleOf returns the angle of a point on or above the x axis, whose
// coordinates are neither huge nor both tiny.
func angleOf(x, y wide) wide {
	switch {
	case x.hi < 0:
		return rightAngle.plus(rightAngle).minus(angleOf(x.negated(), y))
	case y.hi > x.hi:
		return rightAngle.minus(angleOf(y, x))
	}
	// Moving a point along x by its distance halves its angle. Twice makes the series short.
	for range 2 {
		x = x.plus(x.times(x).plus(y.times(y)).sqrt())
	}
	slope := y.over(x)
	return slope.times(oddReciprocals.at(slope.times(slope).negated())).scaled(2)
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	switch {
	case !isOrdinary(x) || !isOrdinary(y):
		return math.Atan2(y, x)
	case x > 0 && math.Abs(y/x) < tiny:
		return y / x
	}
	_, twos := math.Frexp(max(math.Abs(x), math.Abs(y)))
	return math.Copysign(angleOf(exactly(x).scaled(-twos), exactly(math.Abs(y)).scaled(-twos)).hi, y)
}

// Atan returns the angle whose tangent is x.
func Atan(x float64) float64 { return Atan2(x, 1) }

// otherLeg returns the square root of 1 - x².
func otherLeg(x float64) wide { return sum(1, x).times(sum(1, -x)).sqrt() }

// Asin returns the angle whose sine is x.
func Asin(x float64) float64 {
	switch {
	case !(math.Abs(x) <= 1):
		return math.NaN()
	case math.Abs(x) < tiny:
		return x
	}
	return math.Copysign(angleOf(otherLeg(x), exactly(math.Abs(x))).hi, x)
}

// Acos returns the angle whose cosine is x.
func Acos(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return angleOf(exactly(x), otherLeg(x)).hi
}
