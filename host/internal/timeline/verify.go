package timeline

import (
	"fmt"

	"windfall/host/internal/replay"
)

// Divergence is where a run that is played again stops being the one that was recorded.
type Divergence struct {
	// After is the last tick at which the two are known to agree, and By the first at which they differ.
	After, By int
	// Fault is set if the difference is that the scripts failed.
	Fault error
}

func (d *Divergence) Error() string {
	switch {
	case d.Fault != nil:
		return fmt.Sprintf("diverges after tick %d, with a fault that the recording does not have:\n%v", d.After, d.Fault)
	case d.By-d.After > 1:
		return fmt.Sprintf("diverges after tick %d: by tick %d the state is not the recorded one", d.After, d.By)
	}
	return fmt.Sprintf("diverges at tick %d: the state is not the recorded one", d.By)
}

func (d *Divergence) Unwrap() error { return d.Fault }

// Divergence returns the first that the run has met while it followed its history, or nil.
func (r *Run) Divergence() *Divergence { return r.follower.divergence }

// Verify plays a history from init(), using no keyframe, for as long as goOn
// returns nil. It returns the run where it stopped, if it began, and a
// *Divergence if that is why.
func Verify(history *replay.History, goOn func(tick int) error) (*Run, error) {
	r := &Run{follower: follower{history: history}, keepsHistory: true}
	if err := r.follower.restart(); err != nil {
		return nil, &Divergence{Fault: err}
	}
	for r.Divergence() == nil && r.InPast() {
		if err := goOn(r.Progress().Tick); err != nil {
			return r, err
		}
		if err := r.follower.followNext(nil); err != nil {
			tick := r.Progress().Tick
			return r, &Divergence{After: tick, By: tick + 1, Fault: err}
		}
	}
	if divergence := r.Divergence(); divergence != nil {
		return r, divergence
	}
	return r, nil
}

// Reproduce tries again the failed step that the history ends on, and returns what
// goes wrong. It needs the run to be at that end, and leaves it there.
//
// It uses the run's own VM and not a branch, because the fault may come of
// a variable outside state, which a branch would start afresh.
func (r *Run) Reproduce() error {
	sim := &r.follower.sim
	if _, err := sim.checkpoint(); err != nil {
		return err
	}
	recorded, found := r.History().FinalFault()
	if !found || r.InPast() || sim.game == nil || sim.progress().Finished {
		return nil
	}
	var fault error
	if r.wasPlayedByBot() {
		_, fault = sim.game.Autoplay(nil)
	}
	if fault == nil {
		fault = sim.game.Step(recorded.Input, FixedDT, nil)
	}
	if fault == nil {
		_, fault = sim.game.Save()
	}
	// The step was only a try, so the sim goes back whether it failed or not.
	return sim.recoverFrom(fault)
}
