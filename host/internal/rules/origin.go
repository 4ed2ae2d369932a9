package rules

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/hit"
	"windfall/host/internal/scene"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
	"windfall/host/internal/vm/trace"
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
	from       *lua.LTable
	key, value lua.LValue
}

func (r read) isOfSameField(other read) bool { return r.from == other.from && r.key == other.key }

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
	d.Items = scene.CloneItems(g.items)
	return d, err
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
		d.reads = append(d.reads, read{t, key, value})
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
