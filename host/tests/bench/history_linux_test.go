package bench

import (
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"testing"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
	"windfall/host/tests/internal/measure"
	"windfall/loop"
)

func liveMiB() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

// recordedGame lets the bot play the shipped game into a file.
func recordedGame(b *testing.B, mode string) (g *gametest.Game, path string, recorder *replay.Recorder) {
	g = gametest.Start(b, gametest.Shipped(b), 1, gametest.Options{Bot: true, KeepHistory: true})
	path = filepath.Join(b.TempDir(), "run.replay")
	testkit.Must(b, g.Start(g.Run().Program(), rules.Setup{Seed: 1, Mode: mode}))
	recorder, err := g.Run().History().RecordIn(path)
	testkit.Must(b, err)
	b.Cleanup(func() { recorder.Close() })
	return g, path, recorder
}

// openAt opens a replay at a tick, as Continue does at its end.
func openAt(b *testing.B, path string, tick int) *session.Session {
	history, err := replay.Load(path, path)
	testkit.Must(b, err)
	s, err := session.New(session.Options{Scheduler: loop.Fixed()})
	testkit.Must(b, err)
	testkit.Must(b, s.Open(history, tick))
	s.Playhead().FinishSeek()
	return s
}

// reportSeeks times 200 seeks at random, each in the session that next gives.
func reportSeeks(b *testing.B, name string, next func() *session.Session) {
	var times []float64
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		s := next()
		tick := random.IntN(s.Run().History().End().Tick)
		times = append(times, measure.Milliseconds(func() { s.Playhead().Seek(tick); s.Playhead().FinishSeek() }))
		testkit.Must(b, s.Fault())
	}
	b.Logf("%s: median %.1f ms, worst %.1f ms", name, measure.Median(times), slices.Max(times))
	measure.Report(b, slices.Max(times), name+"-worst-ms", 0, 50)
}

func BenchmarkSeek(b *testing.B) {
	g, path, recorder := recordedGame(b, rules.DefaultMode)
	g.Step(20_000)
	testkit.Must(b, recorder.Flush())
	for b.Loop() {
		reportSeeks(b, "live", func() *session.Session { return g.Session })
		reportSeeks(b, "just-opened", func() *session.Session { return openAt(b, path, 0) })
	}
}

func BenchmarkAnHourOfHistory(b *testing.B) {
	const hour = 3600 * session.StepsPerSecond
	for b.Loop() {
		g, path, recorder := recordedGame(b, "endless")
		before := liveMiB()
		g.Step(hour)
		testkit.Must(b, recorder.Flush()) // The file is now as a crash would leave it.
		measure.Report(b, liveMiB()-before, "history-MiB", 0, 64)
		reportSeeks(b, "seek", func() *session.Session { return g.Session })

		var resumed *session.Session
		measure.Report(b, measure.Milliseconds(func() { resumed = openAt(b, path, hour) }), "resume-ms", 0, 1000)
		measure.Report(b, float64(resumed.Progress().Tick), "steps", hour, hour)
		b.ReportMetric(float64(resumed.Run().History().Size())/1e6, "file-MB")
	}
}

// processCPU returns the nanoseconds that all threads have used.
func processCPU(b *testing.B) float64 {
	var usage syscall.Rusage
	testkit.Must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkRecording plays a game with and without a recording. The two take turns each second, so that a busy machine slows both alike.
// It counts the time of all threads, the recorder's and the garbage collector's too.
func BenchmarkRecording(b *testing.B) {
	var with, without float64
	for b.Loop() {
		recorded, _, recorder := recordedGame(b, rules.DefaultMode)
		plain := gametest.Start(b, gametest.Shipped(b), 1, gametest.Options{Bot: true})
		for plain.Playing() {
			began := processCPU(b)
			plain.Step(session.StepsPerSecond)
			between := processCPU(b)
			recorded.Step(session.StepsPerSecond)
			testkit.Must(b, recorder.Flush())
			without += between - began
			with += processCPU(b) - between
		}
	}
	measure.Report(b, 100*(with/without-1), "percent-more", -100, 10)
}
