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

func (c *costs) add(step stepCost, took time.Duration) {
	if c.steps%timeline.StepsPerSecond == 0 {
		c.times = append(c.times, took)
	}
	c.lastSecond[c.steps%timeline.StepsPerSecond] = step
	c.steps, c.total, c.worst = c.steps+1, c.total+step.instructions, max(c.worst, step.instructions)
}

func costOf(trials []*trial) *Cost {
	var all costs
	for _, t := range trials {
		all.steps, all.total, all.worst = all.steps+t.costs.steps, all.total+t.costs.total, max(all.worst, t.costs.worst)
		all.times = append(all.times, t.costs.times...)
	}
	if all.steps == 0 {
		return nil
	}
	slices.Sort(all.times)
	return &Cost{all.total / all.steps, all.worst, float64(all.times[len(all.times)/2].Microseconds()) / 1000}
}

// keepsUp reports whether the last second's steps fit in a second.
func (t *trial) keepsUp() bool {
	var all, inUpdate int64
	second := t.costs.lastSecond[:min(t.costs.steps, timeline.StepsPerSecond)]
	for _, step := range second {
		all, inUpdate = all+step.instructions, inUpdate+step.inUpdate
	}
	if all <= timeline.StepsPerSecond*MaxStepInstructions {
		return true
	}
	culprit := "update"
	if 2*inUpdate < all {
		culprit = "snapshot"
	}
	t.found(Finding{Kind: Costly, Err: t.game.FaultAtFunction(culprit, fmt.Sprintf(
		"%d steps took %d instructions each, most of them in %s(); above %d the game falls behind",
		len(second), all/int64(len(second)), culprit, MaxStepInstructions))})
	return false
}
