package compile

// gopher-lua's own list of a function's locals cannot say which are in scope. It stores the end
// of a scope under the local's register, and not under its place in that list. So each site keeps the
// locals that it sees. A local's register is the number of its function's locals that come before it.

// scopeLink is a local, or some that no script can name. It leads to all that were in scope before it.
type scopeLink struct {
	name      string
	registers int
	// startsFunction is set for the link that comes before a function's parameters.
	startsFunction bool
	outer          *scopeLink
}

// loopRegisters is how many hidden locals a for loop has.
const loopRegisters = 3

// Register returns where a local of the running function is kept, counted from 0.
// IsLocal is false for a name that means an upvalue or a global at the site.
func (s Site) Register(name string) (register int, isLocal bool) {
	for link := s.visible; link != nil && !link.startsFunction; link = link.outer {
		if isLocal {
			register += link.registers
		} else {
			isLocal = link.name == name && link.registers > 0
		}
	}
	return register, isLocal
}

// KnowsLocals is false for a position that has only a line.
func (s Site) KnowsLocals() bool { return s.visible != nil }

func (r *rewriter) declare(names ...string) {
	r.locals = append(r.locals, names...)
	for _, name := range names {
		r.reserve(1).name = name
	}
}

// reserve counts locals that the rewriter or the compiler adds.
func (r *rewriter) reserve(registers int) *scopeLink {
	r.visible = &scopeLink{registers: registers, outer: r.visible}
	return r.visible
}

// beginScope returns the function that ends the scope.
func (r *rewriter) beginScope() (end func()) {
	count, visible := len(r.locals), r.visible
	return func() {
		r.locals = r.locals[:count]
		r.visible = visible
	}
}
