package window

import (
	"runtime"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/scene"
)

// SetState applies what has changed since the last call.
func (w *Window) SetState(wanted scene.WindowState) {
	if wanted.Title != w.state.Title {
		rl.SetWindowTitle(wanted.Title)
	}
	if wanted.Fullscreen != w.state.Fullscreen {
		w.system.setFullscreen(wanted.Fullscreen)
	}
	if wanted.HideCursor && !w.state.HideCursor {
		rl.HideCursor()
	} else if w.state.HideCursor && !wanted.HideCursor {
		rl.ShowCursor()
	}
	w.state = wanted
}

// fitDisplay maximises a window that the display's scale has made too large, as on 1920×1080 at 150%.
func fitDisplay() {
	monitor := rl.GetCurrentMonitor()
	tooLarge := rl.GetRenderWidth() >= rl.GetMonitorWidth(monitor) || rl.GetRenderHeight() >= rl.GetMonitorHeight(monitor)
	// A Mac gives its display's size in points, and fits windows to it by itself.
	if tooLarge && rl.GetWindowScaleDPI().X > 1 && runtime.GOOS != "darwin" {
		rl.MaximizeWindow()
	}
}
