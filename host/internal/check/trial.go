package check

import (
	"bytes"
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm/script"
)

const (
	// A state up to smallState bytes is saved after every step, and a larger one as often as a run does.
	smallState = 32 << 10
	// Runs with a state above hugeState take turns, since the limit on memory is the whole process's.
	hugeState = 1 << 20
	// probeGap is the mean of the steps between two restores, and every reloadEvery of those is a reload too.
	probeGap, reloadEvery = 120, 6
	// A run ends after this much work, in instructions, so that heavy rules get a shorter check and not a slower one.
	maxWork, itemWork, restoreWorkPerByte = 150_000_000, 30, 20
	// Restoring a huge state can take all of that, and a check that plays nothing would find nothing.
	leastSteps = timeline.StepsPerSecond
)

// trial is one run, and what it has shown.
type trial struct {
	program  *script.Program
	run      Run
	maxTicks int
	chance   *rand.Rand
	hands    input.Hands
	// turn is held from when the state is huge.
	turn    *sync.Mutex
	hasTurn bool

	game *rules.Game
	// saved is the latest checkpoint.
	saved  rules.Checkpoint
	inputs []input.Step
	work   int64
	out    rules.Output

	findings []Finding
	doubted  map[rules.NameWarning]bool
	drift    *drift
	used     usedNames
	costs    costs
}

func newTrial(program *script.Program, run Run, maxTicks int, turn *sync.Mutex) *trial {
	return &trial{
		program: program, run: run, maxTicks: maxTicks, turn: turn, doubted: map[rules.NameWarning]bool{}, used: usedNames{},
		chance: rand.New(rand.NewPCG(uint64(run.Seed), uint64(len(run.Player)))),
	}
}

func (t *trial) found(f Finding) {
	f.Run = new(t.run)
	t.findings = append(t.findings, f)
}

func (t *trial) carryOut(ctx context.Context) {
	t.play(ctx)
	t.watchVariables(ctx)
	if t.saved, t.inputs, t.doubted = (rules.Checkpoint{}), nil, nil; t.hasTurn {
		t.turn.Unlock()
	}
}

func (t *trial) awaitTurn() {
	if len(t.saved.State) > hugeState && !t.hasTurn {
		t.turn.Lock()
		t.hasTurn = true
	}
}

// play plays as a player does, and now and then beside a game that was restored.
func (t *trial) play(ctx context.Context) {
	t.awaitTurn()
	var err error
	if t.game, t.saved, err = rules.Start(t.program, rules.Setup{Seed: t.run.Seed, Mode: t.run.Mode}, &t.out); err != nil {
		t.found(faultFinding(err))
		return
	}
	t.takeOutput(nil)
	t.used.add(sound, t.game.Rules().Declared().Music)
	for probes := 0; t.goesOn(ctx); probes++ {
		t.probe(probes%reloadEvery == 0)
		if !t.stretch(ctx, t.nextGap()) {
			return
		}
	}
}

func (t *trial) nextGap() int { return 1 + t.chance.IntN(2*probeGap) }

func (t *trial) goesOn(ctx context.Context) bool {
	hasWorkLeft := t.work < maxWork || t.run.Ticks < leastSteps
	return !t.game.Progress().Finished && t.run.Ticks < t.maxTicks && hasWorkLeft && ctx.Err() == nil
}

// stretch plays up to the next probe, and reports whether the run can go on.
func (t *trial) stretch(ctx context.Context, steps int) bool {
	const twinSteps = 20
	twin := t.restoredTwin(t.game, t.saved, true)
	for i := 0; i < steps && t.goesOn(ctx); i++ {
		in, ok := t.nextInput()
		if !ok || !t.step(in) {
			return false
		}
		if twin != nil && (!twin.follow(in) || i == twinSteps-1 || i == steps-1 || !t.goesOn(ctx)) {
			twin.conclude()
			twin = nil
		}
	}
	return t.save()
}

func (t *trial) nextInput() (in input.Step, ok bool) {
	if t.run.Player == randomPlayer {
		return t.hands.Next(t.chance), true
	}
	in, err := t.game.Autoplay(&t.out)
	if err != nil {
		t.failed(err, true)
		return in, false
	}
	if t.saved.Tick == t.run.Ticks {
		if after, err := t.game.Save(); err != nil || !bytes.Equal(after.State, t.saved.State) {
			t.blameAutoplay(t.game, true)
			return in, false
		}
	}
	return in, true
}

func (t *trial) step(in input.Step) bool {
	t.inputs = append(t.inputs, in)
	began, before := time.Now(), t.game.Instructions()
	if err := t.game.Step(in, timeline.FixedDT, &t.out); err != nil {
		t.failed(err, false)
		return false
	}
	cost := stepCost{t.game.Instructions() - before, t.game.UpdateInstructions()}
	t.costs.add(cost, time.Since(began))
	t.work += cost.instructions + itemWork*int64(len(t.game.Items()))
	t.takeOutput(nil)
	if (len(t.saved.State) <= smallState || len(t.inputs)%replay.StepsPerHash == 0) && !t.save() {
		return false
	}
	t.run.Ticks++
	return t.keepsUp()
}

func (t *trial) save() bool {
	if t.saved.Tick == t.game.Progress().Tick {
		return true
	}
	saved, err := t.game.Save()
	if err != nil {
		t.failed(err, false)
		return false
	}
	t.saved, t.work = saved, t.work+int64(len(saved.State))
	t.awaitTurn()
	return true
}

func (t *trial) failed(fault error, inAutoplay bool) {
	f := faultFinding(fault)
	f.steps = &failingSteps{t.program, t.inputs, inAutoplay}
	t.found(f)
	t.takeOutput(fault)
}

// takeOutput is given the step's fault, if any.
func (t *trial) takeOutput(fault error) {
	t.used.addFrom(t.game.Items(), &t.out)
	for i, doubt := range t.out.NameWarnings {
		if !t.doubted[doubt] && len(t.doubted) < maxNames && len(t.findings) < maxFindings {
			t.doubted[doubt], t.findings = true, append(t.findings, doubtFindings(t.program, t.out.NameWarnings[i:i+1], fault)...)
		}
	}
	t.out = rules.Output{}
}

// probe tries, on copies, what the host may do between two steps.
func (t *trial) probe(thorough bool) {
	t.work += restoreWorkPerByte * int64(len(t.saved.State))
	inForce := t.game.Rules()
	if t.game.HasHitboxes() {
		items, err := new(rules.HitboxRunner).Hitboxes(inForce, t.saved)
		if t.used.addFrom(items, &t.out); err != nil {
			t.found(faultFinding(err))
		}
	}
	if !thorough {
		return
	}
	if _, _, err := inForce.Reload(t.program, t.saved, nil, &t.out); err != nil {
		t.found(faultFinding(err))
	}
	if t.run.Player != botPlayer {
		return
	}
	if asked, err := inForce.RestoreWithoutSnapshot(t.saved, nil); err == nil {
		if _, err := asked.Autoplay(nil); err == nil { // the run itself will meet a fault
			t.blameAutoplay(asked, false)
		}
	}
}

// blameAutoplay names what a game has changed since it was at the latest checkpoint.
func (t *trial) blameAutoplay(asked *rules.Game, changedState bool) {
	changed := ""
	if changedState {
		changed = rules.StateName
	}
	if fresh, err := asked.Rules().RestoreWithoutSnapshot(t.saved, nil); err == nil {
		for _, d := range asked.Differences(fresh) {
			if isInState(d) || !changedState && !d.Extra {
				changed = describe(d)
				break
			}
		}
	}
	if changed != "" {
		t.found(Finding{Kind: Autoplay, Err: asked.FaultAtFunction("autoplay", "autoplay() changes "+changed+
			"; replays and rewinds do not call it, so it must only look")})
	}
}
