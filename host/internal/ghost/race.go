// Package ghost plays a replay in step with the player's run. It puts
// the replay's player into the player's picture, and tells who is ahead.
//
// The ghost has a VM of its own, and the player's run learns nothing of it.
package ghost

import (
	"fmt"

	"windfall/host/internal/replay"
	"windfall/host/internal/scene"
	"windfall/host/internal/timeline"
)

// maxSlicesPerFrame lets the ghost keep up with a frame of slow steps, and still spreads a long seek over frames.
const maxSlicesPerFrame = 4

// Race is a ghost, and how the player stands against it.
type Race struct {
	ghost  *timeline.Run
	marker marker
	// tick is the one that the ghost was last sent to.
	tick int
	// picture is the ghost's own at that tick. It is nil if the ghost has not got there, or has left the field.
	picture  []scene.Item
	standing Standing
	// failedAt is the tick beyond which the ghost's scripts fail, if failure is set.
	failedAt int
	failure  error
	// scoreFault is the latest of counters(), in either run.
	scoreFault error
}

// Standing is the two scores at one moment of a race.
type Standing struct {
	Player, Ghost timeline.Score
	// GhostHasEnded is set once the ghost has played all that it can.
	GhostHasEnded bool
}

// Lead returns by how much the player is ahead, if the rules tell both scores.
func (s Standing) Lead() (points float64, isKnown bool) {
	return s.Player.Points - s.Ghost.Points, s.Player.IsKnown && s.Ghost.IsKnown
}

// NewRace takes over a history, to which it only adds keyframes.
func NewRace(history *replay.History) (*Race, error) {
	run, err := timeline.Open(history, 0)
	if err != nil {
		return nil, err
	}
	return &Race{ghost: run, marker: markerFor(run)}, nil
}

// Ghost returns the ghost's run, to be looked at.
func (r *Race) Ghost() *timeline.Run { return r.ghost }

// Standing returns the scores as they last stood side by side. Once the player has finished, the ghost's is its last.
func (r *Race) Standing() Standing { return r.standing }

// Follow takes the ghost towards the tick on show of the player's run. A long way takes several calls.
func (r *Race) Follow(player *timeline.Run, tick int) {
	isAtTick := player.Progress().Tick == tick
	wanted := tick
	if isAtTick && player.Progress().Finished {
		wanted = r.lastTick()
	}
	goal := min(wanted, r.lastTick())
	// A rewind shows pictures that were kept, and leaves the runs themselves at later ticks.
	if goal < r.tick || goal == r.tick && !isAtTick {
		r.picture = r.rewindTo(goal)
	} else {
		r.picture = r.playTo(goal)
	}
	r.tick = goal
	if goal != tick {
		r.picture = nil
	}
	if isAtTick && r.ghost.Progress().Tick == min(goal, r.lastTick()) {
		r.standing = Standing{Player: r.scoreOf(player), Ghost: r.scoreOf(r.ghost), GhostHasEnded: wanted >= r.lastTick()}
	}
}

func (r *Race) lastTick() int {
	if r.failure != nil {
		return r.failedAt
	}
	return r.ghost.History().End().Tick
}

// rewindTo returns the picture of a tick, or nil if the ghost has not reached that yet.
func (r *Race) rewindTo(tick int) []scene.Item {
	picture, fault := r.ghost.CachedFrame(tick)
	r.noteFault(fault)
	return picture
}

// playTo is rewindTo for going on. It brings the ghost's run itself to the tick.
func (r *Race) playTo(tick int) []scene.Item {
	for range min(max(tick-r.tick, 1), maxSlicesPerFrame) {
		arrived, fault := r.ghost.Seek(tick, nil)
		r.noteFault(fault)
		if arrived {
			return r.ghost.Items()
		}
		if fault != nil {
			break
		}
	}
	return nil
}

func (r *Race) noteFault(fault error) {
	if fault != nil {
		r.failure = fault
		r.failedAt = r.ghost.Progress().Tick
	}
}

func (r *Race) scoreOf(run *timeline.Run) timeline.Score {
	score, fault := run.Score()
	if fault != nil {
		r.scoreFault = fault
	}
	return score
}

// Problem returns why the ghost or the lead cannot be trusted, or nil.
func (r *Race) Problem() error {
	switch {
	case r.failure != nil:
		return fmt.Errorf("the ghost cannot go on, since its scripts fail:\n%w", r.failure)
	case r.ghost.Divergence() != nil:
		return fmt.Errorf("the ghost %w", r.ghost.Divergence())
	case r.scoreFault != nil:
		return fmt.Errorf("the lead cannot be shown, since counters() fails:\n%w", r.scoreFault)
	}
	return nil
}
