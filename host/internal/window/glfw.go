//go:build !windows

package window

import (
	"fmt"
	"unsafe"

	"github.com/ebitengine/purego"
)

// These are from glfw3.h.
const (
	glfwRelease, glfwPress = 0, 1
	glfwJoysticks          = 16
	glfwAutoIconify        = 0x00020006
	glfwPlatformWayland    = 0x00060003
	glfwPlatformX11        = 0x00060004
)

type glfwGamepadState struct {
	buttons [15]byte
	axes    [6]float32
}

// glfw is the part of GLFW's API that raylib uses and does not pass on. It is the very GLFW
// that is inside raylib: glfw_cgo.go and glfw_purego.go find its functions, each for its kind of build.
type glfw struct {
	getPlatform       func() int32
	getCurrentContext func() (window uintptr)
	setWindowAttrib   func(window uintptr, attribute, value int32)
	getMonitors       func(count *int32) *unsafe.Pointer
	waitEventsTimeout func(seconds float64)

	setKeyCallback, setMouseButtonCallback, setScrollCallback, setWindowRefreshCallback func(window, callback uintptr) (previous uintptr)

	joystickPresent                                      func(id int32) int32
	getGamepadState                                      func(id int32, state *glfwGamepadState) int32
	getJoystickName, getJoystickGUID                     func(id int32) string
	getJoystickAxes, getJoystickButtons, getJoystickHats func(id int32, count *int32) uintptr

	// getWaylandMonitor is nil if this GLFW was built without Wayland.
	getWaylandMonitor func(monitor unsafe.Pointer) (output uintptr)
}

func bindGLFW(addresses map[string]uintptr) (*glfw, error) {
	g := new(glfw)
	for name, function := range map[string]any{
		"glfwGetPlatform":              &g.getPlatform,
		"glfwGetCurrentContext":        &g.getCurrentContext,
		"glfwSetWindowAttrib":          &g.setWindowAttrib,
		"glfwGetMonitors":              &g.getMonitors,
		"glfwWaitEventsTimeout":        &g.waitEventsTimeout,
		"glfwSetKeyCallback":           &g.setKeyCallback,
		"glfwSetMouseButtonCallback":   &g.setMouseButtonCallback,
		"glfwSetScrollCallback":        &g.setScrollCallback,
		"glfwSetWindowRefreshCallback": &g.setWindowRefreshCallback,
		"glfwJoystickPresent":          &g.joystickPresent,
		"glfwGetGamepadState":          &g.getGamepadState,
		"glfwGetJoystickName":          &g.getJoystickName,
		"glfwGetJoystickGUID":          &g.getJoystickGUID,
		"glfwGetJoystickAxes":          &g.getJoystickAxes,
		"glfwGetJoystickButtons":       &g.getJoystickButtons,
		"glfwGetJoystickHats":          &g.getJoystickHats,
	} {
		if addresses[name] == 0 {
			return nil, fmt.Errorf("raylib's library has no symbol for %s", name)
		}
		purego.RegisterFunc(function, addresses[name])
	}
	if address := addresses["glfwGetWaylandMonitor"]; address != 0 {
		purego.RegisterFunc(&g.getWaylandMonitor, address)
	}
	return g, nil
}
