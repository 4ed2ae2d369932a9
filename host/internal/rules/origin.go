package rules

import (
	"cmp"
	"math"
	"reflect"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/hit"
	"windfall/host/internal/scene"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
	"windfall/host/internal/vm/trace"
)

const (
	// candidatesPerTable is how many of the values that were read before an item or a group was filled in are tried.
	candidatesPerTable = 24
	// maxTryingWork bounds the trying of values, in instructions, so that a heavy game still answers a click at once.
	maxTryingWork = 3_000_000
)

// Origin is where a thing in the picture comes from.
type Origin struct {
	// Paths lead to the thing itself, if it is in state, and otherwise to values that decide how it is drawn. The likeliest comes first.
	Paths []trace.Path
	// MadeAt is the line that made the item's table. It is zero for a thing that is in state.
	MadeAt script.Place
}

// Drawing is a call of snapshot() in a game of its own, with a note of what each item was made from.
type Drawing struct {
	game *Game
	at   Checkpoint
	// Items are the picture.
	Items []scene.Item

	index trace.Index
	// tables has that of each item.
	tables []*lua.LTable
	// reads are the plain values of state that were read, in order.
	reads []read
	notes map[*lua.LTable]tableNote
}

type read struct {
	from *lua.LTable
	key  lua.LValue
}

// tableNote is about a table that snapshot() has made or written to.
type tableNote struct {
	madeAt script.Place
	// readsBefore counts the reads before its last write.
	readsBefore int
}

// Draw makes the picture of a checkpoint.
func (r *Rules) Draw(at Checkpoint) (*Drawing, error) {
	g, err := r.RestoreWithoutSnapshot(at, nil)
	if err != nil {
		return nil, err
	}
	d := &Drawing{game: g, at: at, index: trace.NewIndex(g.vm), notes: map[*lua.LTable]tableNote{}}
	g.vm.Trace(&vm.Tracer{Write: d.noteWrite, Made: d.noteMade, Read: d.noteRead})
	g.reader.onItem = func(t *lua.LTable) { d.tables = append(d.tables, t) }
	err = g.callToDraw("snapshot")
	g.reader.onItem = nil
	g.vm.Trace(nil)
	d.Items = cloneItems(g.items)
	return d, err
}

// cloneItems returns items that the game's next snapshots leave alone.
func cloneItems(items []scene.Item) []scene.Item {
	items = slices.Clone(items)
	for i := range items {
		items[i].Bodies = slices.Clone(items[i].Bodies)
	}
	return items
}

func (d *Drawing) noteMade(t *lua.LTable) {
	d.notes[t] = tableNote{d.game.vm.RunningLine(), len(d.reads)}
}

func (d *Drawing) noteWrite(target, _ lua.LValue) (after func()) {
	if t, isTable := target.(*lua.LTable); isTable {
		d.notes[t] = tableNote{cmp.Or(d.notes[t].madeAt, d.game.vm.RunningLine()), len(d.reads)}
	}
	return nil
}

func (d *Drawing) noteRead(t *lua.LTable, key lua.LValue) {
	if value := table.Of(t).Get(key); d.index.Has(t) && value != lua.LNil && !vm.HasIdentity(value) && !vm.HasIdentity(key) {
		d.reads = append(d.reads, read{t, key})
	}
}

// OriginOf finds a thing in state. Most items of a picture are only made from state. For such
// an item it changes, one by one, the values that were read just before, and sees which ones matter.
func (d *Drawing) OriginOf(spot hit.Spot) Origin {
	nest := nestOf(d.Items, spot.Item)
	if path, found := d.pathOfPart(spot); found {
		return Origin{Paths: []trace.Path{path}}
	}
	for _, index := range nest {
		// A camera in state holds everything, so it is not what was meant.
		isCamera := index != spot.Item && d.Items[index].Detail.Grouping.Role == scene.CameraRole
		if path, found := d.index.PathOf(d.tables[index]); found && !isCamera {
			return Origin{Paths: []trace.Path{path}}
		}
	}
	return Origin{Paths: d.influencesOn(nest), MadeAt: d.notes[d.tables[spot.Item]].madeAt}
}

// nestOf returns the index of an item, and then those of the groups around it, from the innermost.
func nestOf(items []scene.Item, index int) []int {
	nest := []int{index}
	for group := index - 1; group >= 0; group-- {
		if group+len(scene.Members(items, group)) >= index {
			nest = append(nest, group)
		}
	}
	return nest
}

// pathOfPart finds a body of a swarm, or a tile.
func (d *Drawing) pathOfPart(spot hit.Spot) (trace.Path, bool) {
	item := d.tables[spot.Item]
	if path, found := d.index.PathOf(item.RawGetString("swarm")); found && spot.Body > 0 {
		return path.To(lua.LNumber(spot.Body)), true
	}
	if path, found := d.index.PathOf(item.RawGetString("map")); found && spot.Cell.X > 0 {
		return path.To(lua.LNumber(spot.Cell.Y), lua.LNumber(spot.Cell.X)), true
	}
	return nil, false
}

// influence is how a value bears on an item, from the most telling.
type influence int

const (
	isItsText influence = iota
	isItsX
	isItsY
	changesIt
	changesAGroup
	noInfluence
)

func (d *Drawing) influencesOn(nest []int) (paths []trace.Path) {
	// The values are tried against a second picture. It may differ from the first, as the scripts have filled their caches.
	before, work := d.redraw(func() {})
	if len(before) != len(d.Items) {
		return nil
	}
	before = cloneItems(before)
	var byInfluence [noInfluence + 1][]trace.Path
	for tries, candidate := range d.candidatesFor(nest) {
		if int64(tries)*work > maxTryingWork {
			break
		}
		owner, _ := d.index.PathOf(candidate.from)
		path := owner.To(candidate.key)
		after, _ := d.redraw(func() { nudge(d.game.vm, owner, candidate.key) })
		found := influenceOf(before, after, nest)
		byInfluence[found] = append(byInfluence[found], path)
	}
	return slices.Concat(byInfluence[:noInfluence]...)
}

// candidatesFor lists values that were read before each table of a nest was filled in, from the latest.
func (d *Drawing) candidatesFor(nest []int) (candidates []read) {
	for _, index := range nest {
		limit := len(candidates) + candidatesPerTable
		for _, earlier := range slices.Backward(d.reads[:d.notes[d.tables[index]].readsBefore]) {
			if len(candidates) == limit {
				break
			}
			if !slices.Contains(candidates, earlier) {
				candidates = append(candidates, earlier)
			}
		}
	}
	return candidates
}

// redraw makes the picture again after a change to the state. It returns no items if the scripts cannot draw that state.
func (d *Drawing) redraw(change func()) (items []scene.Item, work int64) {
	g := d.game
	began := g.Instructions()
	if g.restoreInPlace(d.at) != nil {
		return nil, 0
	}
	change()
	if g.callToDraw("snapshot") == nil {
		items = g.items
	}
	return items, g.Instructions() - began + int64(d.at.State.Size())
}

// nudge adds 1 to a number, since that suits a count as well as a place. It changes a switch or a string too.
func nudge(m *vm.VM, owner trace.Path, key lua.LValue) {
	t, isTable := owner.ValueIn(m).(*lua.LTable)
	if !isTable {
		return
	}
	switch value := table.Of(t).Get(key).(type) {
	case lua.LNumber:
		m.Tables.Set(table.Of(t), key, value+1)
	case lua.LBool:
		m.Tables.Set(table.Of(t), key, !value)
	case lua.LString:
		m.Tables.Set(table.Of(t), key, value+"?")
	}
}

func influenceOf(before, after []scene.Item, nest []int) influence {
	// Items have no identity but their place in the list, so nothing can be told if some have come or gone.
	if len(after) != len(before) {
		return noInfluence
	}
	movesByOne := func(from, to float32) bool { return math.Abs(float64(to-from)-1) < 0.01 }
	found := noInfluence
	for depth, index := range nest {
		was, now := before[index], after[index]
		was.Previous = now.Previous
		switch {
		case was.Kind == scene.Text && was.Content != now.Content:
			return isItsText
		case movesByOne(was.Current.X, now.Current.X):
			return isItsX
		case movesByOne(was.Current.Y, now.Current.Y):
			return isItsY
		case reflect.DeepEqual(was, now):
		case depth == 0:
			found = changesIt
		default:
			found = min(found, changesAGroup)
		}
	}
	return found
}
