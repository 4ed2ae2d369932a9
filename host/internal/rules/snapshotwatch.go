package rules

import (
	"math"
	"math/rand/v2"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/swarm"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/inspect"
	"windfall/host/internal/vm/savestate"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// A snapshot() that changes state is allowed, since the release allowed it, but gets a warning. Only saving the
// state before and after can tell. So a game looks at its first snapshot, and then as often as costs next to nothing.
const (
	// workPerWatchedByte is the instructions that pass between two looks, for each byte of the state.
	workPerWatchedByte = 1000
	// workPerStep counts the host's own share of a step, in instructions.
	workPerStep = 2000
	// A state up to smallState bytes is cheap enough to look at right after a restore, and in every step of a check.
	smallState = 32 << 10
)

// snapshotWatch decides when to look.
type snapshotWatch struct {
	isThorough bool
	// hasWarned ends the looking, since finding the line takes a game of its own.
	hasWarned  bool
	stateBytes int
	// dueAt is an amount of work, as Game.work counts it.
	dueAt int64
}

// WatchEverySnapshot makes the game look at each snapshot for changes to state, while that is small.
func (g *Game) WatchEverySnapshot() { g.watch.isThorough = true }

func (g *Game) work() int64 { return g.Instructions() + workPerStep*int64(g.progress.Tick) }

func (g *Game) putOffWatching(stateBytes int) {
	g.watch.stateBytes = stateBytes
	g.watch.dueAt = g.work() + workPerWatchedByte*int64(stateBytes)
}

func (g *Game) isWatchDue() bool {
	w := &g.watch
	return g.out != nil && !w.hasWarned && (g.work() >= w.dueAt || w.isThorough && w.stateBytes <= smallState)
}

// snapshot calls snapshot() as a part of the run.
func (g *Game) snapshot() error {
	if !g.isWatchDue() {
		return g.callToDraw("snapshot")
	}
	random := g.vm.Random()
	before := g.stateWithoutRandom()
	if err := g.callToDraw("snapshot"); err != nil {
		return err
	}
	g.putOffWatching(before.Size())
	after := g.stateWithoutRandom()
	if before.Size() > 0 && after.Size() > 0 && !before.Equal(after) {
		g.watch.hasWarned = true
		g.warnOfChanges(before, random)
	}
	return nil
}

// stateWithoutRandom leaves the generator out, since a picture may use random numbers.
// It returns no bytes for a state that cannot be saved, which is a fault of its own.
func (g *Game) stateWithoutRandom() savestate.State {
	defer g.vm.SetRandom(g.vm.Random())
	g.vm.SetRandom(rand.PCG{})
	saved, _ := g.Save()
	return saved.State
}

// warnOfChanges is given the state and the generator from before the latest snapshot.
func (g *Game) warnOfChanges(before savestate.State, random rand.PCG) {
	earlier, err := g.rules.RestoreWithoutSnapshot(Checkpoint{g.progress, g.input, before}, nil)
	if err != nil {
		return
	}
	earlier.vm.SetRandom(random)
	changes := slices.DeleteFunc(g.Differences(earlier), func(d inspect.Difference) bool { return d.Variable.Name != StateName })
	for i, place := range earlier.placesOfChanges(changes) {
		if place.File == "" {
			place = g.FaultAtFunction("snapshot", "").Place
		}
		message := changes[i].Path + " is changed while the picture is made; snapshot() must only look, so change it in a step"
		g.warn(Warning{Topic: SnapshotChange, Message: message, Place: place})
	}
}

// placesOfChanges runs snapshot(), and returns the line that first makes each change, or the zero place.
func (g *Game) placesOfChanges(changes []inspect.Difference) []script.Place {
	places := make([]script.Place, len(changes))
	before := make([]any, len(changes))
	for i, change := range changes {
		before[i] = g.valueAt(change.Keys)
	}
	g.vm.Trace(func(ran script.Place) bool {
		for i, change := range changes {
			if places[i].File == "" && g.valueAt(change.Keys) != before[i] {
				places[i] = ran
			}
		}
		return slices.Contains(places, script.Place{})
	})
	_ = g.callToDraw("snapshot") // It has just worked in the real game. If it fails here, some lines stay unknown.
	return places
}

// swarmSample stands for a swarm, which is too large to compare after every instruction.
type swarmSample struct {
	length int
	body   swarm.Body
}

// valueAt returns something to compare for the value that some keys lead to from state.
func (g *Game) valueAt(keys []lua.LValue) any {
	value := g.global(StateName)
	for ; len(keys) > 0 && value.Type() == lua.LTTable; keys = keys[1:] {
		value = table.Of(value.(*lua.LTable)).Get(keys[0])
	}
	if s := swarmOf(value); s != nil {
		sample := swarmSample{length: s.Len()}
		if len(keys) > 0 {
			if n, _ := keys[0].(lua.LNumber); n >= 1 && int(n) <= s.Len() {
				sample.body = s.At(int(n) - 1)
			}
		}
		return sample
	}
	if m := tileMapOf(value); m != nil {
		return sampleTile(m, keys)
	}
	if n, ok := value.(lua.LNumber); ok && math.IsNaN(float64(n)) {
		return vm.Text(n) // NaN would differ from itself.
	}
	return value
}
