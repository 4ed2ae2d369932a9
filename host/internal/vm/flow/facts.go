// Package flow works out from the source alone which tables each use of a field can touch. It follows
// tables and functions through variables, fields, calls and modules, whatever the order of the
// statements. So it covers code that never runs, and may find a table where no run would bring it.
package flow

// node stands for an expression or a variable of one file.
type node int32

const (
	// noNode is for what is never a table or a function, such as a sum.
	noNode node = iota
	globalsNode
	// moduleNode is what the file returns.
	moduleNode
	firstFreeNode
)

// Facts are what one file does with tables and functions. They never change.
type Facts struct {
	nodes     node
	accesses  []Access
	tables    []Constructor
	functions []function
	calls     []call
	// moves are assignments and the like. Copies are loops that copy one table's fields to another.
	moves, copies []move
	requires      []requirement
	// strings has the strings that are used as values.
	strings map[string]bool
}

// Access is a place that reads or writes a field or a global.
type Access struct {
	// Name is empty if the key is computed.
	Name string
	// Spelling is how the source writes a field, such as "boss.flash". It is empty unless that is a chain of names.
	Spelling string
	// Feeds is set for a read in the new value of a field. It is that field's spelling, such as "state.lives".
	Feeds string
	// Word is the value that a constructor gives the field, if that is a plain string.
	Word string
	// Locals are those in scope.
	Locals *Local
	Line   int

	IsWrite, IsGlobal, InConstructor bool
	// IsTested is set for a read that expects nil, as in `if x then` or `x or 0`.
	IsTested bool
	// isOwnDefault is set for the read in `t.n = (t.n or 0) + 1`, which only serves the write.
	isOwnDefault bool
	// isPosition is set for a computed key that is plainly a number.
	isPosition bool

	owner, value node
}

// Local is a local variable, and leads to all that were in scope before it.
type Local struct {
	Name  string
	Outer *Local

	node node
	// hides is the earlier local of the same name, if any.
	hides *Local
	// keyOf is the table, if this is the key of a loop over one.
	keyOf      node
	isCounter  bool
	isAssigned bool
}

// Constructor is a place that makes a table.
type Constructor struct {
	Line int
	// Numbers has the entries of a short list, with NaN for each that is computed.
	// It is nil if the table cannot be a short list of numbers.
	Numbers []float64

	node node
}

type move struct{ from, to node }

type requirement struct {
	module string
	result node
}

// values are arguments or parameters. Rest stands for all that come after the list.
type values struct {
	list []node
	rest node
}

func (v values) at(position int) node {
	if position < len(v.list) {
		return v.list[position]
	}
	return v.rest
}

type function struct {
	node       node
	parameters values
	results    []node
	// echoes are the parameters that it gives back. Each call gets only its own argument
	// from those, so that a helper which many tables pass through does not mix them up.
	echoes []echo
}

// echo has the positions of a parameter and a result.
type echo struct{ parameter, result int }

type call struct {
	callee    node
	arguments values
	results   []node
}
