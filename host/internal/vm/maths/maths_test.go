package maths

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
)

func unary(f func(float64) float64) func(x, _ float64) float64 {
	return func(x, _ float64) float64 { return f(x) }
}

// ulpsApart is huge for zeros of different signs.
func ulpsApart(a, b float64) uint64 {
	if math.IsNaN(a) && math.IsNaN(b) {
		return 0
	}
	return max(math.Float64bits(a), math.Float64bits(b)) - min(math.Float64bits(a), math.Float64bits(b))
}

func TestResultsAreThoseOfC(t *testing.T) {
	special := []float64{0, 1, 2, 3, 0.5, 10, 1000, 1e22, 1e300, 1e-300, 5e-324, 709.7, 710.4, 745, math.Pi, math.Pi / 2,
		1 + 0x1p-52, 1 - 0x1p-53, math.MaxFloat64, math.Inf(1), math.NaN()}
	var pairs [][2]float64
	for _, x := range special {
		for _, y := range special {
			pairs = append(pairs, [2]float64{x, y}, [2]float64{-x, y}, [2]float64{x, -y}, [2]float64{-x, -y})
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 6000 {
		size := []float64{1, 10, 500, 1e9, 1e-5, 1e18}[i%6]
		pairs = append(pairs, [2]float64{size * (2*random.Float64() - 1), 8 * (2*random.Float64() - 1)})
	}
	var input strings.Builder
	for _, pair := range pairs {
		fmt.Fprintf(&input, "%x %x\n", pair[0], pair[1])
	}

	// C's log10 and hyperbolic functions are the ones that round less well.
	for name, c := range map[string]struct {
		f       func(x, y float64) float64
		maxUlps uint64
	}{
		"sin": {unary(Sin), 1}, "cos": {unary(Cos), 1}, "tan": {unary(Tan), 1},
		"asin": {unary(Asin), 1}, "acos": {unary(Acos), 1}, "atan": {unary(Atan), 1}, "atan2": {Atan2, 1},
		"exp": {unary(Exp), 1}, "log": {unary(Log), 1}, "pow": {Pow, 1},
		"log10": {unary(Log10), 2}, "sinh": {unary(Sinh), 2}, "cosh": {unary(Cosh), 2}, "tanh": {unary(Tanh), 2},
	} {
		lua := exec.Command(testkit.Tool(t, "lua5.1"), "-e",
			`for line in io.lines() do print(("%.17g"):format(math.`+name+`(line:match("(.*) (.*)")))) end`)
		lua.Stdin = strings.NewReader(input.String())
		out, err := lua.Output()
		testkit.Must(t, err)
		results := strings.Fields(strings.ReplaceAll(string(out), "-nan", "nan"))
		inexact := 0
		for i, pair := range pairs {
			want, err := strconv.ParseFloat(results[i], 64)
			testkit.Must(t, err)
			got := c.f(pair[0], pair[1])
			if ulpsApart(got, want) > c.maxUlps {
				t.Fatalf("%s%v is %v, want %v", name, pair, got, want)
			}
			inexact += int(min(ulpsApart(got, want), 1))
		}
		t.Logf("%s differs for %d of %d", name, inexact, len(pairs))
		if c.maxUlps == 1 && inexact > len(pairs)/200 {
			t.Errorf("%s differs in the last bit too often", name)
		}
	}
}

func TestWholeResultsAreExact(t *testing.T) {
	for base := 2.0; base <= 30; base++ {
		for power, exponent := base, 1.0; power < 1<<53; power, exponent = power*base, exponent+1 {
			if Pow(base, exponent) != power || Pow(base, -exponent) != 1/power || base == 10 && Log10(power) != exponent {
				t.Errorf("%v ^ ±%v is %v and %v", base, exponent, Pow(base, exponent), Pow(base, -exponent))
			}
		}
	}
}
