package closure

import "windfall/host/internal/vm/compile"

// Counterparts says which values may stand for each other in two VMs that play one run under different programs.
// A clean-up changes IDs and not the game. So two values differ only if a reload would have matched the first with a third.
type Counterparts struct {
	from, to *Catalog
	code     *codeMatch
	items    *itemMatch
}

// CounterpartsIn remembers its last answer, since two runs are compared after every step.
func (c *Catalog) CounterpartsIn(to *Catalog) *Counterparts {
	c.identify()
	to.identify()
	if c.counterparts == nil || c.counterparts.to != to {
		code := matchCode(c.program, to.program)
		c.counterparts = &Counterparts{c, to, code, matchItems(c, to, code)}
	}
	return c.counterparts
}

// MayBeSameCode takes a function of each VM.
func (c *Counterparts) MayBeSameCode(old, new *compile.Function) bool {
	if code := c.from.CodeOf(old); code.Generated != nil {
		return code.IsSame(c.to.CodeOf(new))
	}
	partner := c.code.newOf[old]
	return partner == nil || partner == new
}

// MayBeSameItem takes an item of each catalog.
func (c *Counterparts) MayBeSameItem(old, new *Item) bool {
	partner := c.items.partnerOf(old)
	return partner == nil || partner == new
}
