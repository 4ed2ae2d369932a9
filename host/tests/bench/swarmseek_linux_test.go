package bench

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
	"windfall/host/tests/internal/measure"
)

// BenchmarkSeekWithASwarm seeks at random in three minutes of the rain, whose state is too large to keep many keyframes of.
func BenchmarkSeekWithASwarm(b *testing.B) {
	const ticks = 3 * 60 * session.StepsPerSecond
	scripts := testkit.Main(gametest.Rain(b, gametest.RainInASwarm, 50_000))
	g := gametest.Start(b, scripts, 1, gametest.Options{KeepHistory: true})
	path := filepath.Join(b.TempDir(), "run.replay")
	recorder, err := g.Run().History().RecordIn(path)
	testkit.Must(b, err)
	g.Step(ticks)
	testkit.Must(b, recorder.Close())

	for _, c := range []struct {
		name  string
		seeks int
		next  func() *session.Session
	}{
		{"played", 40, func() *session.Session { return g.Session }},
		{"just-opened", 10, func() *session.Session { return openAt(b, path, 0) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 1))
			var times, cpu []float64
			for b.Loop() {
				for range c.seeks {
					s, tick := c.next(), random.IntN(ticks)
					began := processCPU(b)
					times = append(times, measure.Milliseconds(func() { s.Playhead().Seek(tick); s.Playhead().FinishSeek() }))
					cpu = append(cpu, (processCPU(b)-began)/1e6)
					testkit.Must(b, s.Fault())
				}
			}
			b.Logf("CPU: median %.0f ms, worst %.0f ms", measure.Median(cpu), slices.Max(cpu))
			b.Logf("clock: median %.0f ms, worst %.0f ms", measure.Median(times), slices.Max(times))
			measure.Report(b, slices.Max(times), "worst-ms", 0, 250)
		})
	}
}
