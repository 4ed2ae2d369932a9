package vm

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/maths"
	"windfall/host/internal/vm/number"
)

func (m *VM) mathLibrary() Functions {
	const pi float64 = math.Pi
	const radiansPerDegree = pi / 180

	library := Functions{
		"frexp": func() int {
			fraction, exponent := math.Frexp(m.numberArg(1))
			return m.Push(lua.LNumber(fraction), lua.LNumber(exponent))
		},
		"max":        m.extreme(func(a, b float64) bool { return a > b }),
		"min":        m.extreme(func(a, b float64) bool { return a < b }),
		"modf":       m.luaModf,
		"random":     m.luaRandom,
		"randomseed": m.luaRandomSeed,
	}
	for name, f := range map[string]func(float64) float64{
		"abs": math.Abs, "ceil": math.Ceil, "floor": math.Floor, "sqrt": math.Sqrt,
		"exp": maths.Exp, "log": maths.Log, "log10": maths.Log10,
		"sin": maths.Sin, "cos": maths.Cos, "tan": maths.Tan,
		"asin": maths.Asin, "acos": maths.Acos, "atan": maths.Atan,
		"sinh": maths.Sinh, "cosh": maths.Cosh, "tanh": maths.Tanh,
		"deg": func(x float64) float64 { return x / radiansPerDegree },
		"rad": func(x float64) float64 { return x * radiansPerDegree },
	} {
		library[name] = func() int { return m.pushNumber(f(m.numberArg(1))) }
	}
	for name, f := range map[string]func(a, b float64) float64{
		"atan2": maths.Atan2, "fmod": math.Mod, "mod": math.Mod, "pow": maths.Pow,
		"ldexp": func(x, twos float64) float64 { return math.Ldexp(x, int(int32(number.Truncate(twos)))) },
	} {
		library[name] = func() int {
			b := m.numberArg(2) // Lua checks the second argument first.
			return m.pushNumber(f(m.numberArg(1), b))
		}
	}
	return library
}

// extreme makes math.max or math.min.
func (m *VM) extreme(beats func(a, b float64) bool) func() int {
	return func() int {
		best := m.numberArg(1)
		for i := 2; i <= m.L.GetTop(); i++ {
			if n := m.numberArg(i); beats(n, best) {
				best = n
			}
		}
		return m.pushNumber(best)
	}
}

func (m *VM) luaModf() int {
	whole, fraction := math.Modf(m.numberArg(1))
	if math.IsInf(whole, 0) {
		fraction = math.Copysign(0, whole) // C does the same.
	}
	return m.Push(lua.LNumber(whole), lua.LNumber(fraction))
}
