package timeline

import (
	"slices"

	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
)

// maxReelItems bounds the pictures that wait to be shown, at about 11 MiB. Four bodies of a swarm count as one.
const maxReelItems, bodiesPerItem = 100_000, 4

// Seek works for one slice towards a tick of the history, under the rules that
// the history had. Steps that it runs print and play into out. After a fault,
// the run is as near as it can get.
func (r *Run) Seek(tick int, out *rules.Output) (arrived bool, err error) {
	return r.seek(tick, out, nil)
}

func (r *Run) seek(tick int, out *rules.Output, each func()) (arrived bool, err error) {
	if len(r.pending) > 0 {
		if _, err := r.Checkpoint(); err != nil {
			return false, err
		}
	}
	arrived, err = r.approach(r.history.At(tick), out, each)
	if !r.astray {
		r.drafts = nil
	}
	return arrived, err
}

// Glimpse is Seek for going backwards: it returns what a tick looked like, or nil
// if it needs another slice. It may leave the run at a later tick, because the
// pictures on the way to one tick are those that are wanted next.
func (r *Run) Glimpse(tick int) ([]scene.Item, error) {
	if picture := r.reel.picture(tick); picture != nil {
		return picture, nil
	}
	keep := func() { r.reel.add(r.progress().Tick, r.items) }
	if arrived, err := r.seek(tick, nil, keep); !arrived {
		return nil, err
	}
	keep()
	return r.reel.picture(tick), nil
}

// reel holds the pictures of ticks that follow one another.
type reel struct {
	first    int
	pictures [][]scene.Item
	items    int
}

func (r *reel) picture(tick int) []scene.Item {
	if i := tick - r.first; i >= 0 && i < len(r.pictures) {
		return r.pictures[i]
	}
	return nil
}

func (r *reel) add(tick int, items []scene.Item) {
	switch last := len(r.pictures) - 1; {
	case last >= 0 && tick == r.first+last: // as after a reload
		r.items -= weigh(r.pictures[last])
		r.pictures = r.pictures[:last]
	case tick != r.first+len(r.pictures):
		*r = reel{first: tick}
	}
	r.pictures, r.items = append(r.pictures, keepable(items)), r.items+weigh(items)
	for r.items > maxReelItems && len(r.pictures) > 1 {
		r.first, r.items = r.first+1, r.items-weigh(r.pictures[0])
		r.pictures = slices.Delete(r.pictures, 0, 1)
	}
}

// keepable returns a copy that shares nothing with the game's buffers, and is never nil.
func keepable(items []scene.Item) []scene.Item {
	kept := append([]scene.Item{}, items...)
	for i := range kept {
		kept[i].Bodies = slices.Clone(kept[i].Bodies)
	}
	return kept
}

func weigh(items []scene.Item) int {
	bodies := 0
	for i := range items {
		bodies += len(items[i].Bodies)
	}
	return len(items) + bodies/bodiesPerItem
}
