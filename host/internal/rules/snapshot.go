package rules

import (
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
	"windfall/host/internal/swarm"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

// Limits on one snapshot. docs/reference/scripting.md states them.
const (
	maxEntries   = 500_000
	maxNesting   = 64
	maxTextBytes = 200_000
	maxPoints    = 500_000
)

// snapshotSize counts all that a snapshot has limits on.
type snapshotSize struct{ entries, textBytes, points, tileItems int }

func (s snapshotSize) plus(other snapshotSize) snapshotSize {
	return snapshotSize{s.entries + other.entries, s.textBytes + other.textBytes, s.points + other.points, s.tileItems + other.tileItems}
}

func (s snapshotSize) minus(other snapshotSize) snapshotSize {
	return snapshotSize{s.entries - other.entries, s.textBytes - other.textBytes, s.points - other.points, s.tileItems - other.tileItems}
}

func (s snapshotSize) isWithinLimits() bool {
	return s.entries <= maxEntries && s.textBytes <= maxTextBytes && s.points <= maxPoints && s.tileItems <= maxTileItems
}

// intoItems is the step of a path that leads from a group to its items.
const intoItems = 0

// snapshotReader flattens what snapshot() returns. It alternates between two
// buffers, so a bad snapshot leaves the last good one whole.
type snapshotReader struct {
	vm                  *vm.VM
	colors              *colorWatch
	fonts               *fonts
	isFirstEdition      bool
	sheets              sheets
	items, spareItems   []scene.Item
	bodies, spareBodies scene.BodyBuffer
	// positions has the x and y that each item had when it was last read.
	positions []position
	// path holds the indices that lead to the entry being read.
	path []float64
	// openGroups are the groups around that entry.
	openGroups []*lua.LTable
	size       snapshotSize
	// cache is nil while the items of a cached result are being read.
	cache *callCache
	// onItem, unless it is nil, is given the table of each item.
	onItem func(*lua.LTable)
}

func (r *snapshotReader) read(function string, result lua.LValue) ([]scene.Item, error) {
	if result.Type() != lua.LTTable && swarmOf(result) == nil {
		return nil, fmt.Errorf("%s() must return a list of items, but returned %s", function, vm.Describe(result))
	}
	if r.items == nil {
		r.items = make([]scene.Item, 0, 64)
	}
	r.items = r.items[:0]
	r.bodies.Reset()
	r.path = r.path[:0]
	r.size = snapshotSize{}
	r.openGroups = r.openGroups[:0]
	if err := r.entry(result); err != nil {
		return nil, fmt.Errorf("%s()%s: %w", function, r.place(), err)
	}
	r.items, r.spareItems = r.spareItems, r.items
	r.bodies, r.spareBodies = r.spareBodies, r.bodies
	return r.spareItems, nil
}

// place spells out the first steps of the path.
func (r *snapshotReader) place() string {
	var path strings.Builder
	indices := 0
	for _, index := range r.path {
		if index == intoItems {
			path.WriteString(".items")
		} else {
			path.WriteString(vm.PathStep(lua.LNumber(index)))
			indices++
		}
		if indices == 8 {
			break
		}
	}
	return path.String()
}

// entry reads an item or a list.
func (r *snapshotReader) entry(value lua.LValue) error {
	if err := r.count(1); err != nil {
		return err
	}
	t, ok := value.(*lua.LTable)
	if !ok {
		return checkNonTable(value)
	}
	if r.cache != nil && len(r.cache.results) > 0 {
		if known := r.cache.intactTable(t); known != nil {
			return r.cachedEntry(t, known)
		}
	}
	return r.table(t)
}

func (r *snapshotReader) table(t *lua.LTable) error {
	// Half of a usual snapshot is plain lists, which need no look at their fields.
	if t.Metatable == lua.LNil && table.Of(t).FieldCount() == 0 {
		return r.list(table.Of(t))
	}
	var given itemFields
	given.colors = r.colors
	given.fonts = r.fonts
	given.isFirstEdition = r.isFirstEdition
	given.sheets = r.sheets
	given.isInGroup = len(r.openGroups) > 0
	given.last = r.nextPosition()
	given.collect(r.vm, t)
	var item scene.Item
	isItem, err := readItem(&given, &item)
	s := swarmOf(given.swarm)
	if err == nil && item.Detail != nil {
		err = r.countPoints(&item.Detail.Path, s)
	}
	switch {
	case err != nil:
		return err
	case s != nil && (!isItem || item.Kind == scene.Text):
		return errSwarmWithoutSprite
	case s != nil && item.Kind == scene.Group:
		return errSwarmOfGroups
	case item.Kind == scene.Tiles:
		return r.tiles(item, t, s != nil)
	case item.Kind == scene.Group:
		return r.group(item, &given)
	case s != nil:
		return r.swarm(item, s, &given)
	case !isItem:
		return r.list(table.Of(t))
	}
	if item.Kind == scene.Text {
		r.size.textBytes += len(item.Content)
		if r.size.textBytes > maxTextBytes {
			return fmt.Errorf("there are more than %d bytes of text", maxTextBytes)
		}
	}
	r.add(&item, t)
	return nil
}

func (r *snapshotReader) add(item *scene.Item, source *lua.LTable) {
	r.items = append(r.items, *item)
	if r.onItem != nil {
		r.onItem(source)
	}
}

// checkNonTable allows nil and false, so that `hurt and flash` may stand in a list.
func checkNonTable(value lua.LValue) error {
	switch {
	case lua.LVIsFalse(value):
		return nil
	case swarmOf(value) != nil:
		return errSwarmWithoutSprite
	}
	return fmt.Errorf("expected an item or a list, but found %s", vm.Describe(value))
}

// nextPosition returns the position of the item that was last read at the place of the next one.
func (r *snapshotReader) nextPosition() *position {
	for len(r.positions) <= len(r.items) {
		r.positions = append(r.positions, position{})
	}
	return &r.positions[len(r.items)]
}

func (r *snapshotReader) count(entries int) error {
	r.size.entries += entries
	if r.size.entries > maxEntries {
		return fmt.Errorf("there are more than %d items, bodies and lists", maxEntries)
	}
	return nil
}

func (r *snapshotReader) swarm(item scene.Item, s *swarm.Swarm, given *itemFields) error {
	fade := given.optional("fade", given.fade, 0)
	if given.err != nil {
		return given.err
	}
	if err := r.count(s.Len()); err != nil {
		return err
	}
	if s.Len() == 0 {
		return nil
	}
	r.vm.Spend(s.Len() / bodiesPerInstruction)
	bodies, err := copyBodies(&r.bodies, s, fade)
	if err != nil {
		return err
	}
	item.Bodies = bodies
	r.add(&item, given.table)
	return nil
}

func (r *snapshotReader) list(t *table.Table) error {
	r.vm.Spend(t.Len()/4 + 4*t.FieldCount()) // One list may be given many times.
	depth := len(r.path)
	entriesBefore := r.size.entries
	itemsBefore := len(r.items)
	if depth >= maxNesting && r.listsAround() == maxNesting {
		return fmt.Errorf("lists are nested more than %d deep; does one contain itself?", maxNesting)
	}
	for position, value := range t.Items() {
		r.path = append(r.path[:depth], position)
		if err := r.entry(value); err != nil {
			return err
		}
	}
	r.path = r.path[:depth]
	if r.size.entries == entriesBefore {
		return checkEmptyList(t)
	}
	return r.hide(t, r.items[itemsBefore:])
}

// hide marks the items of a list that has hide_in. The scripts are never told
// what is hidden at the moment, so a run cannot depend on that.
func (r *snapshotReader) hide(list *table.Table, items []scene.Item) error {
	if list.FieldCount() == 0 {
		return nil
	}
	given := fieldReader{vm: r.vm, table: list.Lua()}
	when := given.get("hide_in")
	if when == lua.LNil {
		return nil
	}
	hiddenIn := scene.HideFlags(1) << given.choice("hide_in", when, "title", "reduced_motion", "full_motion")
	for i := range items {
		items[i].HiddenIn |= hiddenIn
	}
	return given.err
}

// checkEmptyList tells an empty list from a mistake that would silently draw
// nothing. A list may have counters of its own, such as n.
func checkEmptyList(t *table.Table) error {
	for key, value := range t.All() {
		if key == lua.LString("x") || key == lua.LString("y") {
			return errors.New("an item needs one of sprite, shape or text")
		}
		if value.Type() == lua.LTTable {
			return fmt.Errorf("this is no item, since it has none of sprite, shape or text, and no list, since it has the key %s", vm.Describe(key))
		}
	}
	return nil
}
