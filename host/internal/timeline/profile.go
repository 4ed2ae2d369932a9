package timeline

import (
	"context"

	"windfall/host/internal/rules"
)

// warmUpSteps come before a step that is counted in a fresh VM, so that the scripts' caches are as they were in play.
const warmUpSteps = 2

// Profile adds the steps that the run plays next to a profile, until it has that many steps. A seek or a reload may end it sooner.
func (r *Run) Profile(p *rules.Profile, steps int) {
	if game := r.follower.sim.game; game != nil {
		game.Profile(p, steps)
	}
}

// ProfileStep plays the step that led to a tick again, on a branch, and counts where its instructions go.
// The tick must be in the history, and not 0.
func (r *Run) ProfileStep(tick int) (rules.Breakdown, error) {
	history := r.History()
	branch := r.ForkAt(history.At(tick - 1 - warmUpSteps))
	f := &branch.follower
	if err := f.reach(context.Background(), branch.from); err != nil {
		return rules.Breakdown{}, err
	}
	var profile rules.Profile
	for f.sim.tick() < tick {
		if f.sim.tick() == tick-1 {
			f.sim.game.Profile(&profile, 1)
		}
		if err := f.followNext(nil); err != nil {
			return rules.Breakdown{}, err
		}
	}
	return profile.Breakdown(branch.Program()), nil
}
