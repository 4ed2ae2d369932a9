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

type stepCost struct {
	instructions, inUpdate int64
	time                   time.Duration
}

func costOf(steps []stepCost) *Cost {
	if len(steps) == 0 {
		return nil
	}
	var cost Cost
	times := make([]time.Duration, len(steps))
	for i, step := range steps {
		cost.MeanInstructions += step.instructions
		cost.WorstInstructions, times[i] = max(cost.WorstInstructions, step.instructions), step.time
	}
	slices.Sort(times)
	cost.MeanInstructions /= int64(len(steps))
	cost.MedianMS = float64(times[len(times)/2].Microseconds()) / 1000
	return &cost
}

// keepsUp reports whether the last second's steps fit in a second.
func (t *trial) keepsUp() bool {
	var all, inUpdate int64
	second := t.costs[max(len(t.costs)-timeline.StepsPerSecond, 0):]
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
	t.found(Finding{Kind: Costly, Err: t.game.Blame(culprit, fmt.Sprintf(
		"%d steps took %d instructions each, most of them in %s(); above %d the game falls behind",
		len(second), all/int64(len(second)), culprit, MaxStepInstructions))})
	return false
}
