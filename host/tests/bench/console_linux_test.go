package bench

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"windfall/host/internal/rules"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/host/internal/timeline"
	"windfall/host/tests/internal/measure"
)

const threeMinutes = 180 * session.StepsPerSecond

// threadMilliseconds returns the CPU time of this thread, which leaves out the garbage collector's own threads.
func threadMilliseconds(b testing.TB) float64 {
	var used unix.Timespec
	testkit.Must(b, unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &used))
	return float64(used.Nano()) / 1e6
}

// BenchmarkAnswer types a question after every six seconds of the shipped game, and times it up to its text.
func BenchmarkAnswer(b *testing.B) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	questions := []string{"state.lives", "state", "score.streak_bonus()"}
	for b.Loop() {
		g, _, _ := recordedGame(b, rules.DefaultMode)
		var times, cpuTimes []float64
		for i := range 30 {
			g.Step(threeMinutes/30 - 1)
			cpuBefore := threadMilliseconds(b)
			times = append(times, measure.Milliseconds(func() {
				line, err := rules.ParseLine(questions[i%len(questions)])
				testkit.Must(b, err)
				reply, err := g.Enter(line)
				if err != nil || len(reply.Values) != 1 {
					b.Fatalf("%s gives %+v and %v", line.Source, reply, err)
				}
			}))
			cpuTimes = append(cpuTimes, threadMilliseconds(b)-cpuBefore)
		}
		b.Logf("median %.1f ms; its thread's CPU: median %.1f ms, worst %.1f ms", measure.Median(times), measure.Median(cpuTimes), slices.Max(cpuTimes))
		measure.Report(b, slices.Max(times), "worst-ms", 0, 50)
	}
}

// BenchmarkPlot watches a value over three minutes of the shipped game, while the playhead plays that run at 60 frames a second.
func BenchmarkPlot(b *testing.B) {
	g, path, recorder := recordedGame(b, rules.DefaultMode)
	g.Step(threeMinutes)
	testkit.Must(b, recorder.Flush())
	for b.Loop() {
		reportPlot(b, "live", g.Session)
		reportPlot(b, "just-opened", openAt(b, path, 0))
	}
}

func reportPlot(b *testing.B, name string, s *session.Session) {
	const frame = time.Second / 60
	expression, err := rules.ParseExpression("state.basket.x")
	testkit.Must(b, err)
	watch := timeline.NewWatch(expression)
	s.Playhead().Seek(0)
	s.Playhead().SetVelocity(1)
	// The first frame of a session proofreads its scripts, whether anything is watched or not.
	s.Advance(frame, nil)

	var firstValues, longestFrame float64
	began, cpuBefore := time.Now(), processCPU(b)
	for watch.Follow(s.Run()); watch.IsBusy(); {
		longestFrame = max(longestFrame, measure.Milliseconds(func() {
			nextFrame := time.After(frame)
			s.Advance(frame, nil)
			watch.Follow(s.Run())
			<-nextFrame
		}))
		if firstValues == 0 && watch.At(0).Kind != rules.Unread {
			firstValues = time.Since(began).Seconds() * 1000
		}
	}
	whole := time.Since(began).Seconds() * 1000
	if watch.Err() != nil || watch.At(threeMinutes).Kind != rules.NumberValue {
		b.Fatalf("the plot ends in %+v, with %v", watch.At(threeMinutes), watch.Err())
	}
	b.Logf("%s: %.0f ms of CPU, with that of the frames", name, (processCPU(b)-cpuBefore)/1e6)
	measure.Report(b, whole, name+"-ms", 0, 2000)
	measure.Report(b, firstValues, name+"-first-ms", 0, 250)
	measure.Report(b, longestFrame, name+"-frame-ms", 0, 100)
}
