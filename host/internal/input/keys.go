package input

// Key is a key's place on a US keyboard. The numbers are GLFW's, in which a
// letter's is its capital in ASCII.
type Key int32

const (
	KeySpace      Key = 32
	KeyEscape     Key = 256
	KeyEnter      Key = 257
	KeyRight      Key = 262
	KeyLeft       Key = 263
	KeyDown       Key = 264
	KeyUp         Key = 265
	KeyF3         Key = 292
	KeyF5         Key = 294
	KeyLeftShift  Key = 340
	KeyRightShift Key = 344
)

// Bindings lists the keys of each control.
type Bindings [Controls][]Key

// DefaultBindings are the arrows or WASD, Space and Shift.
func DefaultBindings() Bindings {
	return Bindings{
		Left:      {KeyLeft, 'A'},
		Right:     {KeyRight, 'D'},
		Up:        {KeyUp, 'W'},
		Down:      {KeyDown, 'S'},
		Primary:   {KeySpace},
		Secondary: {KeyLeftShift, KeyRightShift},
	}
}

// Events is what happened at the window since it was last asked.
type Events struct {
	// Pressed has every key that went down, in order, and Held those still down.
	Pressed, Held []Key
	// Pointer is active only if it moved.
	Pointer Pointer
	Close   bool
}
