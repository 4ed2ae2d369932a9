package bench

import (
	"runtime"
	"testing"

	"windfall/host/internal/ghost"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
	"windfall/host/tests/internal/measure"
)

// BenchmarkGhost has the bot race its own first minute of a season, and times all that the ghost adds to a step.
func BenchmarkGhost(b *testing.B) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	const steps = 60 * session.StepsPerSecond
	options := gametest.Options{Mode: "season", Bot: true, KeepHistory: true}
	for b.Loop() {
		recorded := gametest.Start(b, gametest.Shipped(b), 1, options)
		recorded.Step(steps)
		recorded.UpdateHistory()
		player := gametest.Start(b, gametest.Shipped(b), 1, options)

		began := threadMilliseconds(b)
		race, err := ghost.NewRace(recorded.Run().History())
		testkit.Must(b, err)
		toStart := threadMilliseconds(b) - began

		var own, added []float64
		for tick := 1; tick <= steps; tick++ {
			began := threadMilliseconds(b)
			player.Step(1)
			stepped := threadMilliseconds(b)
			race.Follow(player.Run(), tick)
			race.Into(player.Run().Items(), 1)
			own = append(own, stepped-began)
			added = append(added, threadMilliseconds(b)-stepped)
		}
		if lead, isKnown := race.Standing().Lead(); lead != 0 || !isKnown {
			b.Fatalf("the bot does not tie with itself: %+v", race.Standing())
		}
		b.Logf("the bot's own step takes %.2f ms, and making the ghost %.0f ms", measure.Median(own), toStart)
		measure.Report(b, measure.Median(added), "added-cpu-ms", 0, 2)
	}
}
