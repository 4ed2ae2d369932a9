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
		// This is Lua 5.1's formula. gopher-lua's remainder is exact, and so differs.
		return a - float64(math.Floor(a/b)*b)
	}
	return Pow(a, b)
}
