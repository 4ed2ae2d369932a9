// Package window is the boundary to raylib: drawing, sound and devices.
// Use it from the main goroutine only.
package window

import (
	"fmt"
	"image"
	"time"
	"unsafe"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/input"
	"windfall/host/internal/loading"
	"windfall/host/internal/pack"
	"windfall/host/internal/paint"
	"windfall/host/internal/scene"
)

// These are how often the devices are read while the window waits. Waking up costs more than a simple game's step does.
const (
	quickPollInterval = 4 * time.Millisecond
	slowPollInterval  = 20 * time.Millisecond
)

// Window shows scenes and gathers input.
type Window struct {
	system   system
	painter  *paint.Painter
	renderer *renderer
	speaker  *speaker
	icons    *loading.Queue
	fps      *int
	deadline time.Time
	assets   pack.Assets
	warn     func(error)

	state scene.WindowState
	rest  rest

	events input.Events
	// keys are those of the keyboard that are down.
	keys     []input.Key
	mouse    mouse
	gamepads gamepads
	hadFocus bool
}

// Open opens the window and, if there is one, the audio device. Fps caps the frame
// rate: nil follows the display, and 0 means no cap and no vsync. UseAssets must come next.
func Open(fps *int) (*Window, error) { return OpenTitled("Windfall", fps) }

// OpenTitled is Open with a first title. X11 takes that for the name of the program too.
func OpenTitled(title string, fps *int) (*Window, error) {
	flags := uint32(rl.FlagWindowResizable | rl.FlagWindowHighdpi | rl.FlagWindowAlwaysRun)
	if fps == nil || *fps > 0 {
		flags |= rl.FlagVsyncHint
	}
	if err := initWindow(title, flags); err != nil {
		return nil, err
	}
	rl.SetExitKey(rl.KeyNull)
	rl.SetWindowMinSize(scene.Width/4, scene.Height/4)
	fitDisplay()

	w := &Window{fps: fps}
	warn := func(err error) { w.warn(err) }
	var err error
	w.renderer, err = newRenderer(warn)
	if err != nil {
		rl.CloseWindow()
		return nil, err
	}
	w.system, err = openSystem(&w.mouse, w.emptyKeyQueues)
	if err != nil {
		w.system = &plainRaylib{mouse: &w.mouse}
		w.events.Warnings = append(w.events.Warnings, fmt.Errorf("very short clicks may be lost: %w", err))
	}
	w.painter = paint.New(maxTextureSide(), warn)
	w.speaker = openSpeaker(warn)
	w.icons = loading.NewQueue()
	return w, nil
}

func initWindow(title string, flags uint32) error {
	returnFreedMemory()
	var firstWarning string
	rl.SetTraceLogLevel(rl.LogWarning)
	rl.SetTraceLogCallback(func(_ int, message string) {
		if firstWarning == "" {
			firstWarning = message
		}
	})
	rl.SetConfigFlags(flags)
	withoutStderr(func() { rl.InitWindow(scene.Width, scene.Height, title) })
	rl.SetTraceLogLevel(rl.LogNone)
	if !rl.IsWindowReady() {
		return fmt.Errorf("cannot open a window (%s)", firstWarning)
	}
	return nil
}

// UseAssets switches to new assets and reloads those that have changed. It has warn called
// once for each one that cannot be used.
func (w *Window) UseAssets(assets pack.Assets, warn func(error)) {
	before := w.assets
	w.assets = assets
	w.warn = warn
	w.painter.UseAssets(assets, func(name string) bool { return assets.Differs(before, pack.Sprites, name) })
	w.painter.UseFonts(assets, func(name string) bool { return assets.Differs(before, pack.Fonts, name) })
	w.speaker.useAssets(assets, func(name string) bool { return assets.Differs(before, pack.Sounds, name) })
	if assets.Differs(before, pack.Sprites, pack.IconName) {
		w.loadIcon()
	}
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
	w.icons.Collect()
	w.rest.shown.Forget()
	w.awaitDisplay()
	w.show(w.paint(s))
}

func (w *Window) awaitDisplay() {
	w.system.awaitDisplay(func() {
		w.collectKeys() // The wait may have brought presses, which the next poll would forget.
		w.collectEvents()
	})
}

func (w *Window) show(frame paint.Frame) {
	w.render(frame)
	w.system.beforeSwap()
	rl.SwapScreenBuffer() // EndDrawing would also poll, and would save its own screenshot on F12.
	w.collectEvents()
	w.waitForNextFrame()
}

// Capture returns the pixels of a scene, without the letterbox. It shows nothing.
// It waits for the sprites that are still loading.
func (w *Window) Capture(s scene.Scene) image.Image {
	w.rest.shown.Forget() // The textures may change, and the next frame would not know.
	for {
		frame := w.paint(s)
		w.renderer.updateTextures(frame)
		if !frame.Unfinished {
			break
		}
		w.Wait(10 * time.Millisecond)
	}
	view := w.render(w.paint(s))
	screen := rl.LoadImageFromScreen()
	defer rl.UnloadImage(screen)
	whole := image.NewRGBA(image.Rect(0, 0, int(screen.Width), int(screen.Height)))
	copy(whole.Pix, unsafe.Slice((*byte)(screen.Data), len(whole.Pix)))
	return whole.SubImage(image.Rect(view.X, view.Y, view.X+view.W, view.Y+view.H))
}

func (w *Window) paint(s scene.Scene) paint.Frame {
	return w.painter.Paint(s, scene.Letterbox(rl.GetRenderWidth(), rl.GetRenderHeight()).Scale())
}

func (w *Window) render(frame paint.Frame) scene.Viewport {
	height := rl.GetRenderHeight()
	view := scene.Letterbox(rl.GetRenderWidth(), height)
	rl.ClearBackground(rl.Black)
	w.renderer.draw(frame, view, height)
	return view
}

func (w *Window) waitForNextFrame() {
	now := time.Now()
	w.deadline = w.deadline.Add(w.framePeriod())
	if w.deadline.Before(now) {
		w.deadline = now
	}
	w.Wait(w.deadline.Sub(now))
}

// pollInterval is short if a press could begin and end unseen between two polls.
// The system queues keys and clicks, but a gamepad tells only how it stands now, and so does raylib alone.
func (w *Window) pollInterval() time.Duration {
	if _, isRaylibAlone := w.system.(*plainRaylib); isRaylibAlone || w.gamepads.count > 0 {
		return quickPollInterval
	}
	return slowPollInterval
}

// Wait sleeps, where raylib would spin, and keeps polling.
func (w *Window) Wait(span time.Duration) {
	end := time.Now().Add(span)
	for interval := w.pollInterval(); time.Until(end) > interval; {
		time.Sleep(interval)
		w.collectEvents()
	}
	time.Sleep(time.Until(end))
}

func (w *Window) framePeriod() time.Duration {
	if w.fps != nil {
		if *w.fps == 0 {
			return 0
		}
		return time.Second / time.Duration(*w.fps)
	}
	return w.system.minFramePeriod()
}
