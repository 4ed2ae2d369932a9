package host

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/loop"
)

func liveMiB() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

// recordedGame lets the bot play the shipped game into a file.
func recordedGame(b *testing.B, mode string) (g *game, path string, recorder *replay.Recorder) {
	g, path = play(b, shipped(b), 1, session.Options{Bot: true, KeepHistory: true}), filepath.Join(b.TempDir(), "run.replay")
	testkit.Must(b, g.Start(g.Program(), rules.Setup{Seed: 1, Mode: mode}))
	recorder, err := g.History().RecordIn(path)
	testkit.Must(b, err)
	b.Cleanup(func() { recorder.Close() })
	return g, path, recorder
}

// opened does what Continue does, at any tick.
func opened(b *testing.B, path string, tick int) *session.Session {
	history, err := replay.Load(path, path)
	testkit.Must(b, err)
	s, err := session.New(session.Options{Scheduler: loop.Fixed()})
	testkit.Must(b, err)
	testkit.Must(b, s.Open(history, tick))
	s.Land()
	return s
}

// reportSeeks times 200 seeks at random, each in the session that next gives.
func reportSeeks(b *testing.B, name string, next func() *session.Session) {
	var times []float64
	for random := rand.New(rand.NewPCG(1, 1)); len(times) < 200; {
		s := next()
		tick := random.IntN(s.History().End().Tick)
		times = append(times, milliseconds(func() { s.Seek(tick); s.Land() }))
		testkit.Must(b, s.Fault())
	}
	b.Logf("%s: median %.1f ms, worst %.1f ms", name, median(times), slices.Max(times))
	report(b, slices.Max(times), name+"-worst-ms", 0, 50)
}

func BenchmarkSeek(b *testing.B) {
	g, path, recorder := recordedGame(b, rules.DefaultMode)
	g.steps(20_000)
	testkit.Must(b, recorder.Flush())
	for b.Loop() {
		reportSeeks(b, "live", func() *session.Session { return g.Session })
		reportSeeks(b, "just-opened", func() *session.Session { return opened(b, path, 0) })
	}
}

func BenchmarkAnHourOfHistory(b *testing.B) {
	const hour = 3600 * session.StepsPerSecond
	for b.Loop() {
		g, path, recorder := recordedGame(b, "endless")
		before := liveMiB()
		g.steps(hour)
		testkit.Must(b, recorder.Flush()) // the file is now as a crash would leave it
		report(b, liveMiB()-before, "history-MiB", 0, 64)
		reportSeeks(b, "seek", func() *session.Session { return g.Session })

		var resumed *session.Session
		report(b, milliseconds(func() { resumed = opened(b, path, hour) }), "resume-ms", 0, 1000)
		report(b, float64(resumed.Progress().Tick), "steps", hour, hour)
		b.ReportMetric(float64(resumed.History().Size())/1e6, "file-MB")
	}
}

// BenchmarkRecording plays a game twice, a second by turns, so that both meet the same machine.
// It counts the time of all threads, the recorder's and the garbage collector's too.
func BenchmarkRecording(b *testing.B) {
	cpu := func() float64 {
		var usage syscall.Rusage
		testkit.Must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return float64(usage.Utime.Nano() + usage.Stime.Nano())
	}
	var with, without float64
	for b.Loop() {
		recorded, _, recorder := recordedGame(b, rules.DefaultMode)
		for plain := play(b, shipped(b), 1, session.Options{Bot: true}); plain.Playing(); {
			began := cpu()
			plain.steps(session.StepsPerSecond)
			between := cpu()
			recorded.steps(session.StepsPerSecond)
			testkit.Must(b, recorder.Flush())
			without, with = without+between-began, with+cpu()-between
		}
	}
	report(b, 100*(with/without-1), "percent-more", -100, 10)
}

// BenchmarkSaveToTrails loops wave 6 in the real window, and times a save until
// the screen has the new rules' mark. That comes in the same frame as their trails.
// A software renderer's share of that goes with the window's size.
func BenchmarkSaveToTrails(b *testing.B) {
	b.Run("1280x720", func(b *testing.B) { timeSavesToTrails(b, "1280", "720") })
	b.Run("640x360", func(b *testing.B) { timeSavesToTrails(b, "640", "360") })
}

func timeSavesToTrails(b *testing.B, width, height string) {
	d := newDesktop(b)
	d.saveAll(appended(shipped(b), "main.lua", `
		local plain_init, plain_update, plain_snapshot = init, update, snapshot
		function init() plain_init() for _ = 2, 6 do waves.next() end end
		function update(dt) plain_update(dt) print("tick " .. game.tick .. ".") end
		function snapshot() return { plain_snapshot(), { shape = "rect", x = 4, y = 4, w = 8, h = 8, color = require "edited" } } end`))
	d.save("edited.lua", `return "#f00"`)
	d.play("--bot", "--seed", "1")
	d.xdotool("windowsize", fmt.Sprint(d.window), width, height)
	d.awaitText(&d.stdout, "tick 900.")
	d.xdotool("key", "F2")

	var delays []float64
	for phase := rand.New(rand.NewPCG(1, 1)); b.Loop(); {
		time.Sleep(time.Duration(200+phase.IntN(50)) * time.Millisecond)
		color := []uint32{green, red}[len(delays)%2]
		delays = append(delays, milliseconds(func() {
			d.save("edited.lua", fmt.Sprintf(`return "#%06x"`, color))
			d.await("the new trails", func() bool { return d.pixel(2, 2) == rgb(color) })
		}))
	}
	slices.Sort(delays)
	b.Logf("median %.0f ms, worst %.0f ms", median(delays), delays[len(delays)-1])
	report(b, delays[len(delays)*95/100], "p95-ms", 0, 200)
}
