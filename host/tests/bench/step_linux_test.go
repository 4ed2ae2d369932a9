package bench

import (
	"runtime"
	"testing"

	"windfall/host/internal/session"
	"windfall/host/tests/internal/gametest"
	"windfall/host/tests/internal/measure"
)

// BenchmarkSnapshot plays the bot's season three times, a second by turns: as it is,
// with a game.cached that always calls its function, and with an empty snapshot().
func BenchmarkSnapshot(b *testing.B) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	const seconds = 180
	options := gametest.Options{Mode: "season", Bot: true}
	for b.Loop() {
		var games []*gametest.Game
		for _, change := range []string{"", gametest.Uncached, gametest.NoPicture} {
			games = append(games, gametest.Start(b, gametest.Append(gametest.Shipped(b), "main.lua", change), 1, options))
		}
		var took [3]float64
		for range seconds {
			for i, g := range games {
				began := threadMilliseconds(b)
				g.Step(session.StepsPerSecond)
				took[i] += threadMilliseconds(b) - began
			}
		}
		shipped, uncached, blank := took[0], took[1], took[2]
		b.ReportMetric(shipped/float64(games[0].Progress().Tick), "ms/step")
		b.ReportMetric(100*(1-blank/shipped), "%-snapshot")
		measure.Report(b, (shipped-blank)/(uncached-blank), "of-uncached-snapshot", 0, 0.5)
	}
}
