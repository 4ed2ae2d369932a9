package input

import (
	"fmt"
	"strings"

	"windfall/host/internal/text"
)

// Key is a key or a button, of any device. A keyboard's keys are places on a
// US keyboard with GLFW's numbers, in which a letter's is its capital in ASCII.
type Key int32

const (
	KeySpace      Key = 32
	KeyEscape     Key = 256
	KeyEnter      Key = 257
	KeyTab        Key = 258
	KeyBackspace  Key = 259
	KeyInsert     Key = 260
	KeyDelete     Key = 261
	KeyRight      Key = 262
	KeyLeft       Key = 263
	KeyDown       Key = 264
	KeyUp         Key = 265
	KeyPageUp     Key = 266
	KeyPageDown   Key = 267
	KeyHome       Key = 268
	KeyEnd        Key = 269
	KeyCapsLock   Key = 280
	KeyNumLock    Key = 282
	KeyF1         Key = 290
	KeyF2         Key = 291
	KeyF3         Key = 292
	KeyF4         Key = 293
	KeyF5         Key = 294
	KeyF6         Key = 295
	KeyF7         Key = 296
	KeyF8         Key = 297
	KeyF9         Key = 298
	KeyF10        Key = 299
	KeyF11        Key = 300
	KeyF12        Key = 301
	KeyNum0       Key = 320
	KeyNumEnter   Key = 335
	KeyLeftShift  Key = 340
	KeyLeftCtrl   Key = 341
	KeyLeftAlt    Key = 342
	KeyLeftSuper  Key = 343
	KeyRightShift Key = 344
	KeyRightCtrl  Key = 345
	KeyRightAlt   Key = 346
	KeyRightSuper Key = 347
)

// The mouse's buttons, in raylib's order.
const (
	MouseLeft Key = 1000 + iota
	MouseRight
	MouseMiddle
	MouseLast Key = MouseLeft + 4
)

// A gamepad's buttons, in raylib's order, which starts at 1.
const (
	PadUp Key = 2001 + iota
	PadRight
	PadDown
	PadLeft
	PadY
	PadB
	PadA
	PadX
	PadLB
	PadLT
	PadRB
	PadRT
	PadBack
	PadGuide
	PadStart
	PadLeftStick
	PadRightStick
)

// Device is a kind of thing that has keys.
type Device int

const (
	Keyboard Device = iota
	Mouse
	Gamepad
)

// Device returns what the key is on.
func (k Key) Device() Device { return Device(k / 1000) }

// IsModifier reports whether the key is a Shift, a Ctrl, an Alt or a Super.
func (k Key) IsModifier() bool { return k >= KeyLeftShift && k <= KeyRightSuper }

// IsReserved reports whether the host keeps the key for one of its commands, so that no control can have it.
func (k Key) IsReserved() bool {
	return k == KeyEscape || k == KeyBackspace || (k >= KeyF1 && k <= KeyF12) || k == PadStart || k == PadBack
}

// Types reports whether the key gives a character in most layouts.
func (k Key) Types() bool {
	return (k >= KeySpace && k < KeyEscape) || (k >= KeyNum0 && k < KeyNumEnter)
}

// String returns the key's name. Settings store these names, so they never change.
func (k Key) String() string {
	if k > ' ' && k <= '`' {
		return string(rune(k))
	}
	// The keys of a group have consecutive numbers.
	groups := [...]struct {
		first Key
		names string
	}{
		{KeySpace, "Space"},
		{KeyEscape, "Esc,Enter,Tab,Backspace,Insert,Delete,Right,Left,Down,Up,Page Up,Page Down,Home,End"},
		{KeyCapsLock, "Caps Lock,Scroll Lock,Num Lock,Print Screen,Pause"},
		{KeyF1, "F1,F2,F3,F4,F5,F6,F7,F8,F9,F10,F11,F12"},
		{KeyNum0, "Num 0,Num 1,Num 2,Num 3,Num 4,Num 5,Num 6,Num 7,Num 8,Num 9,Num .,Num /,Num *,Num -,Num +,Num Enter,Num ="},
		{KeyLeftShift, "Shift,Ctrl,Alt,Super,Right Shift,Right Ctrl,Right Alt,Right Super,Menu"},
		{MouseLeft, "Left click,Right click,Middle click,Mouse 4,Mouse 5"},
		{PadUp, "Pad up,Pad right,Pad down,Pad left,Pad Y,Pad B,Pad A,Pad X,Pad LB,Pad LT,Pad RB,Pad RT," +
			"Pad Back,Pad Guide,Pad Start,Pad L3,Pad R3"},
	}
	for _, group := range groups {
		index := int(k - group.first)
		if index >= 0 && index <= strings.Count(group.names, ",") {
			return strings.Split(group.names, ",")[index]
		}
	}
	return fmt.Sprint("Key ", int(k))
}

// MarshalText returns the key's name.
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText takes a key's name as FindKey does.
func (k *Key) UnmarshalText(name []byte) error {
	key, found := FindKey(string(name))
	if !found {
		return fmt.Errorf("no key has that name%s", text.Suggest(string(name), KeyNames(Keyboard, Mouse, Gamepad)))
	}
	*k = key
	return nil
}
