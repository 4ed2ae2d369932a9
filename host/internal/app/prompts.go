package app

import (
	"strings"

	"windfall/host/internal/input"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
)

// prompt is what a script has asked game.binding for. The player is counted from 0.
type prompt struct {
	name   string
	player int
}

func promptsOf(declared rules.Declaration) map[rune]prompt {
	prompts := map[rune]prompt{}
	for player := range declared.Input.PlayerCount() {
		for _, name := range declared.BindingNames() {
			prompts[declared.StandIn(name, player)] = prompt{name, player}
		}
	}
	return prompts
}

// ofStandIn returns the name that a prompt of the scripts shows.
func (k keyNames) ofStandIn(standIn rune) (name string, found bool) {
	r := &k.app.input
	p, found := r.controls.prompts[standIn]
	if !found {
		return "", false
	}
	return p.spell(r.controls.declared.Input, r.party.BindingsOf(p.player), r.deviceOf(p.player), k.of), true
}

// DefaultBindingNames names the keys that some rules have on a US keyboard, for a clip that anyone may see.
func DefaultBindingNames(declared rules.Declaration) scene.BindingNames {
	var party input.Party
	choices := input.Choices{Bindings: input.DefaultBindings()}
	party.Use(declared.Input, choices.Keymap(declared.Input))
	prompts := promptsOf(declared)
	return func(standIn rune) (name string, found bool) {
		p, found := prompts[standIn]
		if !found {
			return "", false
		}
		return p.spell(declared.Input, party.BindingsOf(p.player), input.Keyboard, usualKeyName), true
	}
}

// spell returns what the prompt shows to a player who has some keys, and is using a device.
func (p prompt) spell(scheme input.Scheme, bindings input.Bindings, device input.Device, nameOf func(input.Key) string) string {
	firstKeys := func(controls ...input.Control) string {
		names := make([]string, len(controls))
		for i, control := range controls {
			names[i] = "None"
			if keys := keysToShow(&bindings, control, device); len(keys) > 0 {
				names[i] = nameOf(keys[0])
			}
		}
		return strings.Join(names, " ")
	}
	stick := func(name string, directions ...input.Control) string {
		switch {
		case device == input.Gamepad:
			return name
		case device == input.Mouse && directions[0].IsAim() == scheme.HasAim:
			return "the mouse"
		}
		return firstKeys(directions...)
	}
	const moving, aiming = "the stick", "the right stick"
	switch p.name {
	case "x":
		return stick(moving, input.Left, input.Right)
	case "y":
		return stick(moving, input.Up, input.Down)
	case "aim":
		return stick(aiming, input.AimUp, input.AimLeft, input.AimDown, input.AimRight)
	case "aim_x":
		return stick(aiming, input.AimLeft, input.AimRight)
	case "aim_y":
		return stick(aiming, input.AimUp, input.AimDown)
	}
	control := scheme.ControlNamed(p.name)
	if control.IsAim() && len(bindings.On(control, device)) == 0 {
		return stick(aiming, control)
	}
	return firstKeys(control)
}

// keysToShow returns a control's keys on a device or, if it has none there, on any.
func keysToShow(bindings *input.Bindings, control input.Control, device input.Device) []input.Key {
	for _, on := range []input.Device{device, input.Keyboard} {
		if keys := bindings.On(control, on); len(keys) > 0 {
			return keys
		}
	}
	return bindings[control]
}
