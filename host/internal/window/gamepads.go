package window

import (
	"slices"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/input"
)

// joystick is how a device stands that is, or may be, a gamepad.
type joystick struct {
	// isMapped is set if it is known which of its buttons is which. Otherwise it has only a name, and perhaps an id.
	isMapped bool
	name, id string
	stick    input.Stick
	held     []input.Key
}

// gamepads turns what all the gamepads do into the events of one.
type gamepads struct {
	mappings input.Mappings
	held     []input.Key
	// unmapped has the names of the joysticks that are plugged in and have been warned of.
	unmapped []string
	// searched has the ids for which another version's mapping has been looked for.
	searched []string
}

// UseMappings adds to the gamepads that the window knows. The next Poll has the warnings about them.
func (w *Window) UseMappings(mappings input.Mappings) {
	rl.SetGamepadMappings(mappings.String())
	w.gamepads.mappings = mappings
	w.events.Warnings = append(w.events.Warnings, mappings.Warnings...)
}

func (g *gamepads) collect(joysticks []joystick, events *input.Events) {
	events.Gamepads = 0
	events.Stick = input.Stick{}
	var held []input.Key
	var unmapped []string
	for _, j := range joysticks {
		if !j.isMapped {
			if !g.tryOtherVersion(j.id) {
				unmapped = append(unmapped, j.name)
			}
			continue
		}
		events.Gamepads++
		if j.stick.Tilt() > events.Stick.Tilt() {
			events.Stick = j.stick
		}
		held = append(held, j.held...)
	}
	events.Pressed = append(events.Pressed, replaceSet(&g.held, held)...)
	for _, name := range replaceSet(&g.unmapped, unmapped) {
		events.Warnings = append(events.Warnings, g.mappings.ExplainMissing(name))
	}
}

// tryOtherVersion reports whether it has just given a gamepad a mapping. The next poll shows whether that fits.
func (g *gamepads) tryOtherVersion(id string) bool {
	if id == "" || slices.Contains(g.searched, id) {
		return false
	}
	g.searched = append(g.searched, id)
	line, found := g.mappings.FromOtherVersion(id)
	if found {
		rl.SetGamepadMappings(line)
	}
	return found
}

// replaceSet stores the members, each once, and returns those that the set did not have.
func replaceSet[T input.Key | string](set *[]T, members []T) (added []T) {
	slices.Sort(members)
	members = slices.Compact(members)
	for _, member := range members {
		if !slices.Contains(*set, member) {
			added = append(added, member)
		}
	}
	*set = members
	return added
}
