package app

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/profile"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
)

// rebindPatience ends the wait by itself, because every button of a mouse is a possible answer.
const rebindPatience = 5 * time.Second

// rebinding is a control that waits for its new key.
type rebinding struct {
	control input.Control
	until   time.Time
	refused input.Key
}

func (a *App) capturing() bool { return a.polled.Before(a.menus.rebinding.until) }

func (a *App) capture(key input.Key) {
	switch waiting := &a.menus.rebinding; {
	case key == 0:
	case key == input.KeyEscape, key == input.PadStart:
		*waiting = rebinding{}
	case key.Reserved():
		waiting.refused = key
	default:
		control := waiting.control
		a.profile.ChangeSettings(func(s *settings) { s.Bindings.Bind(control, key) })
		*waiting = rebinding{}
	}
	a.menus.navigator.StopRepeating()
}

func (a *App) controlLabels() [input.Controls]string {
	declared := a.session.Declared()
	return [...]string{"Left", "Right", "Up", "Down", cmp.Or(declared.Primary, "Primary"), cmp.Or(declared.Secondary, "Secondary")}
}

func (a *App) openControls() {
	a.open(func() ui.Page {
		var rows []ui.Row
		for control, label := range a.controlLabels() {
			rows = append(rows, a.controlRow(input.Control(control), label))
		}
		return ui.Page{Title: "Controls", Width: 920, Back: a.back, Rows: append(rows,
			a.slider("Stick dead zone", 0, profile.MaxDeadZone, func(s *settings) *profile.Percent { return &s.DeadZone }).
				Noting("Raise it if things drift while you leave the stick alone"),
			ui.Button("Reset the controls", func() {
				a.profile.ChangeSettings(func(s *settings) { s.Bindings, s.DeadZone = input.DefaultBindings(), profile.DefaultDeadZone })
			}),
			ui.Button("Back", a.back),
		)}
	})
}

func (a *App) controlRow(control input.Control, label string) ui.Row {
	if waiting := a.menus.rebinding; a.capturing() && waiting.control == control {
		seconds := math.Ceil(waiting.until.Sub(a.polled).Seconds())
		row := ui.Row{Label: label, Value: fmt.Sprintf("Press a key or a button… %.0f", seconds), Note: "To cancel, wait, or press Esc or Start"}
		if waiting.refused != 0 {
			row.Note = a.keyName(waiting.refused) + " has a job already. Press another"
		}
		return row
	}
	var names []string
	for _, key := range slices.SortedStableFunc(slices.Values(a.profile.Settings().Bindings[control]), byDevice) {
		names = append(names, a.keyName(key))
	}
	return ui.Row{
		Label: label, Value: cmp.Or(strings.Join(names, ",  "), "None"),
		Note:  "Choose it, then press its new key or button",
		Press: func() { a.menus.rebinding = rebinding{control: control, until: a.polled.Add(rebindPatience)} },
	}
}

func byDevice(a, b input.Key) int { return cmp.Compare(a.Device(), b.Device()) }

func (a *App) keyName(key input.Key) string {
	if key >= input.KeyRight && key <= input.KeyUp {
		return [...]string{"→", "←", "↓", "↑"}[key-input.KeyRight]
	}
	return cmp.Or(a.platform.KeyName(key), key.String())
}

// bindingNames says what to press on the device that the player is using.
func (a *App) bindingNames() scene.BindingNames {
	bindings, device := a.profile.Settings().Bindings, a.deviceInUse()
	name := func(control input.Control) string {
		if keys := append(bindings.On(control, device), bindings[control]...); len(keys) > 0 {
			return a.keyName(keys[0])
		}
		return "(no key)"
	}
	axis := func(negative, positive input.Control) string {
		return [...]string{
			input.Keyboard: name(negative) + " " + name(positive), input.Mouse: "the mouse", input.Gamepad: "the stick",
		}[device]
	}
	return scene.BindingNames{
		scene.BindingX: axis(input.Left, input.Right), scene.BindingY: axis(input.Up, input.Down),
		scene.BindingPrimary: name(input.Primary), scene.BindingSecondary: name(input.Secondary),
		scene.BindingLeft: name(input.Left), scene.BindingRight: name(input.Right), scene.BindingUp: name(input.Up), scene.BindingDown: name(input.Down),
	}
}
