package maths

import "math"

// Arithmetic applies one of + - * / % ^.
func Arithmetic(operator byte, a, b float64) float64 {
	switch operator {
	case '+':
		return a + b
	case '-':
		return a - b
	case '*':
		return a * b
	case '/':
		return a / b
	case '%':
		return a - float64(math.Floor(a/b)*b) // as Lua 5.1 does; gopher-lua's is exact, and so differs
	}
	return Pow(a, b)
}
