package script

import "windfall/host/internal/vm/compile"

// tokens are a stretch of source. A position outside it is no token at all.
type tokens []compile.Word

// is reports whether there is a name, a keyword or a symbol at a position.
func (t tokens) is(i int, text string) bool { return t.text(i) == text && !t[i].IsString }

func (t tokens) isString(i int) bool { return 0 <= i && i < len(t) && t[i].IsString }

func (t tokens) text(i int) string {
	if i < 0 || i >= len(t) {
		return ""
	}
	return t[i].Text
}

// localGiven returns the name in "local name =", if that stands before a position.
func (t tokens) localGiven(i int) string {
	if t.is(i-3, "local") && t.is(i-1, "=") {
		return t.text(i - 2)
	}
	return ""
}

// argumentsAfter returns the tokens from the first argument on, if the expression
// from first to last is called, directly or by pcall. Otherwise it returns nil.
func (t tokens) argumentsAfter(first, last int) tokens {
	switch {
	case t.isString(last + 1):
		return t[last+1 : last+2]
	case t.is(last+1, "("), t.is(first-2, "pcall") && t.is(first-1, "(") && t.is(last+1, ","):
		return t[last+2:]
	}
	return nil
}

// maxExpressionTokens bounds the look at an argument. A longer one is taken to be any string.
const maxExpressionTokens = 200

// firstExpression returns the tokens up to the comma or the bracket that ends an argument.
func (t tokens) firstExpression() tokens {
	depth := 0
	for i := range min(len(t), maxExpressionTokens) {
		depth += t.depthChange(i)
		if depth < 0 || depth == 0 && t.is(i, ",") {
			return t[:i]
		}
	}
	if len(t) > maxExpressionTokens {
		return nil
	}
	return t
}

// split cuts at each operator that is not within brackets.
func (t tokens) split(operator string) (parts []tokens) {
	depth, start := 0, 0
	for i := range t {
		depth += t.depthChange(i)
		if depth == 0 && t.is(i, operator) {
			parts = append(parts, t[start:i])
			start = i + 1
		}
	}
	return append(parts, t[start:])
}

func (t tokens) depthChange(i int) int {
	switch {
	case t.is(i, "("), t.is(i, "["), t.is(i, "{"):
		return 1
	case t.is(i, ")"), t.is(i, "]"), t.is(i, "}"):
		return -1
	}
	return 0
}
