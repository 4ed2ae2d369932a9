// Package maths has the functions whose last bit, in Go's math, depends on the
// CPU and on GOAMD64. These use only operations that IEEE 754 defines exactly,
// so they give the same bits everywhere. They work in twice the precision and
// nearly always round correctly, which keeps them in step with C's libm too.
//
// Go may fuse a*b + c into one rounding, on some CPUs only. Writing a product
// as float64(a*b) forbids that.
package maths

import "math"

// wide is the number hi + lo, where lo is what hi had to round away.
type wide struct{ hi, lo float64 }

func exactly(x float64) wide { return wide{hi: x} }

// sum is a + b with no rounding.
func sum(a, b float64) wide {
	hi := a + b
	partOfB := hi - a
	return wide{hi, (a - (hi - partOfB)) + (b - partOfB)}
}

// product is a * b with no rounding.
func product(a, b float64) wide {
	hi := float64(a * b)
	return wide{hi, math.FMA(a, b, -hi)}
}

// corrected is a sum whose second part is known to be the smaller.
func corrected(x, correction float64) wide {
	hi := x + correction
	return wide{hi, correction - (hi - x)}
}

func (x wide) negated() wide { return wide{-x.hi, -x.lo} }

func (x wide) plus(y wide) wide {
	s := sum(x.hi, y.hi)
	return sum(s.hi, s.lo+(x.lo+y.lo))
}

func (x wide) minus(y wide) wide { return x.plus(y.negated()) }

func (x wide) times(y wide) wide {
	p := product(x.hi, y.hi)
	return corrected(p.hi, p.lo+(float64(x.hi*y.lo)+float64(x.lo*y.hi)))
}

func (x wide) over(y wide) wide {
	q := x.hi / y.hi
	return corrected(q, x.minus(y.times(exactly(q))).hi/y.hi)
}

func (x wide) sqrt() wide {
	root := math.Sqrt(x.hi)
	if root == 0 {
		return wide{}
	}
	return corrected(root, x.minus(product(root, root)).hi/(root+root))
}

// scaled is x times 2 to the power of n.
func (x wide) scaled(n int) wide { return wide{math.Ldexp(x.hi, n), math.Ldexp(x.lo, n)} }

// series holds a power series' coefficients, from the constant term up.
type series []wide

// wideTerms is how many terms are large enough for their rounding to matter.
const wideTerms = 4

// newSeries starts from 1 and divides each coefficient by ratio(n) to get the nth.
func newSeries(terms int, ratio func(n float64) wide) series {
	s := series{exactly(1)}
	for n := 1; n < terms; n++ {
		s = append(s, s[n-1].over(ratio(float64(n))))
	}
	return s
}

func (s series) at(x wide) wide {
	var tail float64
	for n := len(s) - 1; n >= wideTerms; n-- {
		tail = s[n].hi + float64(tail*x.hi)
	}
	total := exactly(tail)
	for n := wideTerms - 1; n >= 0; n-- {
		total = s[n].plus(total.times(x))
	}
	return total
}

// isOrdinary is false for zero, the infinities and NaN. What the functions
// give for those is defined exactly, so Go's own results serve.
func isOrdinary(x float64) bool { return x != 0 && math.Abs(x) <= math.MaxFloat64 }
