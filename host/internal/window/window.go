// Package window is the boundary to raylib: drawing, sound and devices.
// Use it from the main goroutine only.
package window

import (
	"fmt"
	"image"
	"time"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/paint"
	"windfall/host/internal/scene"
)

// Options configure a window.
type Options struct {
	// FPS caps the frame rate. Nil follows the display, and 0 means no cap and no vsync.
	FPS    *int
	Assets pack.Assets
	// Warn hears of each asset that cannot be used.
	Warn func(error)
}

// Window shows scenes and gathers input.
type Window struct {
	painter  *paint.Painter
	renderer *renderer
	speaker  *speaker
	fps      *int
	deadline time.Time

	around scene.Surroundings
	// windowed is the size in pixels to come back to from fullscreen.
	windowed image.Point

	events input.Events
	// keys and buttons are those that are down.
	keys, buttons []input.Key
	mouse         rl.Vector2
	size          image.Point
	settledAt     time.Time
	hadFocus      bool
}

// Open opens the window and, if there is one, the audio device.
func Open(options Options) (*Window, error) {
	var complaint string
	rl.SetTraceLogLevel(rl.LogWarning)
	rl.SetTraceLogCallback(func(_ int, message string) {
		if complaint == "" {
			complaint = message
		}
	})
	flags := uint32(rl.FlagWindowResizable | rl.FlagWindowHighdpi | rl.FlagWindowAlwaysRun)
	if options.FPS == nil || *options.FPS > 0 {
		flags |= rl.FlagVsyncHint
	}
	rl.SetConfigFlags(flags)
	quietly(func() { rl.InitWindow(scene.Width, scene.Height, "Windfall") })
	rl.SetTraceLogLevel(rl.LogNone)
	if !rl.IsWindowReady() {
		return nil, fmt.Errorf("cannot open a window (%s)", complaint)
	}
	rl.SetExitKey(rl.KeyNull)
	rl.SetWindowMinSize(scene.Width/4, scene.Height/4)
	fitDisplay()
	if err := setIcon(options.Assets); err != nil {
		options.Warn(fmt.Errorf("the window's icon: %w", err))
	}

	renderer, err := newRenderer()
	if err != nil {
		rl.CloseWindow()
		return nil, err
	}
	return &Window{
		painter:  paint.New(options.Assets.Sprite, options.Warn),
		renderer: renderer,
		speaker:  openSpeaker(options.Assets, options.Warn),
		fps:      options.FPS,
	}, nil
}

// Close releases the window and the audio device.
func (w *Window) Close() {
	w.speaker.close()
	rl.CloseWindow()
}

// Now returns the wall time.
func (w *Window) Now() time.Time { return time.Now() }

// Play starts a sound.
func (w *Window) Play(sound scene.Sound) { w.speaker.play(sound) }

// Draw shows a scene, and returns when the next frame is due.
func (w *Window) Draw(s scene.Scene) {
	height := rl.GetRenderHeight()
	view := scene.Letterbox(rl.GetRenderWidth(), height)
	rl.BeginDrawing()
	rl.ClearBackground(rl.Black)
	w.renderer.draw(w.painter.Paint(s, view.Scale()), view, height)
	rl.EndDrawing()
	w.collect()
	w.waitForNextFrame()
}

// waitForNextFrame sleeps, where raylib would spin, and keeps listening: raylib
// holds only 16 key presses between two polls.
func (w *Window) waitForNextFrame() {
	const nap = 4 * time.Millisecond
	now := time.Now()
	if w.deadline = w.deadline.Add(w.framePeriod()); w.deadline.Before(now) {
		w.deadline = now
	}
	for time.Until(w.deadline) > nap {
		time.Sleep(nap)
		w.listen()
	}
	time.Sleep(time.Until(w.deadline))
}

func (w *Window) framePeriod() time.Duration {
	if w.fps != nil {
		if *w.fps == 0 {
			return 0
		}
		return time.Second / time.Duration(*w.fps)
	}
	// Vsync may do nothing. A cap just above the display's rate then stands in
	// for it, and stays out of its way when it works.
	if rate := rl.GetMonitorRefreshRate(rl.GetCurrentMonitor()); rate > 0 {
		return time.Second * 97 / 100 / time.Duration(rate)
	}
	return time.Second / 60
}
