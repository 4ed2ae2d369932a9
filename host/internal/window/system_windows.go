package window

import (
	"fmt"

	rl "github.com/gen2brain/raylib-go/raylib"
	"golang.org/x/sys/windows"

	"windfall/host/internal/input"
)

// win32System asks Windows itself, because raylib.dll has no symbols for the GLFW in it.
type win32System struct {
	plainRaylib
	window       uintptr
	isFullscreen bool
	needsPaint   bool

	getKeyState, getWindowLong, setWindowPos *windows.LazyProc
}

// openSystem puts a procedure of its own before GLFW's, to see each message of the mouse and the keys.
func openSystem(m *mouse, beforeKey func()) (system, error) {
	user32 := windows.NewLazySystemDLL("user32.dll")
	s := &win32System{
		plainRaylib:   plainRaylib{mouse: m},
		window:        uintptr(rl.GetWindowHandle()),
		getKeyState:   user32.NewProc("GetKeyState"),
		getWindowLong: user32.NewProc("GetWindowLongW"),
		setWindowPos:  user32.NewProc("SetWindowPos"),
	}
	callWindowProc := user32.NewProc("CallWindowProcW")
	var glfwProc uintptr
	ownProc := windows.NewCallback(func(window, message, wParam, lParam uintptr) uintptr {
		const wmKeyDown = 0x100
		if uint32(message) == wmKeyDown {
			beforeKey()
		}
		s.onMessage(uint32(message), uint16(wParam>>16))
		result, _, _ := callWindowProc.Call(glfwProc, window, message, wParam, lParam)
		return result
	})
	const gwlpWndProc = ^uintptr(3) // -4
	glfwProc, _, err := user32.NewProc("SetWindowLongPtrW").Call(s.window, gwlpWndProc, ownProc)
	if glfwProc == 0 {
		return nil, fmt.Errorf("cannot hear the window's messages: %w", err)
	}
	return s, nil
}

// onMessage takes a message and the high word of its wParam.
func (s *win32System) onMessage(message uint32, detail uint16) {
	const (
		wmPaint       = 0xF
		wmLButtonDown = 0x201
		wmRButtonDown = 0x204
		wmMButtonDown = 0x207
		wmMouseWheel  = 0x20A
		wmXButtonDown = 0x20B
		wheelDelta    = 120
	)
	switch message {
	case wmPaint:
		s.needsPaint = true
	case wmLButtonDown:
		s.mouse.onPress(input.MouseLeft)
	case wmRButtonDown:
		s.mouse.onPress(input.MouseRight)
	case wmMButtonDown:
		s.mouse.onPress(input.MouseMiddle)
	case wmXButtonDown:
		s.mouse.onPress(input.MouseMiddle + input.Key(detail))
	case wmMouseWheel:
		s.mouse.onScroll(float64(int16(detail)) / wheelDelta)
	}
}

func (s *win32System) hasLostPicture() bool { return s.needsPaint }

func (s *win32System) beforeSwap() { s.needsPaint = false }

// isKeyDown does not trust raylib with a lock key, which it holds down for as long as the lock is on.
func (s *win32System) isKeyDown(key input.Key) bool {
	isDown := s.plainRaylib.isKeyDown(key)
	switch key {
	case input.KeyCapsLock:
		return isDown && s.isVirtualKeyDown(windows.VK_CAPITAL)
	case input.KeyNumLock:
		return isDown && s.isVirtualKeyDown(windows.VK_NUMLOCK)
	}
	return isDown
}

func (s *win32System) isVirtualKeyDown(key uintptr) bool {
	state, _, _ := s.getKeyState.Call(key)
	return int16(state) < 0
}

func (s *win32System) setFullscreen(on bool) {
	s.plainRaylib.setFullscreen(on)
	s.isFullscreen = on
}

// afterPoll lets other windows come before a fullscreen one. GLFW makes it topmost,
// and does so again whenever it is restored from the taskbar.
func (s *win32System) afterPoll() {
	const (
		gwlExStyle    = ^uintptr(19) // -20
		wsExTopmost   = 0x8
		hwndNoTopmost = ^uintptr(1) // -2
		swpNoSize     = 0x1
		swpNoMove     = 0x2
		swpNoActivate = 0x10
	)
	if !s.isFullscreen {
		return
	}
	if style, _, _ := s.getWindowLong.Call(s.window, gwlExStyle); style&wsExTopmost != 0 {
		// If this fails, the next poll tries again.
		_, _, _ = s.setWindowPos.Call(s.window, hwndNoTopmost, 0, 0, 0, 0, swpNoSize|swpNoMove|swpNoActivate)
	}
}
