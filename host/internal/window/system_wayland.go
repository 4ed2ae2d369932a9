//go:build !windows

package window

import (
	"time"
	"unsafe"

	"github.com/ebitengine/purego"
	rl "github.com/gen2brain/raylib-go/raylib"
)

// hiddenFramePeriod is how long a frame waits for a compositor that does not ask for it. No display is as slow.
const hiddenFramePeriod = 50 * time.Millisecond

// waylandSystem does its own vsync. The driver's waits in the swap until the compositor asks
// for a frame, which it never does while the window is hidden. This waits for the same
// request, which comes at the rate of the monitor that the window is on, but not for ever.
type waylandSystem struct {
	*glfwSystem
	hasVsync bool
	// isWaiting is set until the compositor has asked for the next frame.
	isWaiting bool

	// These are from libwayland-client.
	callbackInterface uintptr
	sendRequest       func(proxy uintptr, opcode uint32, arguments *uint64, resultInterface uintptr) (result uintptr)
	addListener       func(proxy uintptr, listener *uintptr, data uintptr) int32
	destroy           func(proxy uintptr)
	// listener is a wl_callback_listener. libwayland keeps its address, so it lives as long as the window.
	listener *uintptr
}

func openWayland(base *glfwSystem) (*waylandSystem, error) {
	// GLFW has loaded this already. Linking it would make X11's users need it too.
	library, err := purego.Dlopen("libwayland-client.so.0", purego.RTLD_LAZY)
	if err != nil {
		return nil, err
	}
	s := &waylandSystem{glfwSystem: base, hasVsync: rl.IsWindowState(rl.FlagVsyncHint)}
	s.callbackInterface, err = purego.Dlsym(library, "wl_callback_interface")
	if err != nil {
		return nil, err
	}
	purego.RegisterLibFunc(&s.sendRequest, library, "wl_proxy_marshal_array_constructor")
	purego.RegisterLibFunc(&s.addListener, library, "wl_proxy_add_listener")
	purego.RegisterLibFunc(&s.destroy, library, "wl_proxy_destroy")
	s.listener = new(purego.NewCallback(func(_, callback uintptr, _ uint32) {
		s.isWaiting = false
		s.destroy(callback)
	}))
	rl.ClearWindowState(rl.FlagVsyncHint)
	return s, nil
}

func (s *waylandSystem) awaitDisplay(poll func()) {
	deadline := time.Now().Add(hiddenFramePeriod)
	for s.isWaiting && time.Now().Before(deadline) {
		s.glfw.waitEventsTimeout(quickPollInterval.Seconds())
		poll()
	}
	if s.hasVsync && !s.isWaiting {
		const surfaceFrame = 3 // This is the opcode of wl_surface.frame, which takes effect with the next swap.
		callback := s.sendRequest(uintptr(rl.GetWindowHandle()), surfaceFrame, new(uint64), s.callbackInterface)
		s.isWaiting = callback != 0 && s.addListener(callback, s.listener, 0) == 0
	}
}

// minFramePeriod sets no cap. raylib would give the first monitor's rate, since a window is not told where it is.
func (*waylandSystem) minFramePeriod() time.Duration { return 0 }

// setFullscreen keeps raylib from moving the window to the first monitor. A request that names no output
// leaves the choice to the compositor, which takes the one that the window is on. GLFW always
// names one, so its record of that monitor has none for the length of the call.
func (s *waylandSystem) setFullscreen(on bool) {
	var count int32
	monitors := s.glfw.getMonitors(&count)
	if count > 0 {
		field := s.outputField(unsafe.Slice(monitors, count)[rl.GetCurrentMonitor()])
		output := *field
		*field = 0
		defer func() { *field = output }()
	}
	s.glfwSystem.setFullscreen(on)
}

// outputField finds the field that glfwGetWaylandMonitor reads, in a struct whose layout is private.
func (s *waylandSystem) outputField(monitor unsafe.Pointer) *uintptr {
	output := s.glfw.getWaylandMonitor(monitor)
	field := monitor
	for *(*uintptr)(field) != output {
		field = unsafe.Add(field, unsafe.Sizeof(output))
	}
	return (*uintptr)(field)
}
