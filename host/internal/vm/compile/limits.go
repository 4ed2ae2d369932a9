package compile

// docs/reference/lua.md states these limits.
const (
	// maxNesting counts blocks, brackets, and each link in a chain of operators.
	maxNesting = 1000

	// Beyond these, the fields of gopher-lua's instructions overflow.
	maxInstructions = 1<<17 - 1
	maxJumps        = 25_000
	maxUpvalues     = 255
)

// Compiling cannot be stopped, and parts of it are quadratic, so its cost is
// estimated beforehand. The unit is one comparison of two constants or names,
// and the whole budget takes about a second.
const (
	maxEffort      = 200_000_000
	tokenEffort    = 200
	functionEffort = 10_000
)

func (c *Compiler) spend(effort, line int) {
	c.effort += effort
	if c.effort > maxEffort {
		fail(line, "the scripts are too large to compile: together they may have about a million tokens "+
			"and 10,000 functions, and one function 15,000 different names and constants")
	}
}

func checkNesting(depth, line int) {
	if depth > maxNesting {
		fail(line, "the code is nested more than %d levels deep", maxNesting)
	}
}
