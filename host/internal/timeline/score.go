package timeline

import (
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
)

// maxStateForFreshScore is the largest state, in bytes, that is saved only to have its score read.
const maxStateForFreshScore = 32 << 10

// Score is a run's score so far. Rules need not tell one before they finish.
type Score struct {
	Points  float64
	IsKnown bool
}

// scoreCache holds the score of one game at one tick, so that a paused game is not asked in every frame.
type scoreCache struct {
	side  rules.SideGame
	game  *rules.Game
	tick  int
	score Score
	fault error
}

// Score returns the final score of a finished run, and otherwise the score that counters() reports. Asking
// cannot change the run. A large state is read only once in 30 ticks, when it has been saved anyway.
func (r *Run) Score() (Score, error) {
	sim := &r.follower.sim
	if progress := sim.progress(); progress.Finished {
		return Score{Points: progress.Score, IsKnown: true}, nil
	}
	if sim.game == nil || !sim.game.HasCounters() {
		return Score{}, nil
	}
	r.score.update(sim)
	return r.score.score, r.score.fault
}

func (c *scoreCache) update(s *sim) {
	isLarge := s.keyframe.State.Effort() > maxStateForFreshScore
	tick := s.tick()
	if isLarge {
		// Every run is saved at these ticks, so two that are compared give the scores of one moment.
		tick -= tick % replay.StepsPerHash
	}
	// Each try after a fault would need a fresh VM.
	if c.game == s.game && (c.tick == tick || c.fault != nil) {
		return
	}
	c.game, c.tick = s.game, tick

	checkpoint := s.keyframe
	if !isLarge {
		var err error
		checkpoint, err = s.peek()
		if err != nil {
			return // The run reports a state that cannot be saved, so that is no news here.
		}
	}
	var counters map[string]float64
	counters, c.fault = c.side.Counters(s.rules, checkpoint)
	c.score.Points, c.score.IsKnown = counters["score"]
}
