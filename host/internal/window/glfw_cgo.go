//go:build cgo && !windows

package window

/*
// Only the addresses are taken here. The true types are in glfw.go.
void glfwGetPlatform(), glfwGetCurrentContext(), glfwSetWindowAttrib(), glfwGetMonitors(), glfwWaitEventsTimeout();
void glfwSetKeyCallback(), glfwSetMouseButtonCallback(), glfwSetScrollCallback(), glfwSetWindowRefreshCallback();
void glfwJoystickPresent(), glfwGetGamepadState(), glfwGetJoystickName(), glfwGetJoystickGUID();
void glfwGetJoystickAxes(), glfwGetJoystickButtons(), glfwGetJoystickHats();

// This one is missing on a Mac, and where raylib-go was built for X11 alone.
#ifdef __linux__
__attribute__((weak)) void glfwGetWaylandMonitor();
static void *waylandMonitorFunction(void) { return glfwGetWaylandMonitor; }
#else
static void *waylandMonitorFunction(void) { return 0; }
#endif
*/
import "C"

// findGLFW returns the addresses of GLFW's functions, which raylib-go has compiled into this program.
func findGLFW() (map[string]uintptr, error) {
	return map[string]uintptr{
		"glfwGetPlatform":              uintptr(C.glfwGetPlatform),
		"glfwGetCurrentContext":        uintptr(C.glfwGetCurrentContext),
		"glfwSetWindowAttrib":          uintptr(C.glfwSetWindowAttrib),
		"glfwGetMonitors":              uintptr(C.glfwGetMonitors),
		"glfwWaitEventsTimeout":        uintptr(C.glfwWaitEventsTimeout),
		"glfwSetKeyCallback":           uintptr(C.glfwSetKeyCallback),
		"glfwSetMouseButtonCallback":   uintptr(C.glfwSetMouseButtonCallback),
		"glfwSetScrollCallback":        uintptr(C.glfwSetScrollCallback),
		"glfwSetWindowRefreshCallback": uintptr(C.glfwSetWindowRefreshCallback),
		"glfwJoystickPresent":          uintptr(C.glfwJoystickPresent),
		"glfwGetGamepadState":          uintptr(C.glfwGetGamepadState),
		"glfwGetJoystickName":          uintptr(C.glfwGetJoystickName),
		"glfwGetJoystickGUID":          uintptr(C.glfwGetJoystickGUID),
		"glfwGetJoystickAxes":          uintptr(C.glfwGetJoystickAxes),
		"glfwGetJoystickButtons":       uintptr(C.glfwGetJoystickButtons),
		"glfwGetJoystickHats":          uintptr(C.glfwGetJoystickHats),
		"glfwGetWaylandMonitor":        uintptr(C.waylandMonitorFunction()),
	}, nil
}
