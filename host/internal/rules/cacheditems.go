package rules

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
	"windfall/host/internal/vm"
)

// The items that were read from a result of game.cached are kept, and are given again while no script has changed that result.

// cachedOutput is one whole result.
type cachedOutput struct {
	values *vm.TrackedValues
	// isIntact tells whether the values were unchanged in the snapshot whose number is checkedIn.
	isIntact  bool
	checkedIn int
}

// cachedTable is one table in a result, with what it gave when it was last read.
type cachedTable struct {
	output *cachedOutput
	isRead bool
	items  []scene.Item
	size   snapshotSize
	// instructions is what the reading took.
	instructions int64
	// An entry may be valid at one depth and not at another.
	pathLength, groupsAround int
}

// intactTable returns nil unless a table is in a result that no script has changed.
func (c *callCache) intactTable(t *lua.LTable) *cachedTable {
	known := c.results[t]
	if known == nil {
		return nil
	}
	output := known.output
	if output.checkedIn != c.snapshots {
		output.checkedIn, output.isIntact = c.snapshots, output.values.Holds()
	}
	if !output.isIntact {
		return nil
	}
	return known
}

// cachedEntry reads a table of a result, or adds the items that it gave before.
func (r *snapshotReader) cachedEntry(t *lua.LTable, known *cachedTable) error {
	isAsDeep := known.pathLength == len(r.path) && known.groupsAround == len(r.openGroups)
	if grown := r.size.plus(known.size); known.isRead && isAsDeep && grown.isWithinLimits() {
		r.vm.SpendInsteadOf(len(known.items)/checksPerInstruction, known.instructions)
		r.size = grown
		r.items = append(r.items, known.items...)
		return nil
	}

	// The tables inside this one need no copies of their own.
	cache := r.cache
	r.cache = nil
	defer func() { r.cache = cache }()
	itemsBefore, sizeBefore, began := len(r.items), r.size, r.vm.Instructions()
	if err := r.table(t); err != nil {
		return err
	}
	*known = cachedTable{
		output: known.output, isRead: true, items: scene.CloneItems(r.items[itemsBefore:]), size: r.size.minus(sizeBefore),
		pathLength: len(r.path), groupsAround: len(r.openGroups), instructions: r.vm.Instructions() - began,
	}
	return nil
}
