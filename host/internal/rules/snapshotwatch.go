package rules

import (
	"math/rand/v2"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/inspect"
	"windfall/host/internal/vm/savestate"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/trace"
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
	g.putOffWatching(before.Effort())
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
	watches := make([]*trace.Watch, len(changes))
	for i, change := range changes {
		watches[i] = trace.NewWatch(g.vm, change.Keys)
	}
	beforeWrite := func(target, key lua.LValue) (after func()) {
		checks := map[int]func() bool{}
		for i, watch := range watches {
			if places[i].File != "" {
				continue
			}
			if hasChanged := watch.Before(target, key); hasChanged != nil {
				checks[i] = hasChanged
			}
		}
		if len(checks) == 0 {
			return nil
		}
		line := g.vm.RunningLine()
		return func() {
			for i, hasChanged := range checks {
				if hasChanged() {
					places[i] = line
				}
			}
		}
	}
	g.vm.Trace(&vm.Tracer{Write: beforeWrite, Made: func(*lua.LTable) {}})
	_ = g.callToDraw("snapshot") // It has just worked in the real game. If it fails here, some lines stay unknown.
	return places
}
