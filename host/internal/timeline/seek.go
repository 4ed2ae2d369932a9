package timeline

import (
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
)

// Seek works for one slice towards a tick of the history, under the rules that
// the history had. Steps that it runs print and play into out. After a fault,
// the run is as near as it can get.
func (r *Run) Seek(tick int, out *rules.Output) (arrived bool, err error) {
	return r.seek(tick, out, nil)
}

func (r *Run) seek(tick int, out *rules.Output, onPicture func()) (arrived bool, err error) {
	if len(r.pending.inputs) > 0 {
		if _, err := r.Checkpoint(); err != nil {
			return false, err
		}
	}
	arrived, err = r.follower.seek(r.History().At(tick), out, onPicture)
	if len(r.uncommitted) > 0 && !r.follower.offHistory {
		r.uncommitted = nil
		r.preview = nil
	}
	return arrived, err
}

// CachedFrame is Seek for going backwards: it returns what a tick looked like, or nil
// if it needs another slice. It may leave the run at a later tick, because it keeps
// the pictures on the way to one tick, and those are the ones that are wanted next.
func (r *Run) CachedFrame(tick int) ([]scene.Item, error) {
	if picture := r.frames.picture(tick); picture != nil {
		return picture, nil
	}
	keep := func() { r.frames.add(r.Progress().Tick, r.Items(), r.Cues()) }
	if arrived, err := r.seek(tick, nil, keep); !arrived {
		return nil, err
	}
	keep()
	return r.frames.picture(tick), nil
}

// CachedCues returns the music and the loops of a tick that CachedFrame has returned, or else the run's own.
func (r *Run) CachedCues(tick int) rules.Cues {
	if r.frames.picture(tick) == nil {
		return r.Cues()
	}
	return r.frames.cues[tick-r.frames.firstTick]
}
