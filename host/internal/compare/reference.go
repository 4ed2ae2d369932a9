package compare

import (
	"context"
	"math"
	"math/rand/v2"

	"windfall/host/internal/input"
	"windfall/host/internal/rules"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm/script"
)

// reference is a run with no scheduler. Its inputs are timed by the game's own clock, so every run can be given them.
type reference struct {
	setup      rules.Setup
	player     string
	inputs     []input.Step
	commonTick int
	hash       string
}

func playReference(ctx context.Context, program *script.Program, options Options, commonTick, steps int) (*reference, error) {
	run, err := timeline.Start(program, options.Setup, false, nil)
	if err != nil {
		return nil, err
	}
	ref := &reference{setup: run.Rules().Setup(), player: "bot"}
	next := func() (input.Step, error) { return run.Autoplay(nil) }
	if !options.Bot && !run.HasAutoplay() {
		var player input.RandomPlayer
		random := rand.New(rand.NewPCG(uint64(ref.setup.Seed), 0))
		ref.player = "random"
		next = func() (input.Step, error) { return player.Next(random, run.Rules().Declared().Input), nil }
	}
	playTo := func(tick int) error {
		for len(ref.inputs) < tick && !run.Progress().Finished && ctx.Err() == nil {
			in, err := next()
			if err != nil {
				return err
			}
			if err := run.Step(timeline.Step{Input: in, DT: timeline.FixedDT}, nil); err != nil {
				return err
			}
			ref.inputs = append(ref.inputs, in)
		}
		return ctx.Err()
	}
	if err := playTo(commonTick); err != nil {
		return nil, err
	}
	common, err := run.Checkpoint()
	if err != nil {
		return nil, err
	}
	ref.commonTick = common.Tick
	ref.hash = common.State.Hash()
	return ref, playTo(steps)
}

// between returns the input for a step from one tick to a later one, or within one. Each press reaches exactly one step.
func (ref *reference) between(from, to int) (in input.Step) {
	if to < 1 || to > len(ref.inputs) {
		return in
	}
	return ref.inputs[to-1].WithPressesOf(ref.inputs[from:to])
}

// rounding allows, in ticks, for times that are whole nanoseconds.
const rounding = 1e-6

// tickAt returns the step that a moment of the game's time, given in ticks, lies in or ends.
func tickAt(time float64) int { return int(math.Ceil(time - rounding)) }
