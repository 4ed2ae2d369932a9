package window

import (
	"image"
	"slices"
	"time"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/input"
	"windfall/host/internal/paint"
	"windfall/host/internal/scene"
)

const (
	// stillFramePeriod paces the frames that are not drawn, since those do not wait for the display.
	stillFramePeriod = time.Second / 60
	// framesBeforeSleep keeps a slow fade smooth, which may look the same for a frame or two.
	framesBeforeSleep = 10
	// longestSleep is how late a change may be seen that nothing announces, such as a notice whose time is up.
	longestSleep = 100 * time.Millisecond
	// sleepPollInterval is under a frame, so that a key is heard as soon as ever.
	sleepPollInterval = 12 * time.Millisecond
	// A stick that nobody touches may be this far off its middle.
	stickDrift = 0.25
)

// rest is what a window remembers while the game stands still.
type rest struct {
	shown paint.LastFrame
	size  image.Point
	// stillFrames counts those in a row that had no input and were not drawn.
	stillFrames int
	hadInput    bool
}

// DrawAtRest is Draw for a game that stands still. It does not draw what the window shows already. Once nothing has
// changed for a while it sleeps, until there is input, hasNews says so, or a short time has passed.
func (w *Window) DrawAtRest(s scene.Scene, hasNews func() bool) (hasSlept bool) {
	w.icons.Collect()
	frame := w.paint(s)
	if w.needsPicture() || !w.rest.shown.LooksLike(frame) {
		w.rest.stillFrames = 0
		w.rest.shown.Keep(frame)
		w.rest.size = renderSize()
		w.awaitDisplay()
		w.show(frame)
		return false
	}
	w.rest.stillFrames++
	if w.rest.hadInput || frame.Unfinished {
		w.rest.stillFrames = 0
	}
	w.rest.hadInput = false
	if w.rest.stillFrames < framesBeforeSleep {
		w.Wait(stillFramePeriod)
		return false
	}
	w.sleep(hasNews)
	return true
}

func (w *Window) sleep(hasNews func() bool) {
	wasAway := w.events.Away
	for end := time.Now().Add(longestSleep); time.Now().Before(end); {
		time.Sleep(sleepPollInterval)
		w.collectEvents()
		if hasInput(w.events) || w.events.Away != wasAway || w.needsPicture() || hasNews() {
			return
		}
	}
}

// needsPicture reports whether the desktop no longer has the last picture, or has it at another size.
func (w *Window) needsPicture() bool { return w.system.hasLostPicture() || w.rest.size != renderSize() }

func renderSize() image.Point { return image.Pt(rl.GetRenderWidth(), rl.GetRenderHeight()) }

func hasInput(e input.Events) bool {
	isTilted := func(s input.Stick) bool { return s.X*s.X+s.Y*s.Y > stickDrift*stickDrift }
	hasKeys := len(e.Pressed) > 0 || len(e.Held) > 0 || len(e.Typed) > 0
	hasMouse := e.Pointer.Active || e.Wheel != 0 || len(e.Dropped) > 0
	return hasKeys || hasMouse || e.Close || slices.ContainsFunc([]input.Stick{e.Stick, e.Aim}, isTilted)
}
