package input

import "slices"

// Control is one thing that a player can press or hold.
type Control int

const (
	Left Control = iota
	Right
	Up
	Down
	AimLeft
	AimRight
	AimUp
	AimDown
	Primary
	Secondary
	// FirstDeclared is the first of the buttons that the rules declare. The others follow it in order.
	FirstDeclared

	maxControls = FirstDeclared + MaxButtons
)

// builtInNames returns the names of the controls before FirstDeclared. Settings store them, so they never change.
func builtInNames() [FirstDeclared]string {
	return [...]string{"left", "right", "up", "down", "aim_left", "aim_right", "aim_up", "aim_down", "primary", "secondary"}
}

// basicControls are those of rules that declare no input.
func basicControls() []Control { return []Control{Left, Right, Up, Down, Primary, Secondary} }

// IsButton reports whether the control is no direction of either stick.
func (c Control) IsButton() bool { return c >= Primary }

// IsAim reports whether the control is a direction of the second stick.
func (c Control) IsAim() bool { return c >= AimLeft && c <= AimDown }

func (c Control) isBasic() bool { return c < FirstDeclared && !c.IsAim() }

// bit is only for a button.
func (c Control) bit() ButtonSet { return PrimaryButton << (c - Primary) }

// Scheme is the input that the rules have declared. The zero value is that of rules which declare none.
type Scheme struct {
	// Players is the most that can play, or 0 if the rules do not say.
	Players int
	HasAim  bool
	Buttons []Button
	// These are set if the rules have no use for that button. It then has no keys.
	NoPrimary, NoSecondary bool
}

// Button is one that the rules have declared.
type Button struct {
	Name, Title string
	// Keys and Keys2 are the defaults on the keyboard and the mouse for the first and the second person there.
	Keys, Keys2 []Key
	// Pad has the defaults on every gamepad.
	Pad []Key
}

// IsDeclared reports whether the rules have declared any input beyond what all have.
func (s Scheme) IsDeclared() bool { return s.Players > 0 || s.HasAim || len(s.Buttons) > 0 }

// PlayerCount returns the most that can play.
func (s Scheme) PlayerCount() int { return max(s.Players, 1) }

// Layout returns the names of the declared buttons.
func (s Scheme) Layout() Layout {
	names := make([]string, len(s.Buttons))
	for i, button := range s.Buttons {
		names[i] = button.Name
	}
	return layoutOf(names...)
}

// Controls lists those that each player has: the directions, and then the buttons.
func (s Scheme) Controls() (controls []Control) {
	for c := range FirstDeclared + Control(len(s.Buttons)) {
		isUnused := (c.IsAim() && !s.HasAim) || (c == Primary && s.NoPrimary) || (c == Secondary && s.NoSecondary)
		if !isUnused {
			controls = append(controls, c)
		}
	}
	return controls
}

// Name returns what scripts and settings call a control.
func (s Scheme) Name(c Control) string {
	if c < FirstDeclared {
		return builtInNames()[c]
	}
	return s.Buttons[c-FirstDeclared].Name
}

// IndexOf returns the place in Buttons of the one with a name, or -1.
func (s Scheme) IndexOf(name string) int {
	return slices.IndexFunc(s.Buttons, func(button Button) bool { return button.Name == name })
}

// ControlNamed is the inverse of Name.
func (s Scheme) ControlNamed(name string) Control {
	builtIn := builtInNames()
	if index := slices.Index(builtIn[:], name); index >= 0 {
		return Control(index)
	}
	return FirstDeclared + Control(s.IndexOf(name))
}
