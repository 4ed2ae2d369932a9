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
func (r *Run) Divergence() *Divergence { return r.divergence }

// Verify plays a history from init(), using no keyframe, for as long as goOn
// returns nil. It returns the run where it stopped, if it began, and a
// *Divergence if that is why.
func Verify(history *replay.History, goOn func(tick int) error) (*Run, error) {
	r := &Run{cursor: cursor{history: history}}
	if err := r.begin(); err != nil {
		return nil, &Divergence{Fault: err}
	}
	for r.divergence == nil && r.InPast() {
		if err := goOn(r.progress().Tick); err != nil {
			return r, err
		}
		if err := r.follow(nil); err != nil {
			tick := r.progress().Tick
			return r, &Divergence{After: tick, By: tick + 1, Fault: err}
		}
	}
	if r.divergence != nil {
		return r, r.divergence
	}
	return r, nil
}
