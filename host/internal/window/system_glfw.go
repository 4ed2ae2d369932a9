//go:build !windows

package window

import (
	"image"
	"runtime"

	"github.com/ebitengine/purego"
	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/input"
)

// glfwSystem asks GLFW, which tells raylib of every event, though raylib keeps only the last state.
type glfwSystem struct {
	plainRaylib
	glfw   *glfw
	window uintptr
	// windowedSize is the size in pixels to come back to from fullscreen.
	windowedSize image.Point
	slots        [glfwJoysticks]joystickSlot
	// needsRefresh is set when the desktop asks for the picture, as X11 does for a window that is uncovered.
	needsRefresh bool
}

func openSystem(m *mouse, beforeKey func()) (system, error) {
	addresses, err := findGLFW()
	if err != nil {
		return nil, err
	}
	g, err := bindGLFW(addresses)
	if err != nil {
		return nil, err
	}
	s := &glfwSystem{plainRaylib: plainRaylib{mouse: m}, glfw: g, window: g.getCurrentContext()}
	var chosen system = s
	if g.getPlatform() == glfwPlatformWayland {
		chosen, err = openWayland(s)
		if err != nil {
			return nil, err
		}
	}
	s.hearMouse()
	s.hearKeys(beforeKey)
	g.setWindowRefreshCallback(s.window, purego.NewCallback(func(uintptr) { s.needsRefresh = true }))
	return chosen, nil
}

func (s *glfwSystem) hasLostPicture() bool { return s.needsRefresh }

func (s *glfwSystem) beforeSwap() { s.needsRefresh = false }

// afterPoll has nothing to do, since the mouse has been told already.
func (*glfwSystem) afterPoll() {}

func (s *glfwSystem) hearMouse() {
	var tellRaylib func(window uintptr, button, action, modifiers int32)
	onButton := purego.NewCallback(func(window uintptr, button, action, modifiers int32) {
		if action == glfwPress {
			s.mouse.onPress(input.MouseLeft + input.Key(button))
		}
		tellRaylib(window, button, action, modifiers)
	})
	purego.RegisterFunc(&tellRaylib, s.glfw.setMouseButtonCallback(s.window, onButton))

	onScroll := purego.NewCallback(func(_ uintptr, _, up float64) { s.mouse.onScroll(up) })
	s.glfw.setScrollCallback(s.window, onScroll)
}

// hearKeys also hides the modifiers from raylib. It uses them only to hold
// Caps Lock and Num Lock down for as long as their lock is on.
func (s *glfwSystem) hearKeys(beforeKey func()) {
	var tellRaylib func(window uintptr, key, scancode, action, modifiers int32)
	onKey := purego.NewCallback(func(window uintptr, key, scancode, action, _ int32) {
		beforeKey()
		// A Mac reports the lock's changes and not the key's, so each change is a tap.
		if runtime.GOOS == "darwin" && input.Key(key) == input.KeyCapsLock && rl.IsWindowFocused() {
			tellRaylib(window, key, scancode, glfwPress, 0)
			action = glfwRelease
		}
		tellRaylib(window, key, scancode, action, 0)
	})
	purego.RegisterFunc(&tellRaylib, s.glfw.setKeyCallback(s.window, onKey))
}

func (s *glfwSystem) setFullscreen(on bool) {
	if on {
		s.windowedSize = image.Pt(rl.GetRenderWidth(), rl.GetRenderHeight())
	}
	// On a Mac a fullscreen window stays above all others. With no other
	// monitor for those, it has to make way when it loses the focus.
	if runtime.GOOS == "darwin" {
		var makesWay int32
		if rl.GetMonitorCount() == 1 {
			makesWay = 1
		}
		s.glfw.setWindowAttrib(s.window, glfwAutoIconify, makesWay)
	}
	s.plainRaylib.setFullscreen(on)
	// On X11, a raylib that was also built for Wayland restores the size without the display's scale.
	forgetsScale := s.glfw.getPlatform() == glfwPlatformX11 && s.glfw.getWaylandMonitor != nil
	if !on && forgetsScale && rl.GetWindowScaleDPI().X != 1 {
		rl.SetWindowSize(s.windowedSize.X, s.windowedSize.Y)
	}
}
