package check

import (
	"fmt"
	"slices"
	"time"

	"windfall/host/internal/timeline"
)

// MaxStepInstructions is about what a modest machine runs in a step's 1/60 s. A count, unlike a time, is the same everywhere.
const MaxStepInstructions = 500_000

// Cost is that of update() and snapshot() together. The names are part of the command line's contract.
type Cost struct {
	MeanInstructions  int64   `json:"mean_instructions"`
	WorstInstructions int64   `json:"worst_instructions"`
	MedianMS          float64 `json:"median_ms"`
}

type stepCost struct{ instructions, inUpdate int64 }

// costs stays small however long a run is. A check may have thousands of runs, in the heap that bounds the scripts.
type costs struct {
	steps, total, worst int64
	lastSecond          [timeline.StepsPerSecond]stepCost
	// times has one step of each second.
	times []time.Duration
}

// nextIsTimed picks one step of each second, which is timed and not profiled, since a profile slows it down.
// That is a later step in each second, so that the profile still sees what happens once a second.
func (c *costs) nextIsTimed() bool {
	second := c.steps / timeline.StepsPerSecond
	return c.steps%timeline.StepsPerSecond == second%timeline.StepsPerSecond
}

func (c *costs) add(step stepCost, took time.Duration) {
	if c.nextIsTimed() {
		c.times = append(c.times, took)
	}
	c.lastSecond[c.steps%timeline.StepsPerSecond] = step
	c.steps++
	c.total += step.instructions
	c.worst = max(c.worst, step.instructions)
}

func costOf(playtests []*playtest) *Cost {
	var all costs
	for _, p := range playtests {
		all.steps += p.costs.steps
		all.total += p.costs.total
		all.worst = max(all.worst, p.costs.worst)
		all.times = append(all.times, p.costs.times...)
	}
	if all.steps == 0 {
		return nil
	}
	slices.Sort(all.times)
	median := all.times[len(all.times)/2]
	return &Cost{
		MeanInstructions:  all.total / all.steps,
		WorstInstructions: all.worst,
		MedianMS:          float64(median.Microseconds()) / 1000,
	}
}

// checkSpeed reports whether the last second's steps fit in a second, and adds a finding if they do not.
func (p *playtest) checkSpeed() bool {
	var all, inUpdate int64
	second := p.costs.lastSecond[:min(p.costs.steps, timeline.StepsPerSecond)]
	for _, step := range second {
		all += step.instructions
		inUpdate += step.inUpdate
	}
	if all <= timeline.StepsPerSecond*MaxStepInstructions {
		return true
	}
	slower := "update"
	if 2*inUpdate < all {
		slower = "snapshot"
	}
	message := fmt.Sprintf("%d steps took %d instructions each, most of them in %s(); above %d the game falls behind",
		len(second), all/int64(len(second)), slower, MaxStepInstructions)
	p.addFinding(Finding{Kind: Costly, Err: p.game.FaultAtFunction(slower, message)})
	return false
}
