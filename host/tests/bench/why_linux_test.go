package bench

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/app"
	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/paint"
	"windfall/host/internal/replay"
	"windfall/host/internal/scene"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
	"windfall/host/tests/internal/measure"
	"windfall/loop"
)

// blindPlatform is a window that draws nothing, so that a frame's time is the app's own.
type blindPlatform struct {
	pressed []input.Key
	shown   scene.Scene
}

func (p *blindPlatform) Poll() input.Events {
	events := input.Events{Pressed: p.pressed}
	p.pressed = nil
	return events
}

func (p *blindPlatform) Draw(s scene.Scene)    { p.shown = s }
func (*blindPlatform) Now() time.Time          { return time.Now() }
func (*blindPlatform) Wait(span time.Duration) { time.Sleep(span) }
func (*blindPlatform) OpenOffscreen(image.Point) (paint.Offscreen, error) {
	return nil, errors.ErrUnsupported
}

func (*blindPlatform) Capture(scene.Scene) image.Image    { return nil }
func (*blindPlatform) Play(scene.Sound)                   {}
func (*blindPlatform) SetSoundtrack(scene.Soundtrack)     {}
func (*blindPlatform) SetState(scene.WindowState)         {}
func (*blindPlatform) UseAssets(pack.Assets, func(error)) {}
func (*blindPlatform) KeyName(input.Key) string           { return "" }
func (*blindPlatform) Clipboard() string                  { return "" }

func (p *blindPlatform) DrawAtRest(s scene.Scene, _ func() bool) bool {
	p.Draw(s)
	return false
}

func (p *blindPlatform) shows(words string) bool {
	return slices.ContainsFunc(p.shown.Overlay, func(item scene.Item) bool { return strings.Contains(item.Content, words) })
}

// BenchmarkWhy asks about a value that only init() has written, so the search plays all three minutes.
func BenchmarkWhy(b *testing.B) {
	const ticks = 3 * 60 * session.StepsPerSecond
	scripts := gametest.Append(gametest.Shipped(b), "main.lua", "local begin = init function init() begin() state.a_constant = 1 end")
	g := gametest.Start(b, scripts, 7, gametest.Options{Bot: true, KeepHistory: true})
	path := b.TempDir() + "/run.replay"
	recorder, err := g.Run().History().RecordIn(path)
	testkit.Must(b, err)
	g.Step(ticks)
	testkit.Must(b, recorder.Close())
	if g.Progress().Tick != ticks {
		b.Fatalf("the run ended at tick %d", g.Progress().Tick)
	}

	var waits, longestFrames, cpu []float64
	for b.Loop() {
		history, err := replay.Load(path, path)
		testkit.Must(b, err)
		window := &blindPlatform{}
		game, err := app.New(window, app.Options{Session: session.Options{Scheduler: loop.Fixed()}, Replay: history})
		testkit.Must(b, err)
		press := func(keys ...input.Key) { window.pressed = keys; game.Frame() }
		press(input.KeyEnd, input.KeyF8)
		for !window.shows("state at tick 10800") {
			press()
		}
		press(input.KeyLeftCtrl, input.KeyDown)

		began, cpuBefore := time.Now(), processCPU(b)
		longest := measure.Milliseconds(func() { press(input.KeyLeftCtrl, 'W') })
		for !window.shows("state.a_constant changed from nil to 1") {
			time.Sleep(time.Second / 60)
			longest = max(longest, measure.Milliseconds(game.Frame))
		}
		waits = append(waits, time.Since(began).Seconds())
		cpu = append(cpu, (processCPU(b)-cpuBefore)/1e9)
		longestFrames = append(longestFrames, longest)
		testkit.Must(b, game.Close())
	}
	b.Logf("the waits were %.2f s, and took %.2f s of CPU", waits, cpu)
	measure.Report(b, measure.Median(waits), "wait-s", 0, 2)
	measure.Report(b, measure.Median(longestFrames), "longest-frame-ms", 0, 50)
}
