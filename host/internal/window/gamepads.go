package window

import (
	"slices"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/input"
)

// joystick is how a device stands that is, or may be, a gamepad.
type joystick struct {
	// isMapped is set if it is known which of its buttons is which. Otherwise there is only the device.
	isMapped bool
	device   input.Joystick
	input.Pad
}

// gamepads turns what the gamepads do into events, of each by itself and of all as one.
type gamepads struct {
	mappings input.Mappings
	// count is how many joysticks the last poll found.
	count int
	held  []input.Key
	// heldOnEach has the buttons that are down, with their pads.
	heldOnEach []input.PadPress
	// unmapped has the joysticks that are plugged in and have been warned of.
	unmapped []input.Joystick
	// searched has the devices for which a mapping to adapt has been looked for.
	searched []input.Joystick
}

// UseMappings adds to the gamepads that the window knows. The next Poll has the warnings about them.
func (w *Window) UseMappings(mappings input.Mappings) {
	rl.SetGamepadMappings(mappings.String())
	w.gamepads.mappings = mappings
	w.events.Warnings = append(w.events.Warnings, mappings.Warnings...)
}

func (g *gamepads) collect(joysticks []joystick, events *input.Events) {
	g.count = len(joysticks)
	events.Gamepads = 0
	events.Stick, events.Aim, events.Pads = input.Stick{}, input.Stick{}, nil
	var held []input.Key
	var heldOnEach []input.PadPress
	var unmapped []input.Joystick
	for _, j := range joysticks {
		if !j.isMapped {
			if !g.tryToAdapt(j.device) {
				unmapped = append(unmapped, j.device)
			}
			continue
		}
		events.Gamepads++
		events.Pads = append(events.Pads, j.Pad)
		events.Stick, events.Aim = events.Stick.OrFurther(j.Stick), events.Aim.OrFurther(j.Aim)
		held = append(held, j.Held...)
		for _, button := range j.Held {
			heldOnEach = append(heldOnEach, input.PadPress{ID: j.ID, Key: button})
		}
	}
	events.PadPresses = append(events.PadPresses, replaceSet(&g.heldOnEach, heldOnEach)...)
	events.Pressed = append(events.Pressed, replaceSet(&g.held, held)...)
	for _, device := range replaceSet(&g.unmapped, unmapped) {
		events.Warnings = append(events.Warnings, g.mappings.ExplainMissing(device))
	}
}

// tryToAdapt reports whether it has just given a gamepad a mapping. The next poll shows whether that fits.
func (g *gamepads) tryToAdapt(device input.Joystick) bool {
	if slices.Contains(g.searched, device) {
		return false
	}
	g.searched = append(g.searched, device)
	line, found := g.mappings.Adapt(device)
	if found {
		rl.SetGamepadMappings(line)
	}
	return found
}

// replaceSet stores the members, each once, and returns those that the set did not have.
func replaceSet[T comparable](set *[]T, members []T) (added []T) {
	before := *set
	*set = nil
	for _, member := range members {
		if slices.Contains(*set, member) {
			continue
		}
		*set = append(*set, member)
		if !slices.Contains(before, member) {
			added = append(added, member)
		}
	}
	return added
}
