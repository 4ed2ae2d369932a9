package timeline

import (
	"fmt"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/vm/script"
)

// MaxMismatches is how many values of state a Departure lists. docs/reference/command-line.md states it.
const MaxMismatches = 100

// Departure is where other rules stop giving the run that was recorded.
type Departure struct {
	Tick int
	// Mismatches have the recording's values as Ours. There are none after a fault.
	Mismatches []rules.Mismatch
	// Fault is set if the other rules failed.
	Fault error
}

func (d *Departure) Error() string {
	if d.Fault != nil {
		return fmt.Sprintf("diverges at tick %d under these rules, with a fault:\n%v", d.Tick, d.Fault)
	}
	return fmt.Sprintf("diverges at tick %d under these rules:", d.Tick)
}

func (d *Departure) Unwrap() error { return d.Fault }

// VerifyUnder is Verify with a second game beside the recorded one, which gets the same inputs under another program. It
// compares them after every step and every edit. It returns the second where it stopped, if it began, and a *Departure if they differ.
func VerifyUnder(history *replay.History, program *script.Program, goOn func(tick int) error) (*Run, error) {
	recorded := &follower{history: history}
	if err := recorded.restart(); err != nil {
		return nil, &Divergence{Fault: err}
	}
	game, first, err := rules.StartWithSetup(program, history.Setup, nil)
	if err != nil {
		return nil, &Departure{Fault: err}
	}
	other := &Run{follower: follower{history: history}}
	other.follower.placeAt(replay.Keyframe{Checkpoint: first}, game)
	for {
		if err := compareFollowers(recorded, &other.follower); err != nil || !other.InPast() {
			return other, err
		}
		tick := recorded.sim.tick()
		if err := goOn(tick); err != nil {
			return other, err
		}
		if err := recorded.followNext(nil); err != nil {
			return other, &Divergence{After: tick, By: tick + 1, Fault: err}
		}
		if err := other.follower.followUnderOwnRules(); err != nil {
			return other, &Departure{Tick: recorded.sim.tick(), Fault: err}
		}
	}
}

// followUnderOwnRules is followNext, except that a reload loads the same program again.
func (f *follower) followUnderOwnRules() error {
	if !f.editIsNext() {
		return f.followStep((*rules.Game).Step, nil)
	}
	statement := f.history.Edits[f.edits].Statement
	f.edits++
	if statement != "" {
		return f.execute(statement)
	}
	return f.reload(f.sim.rules.Program(), nil)
}

func compareFollowers(recorded, other *follower) error {
	if recorded.divergence != nil {
		return recorded.divergence
	}
	tick := recorded.sim.tick()
	want, err := recorded.sim.checkpoint()
	if err != nil {
		return &Divergence{After: tick - 1, By: tick, Fault: err}
	}
	got, err := other.sim.checkpoint()
	if err != nil {
		return &Departure{Tick: tick, Fault: err}
	}
	if got.State.Equal(want.State) && got.Finished == want.Finished && got.Score == want.Score {
		return nil
	}
	mismatches := recorded.sim.game.Mismatches(other.sim.game, MaxMismatches)
	if len(mismatches) == 0 {
		// The bytes of such states have the names of functions and variables, which a clean-up may change.
		if want.State.HasCode() && got.State.HasCode() {
			return nil
		}
		mismatches = []rules.Mismatch{{Path: rules.StateName}}
	}
	return &Departure{Tick: tick, Mismatches: mismatches}
}
