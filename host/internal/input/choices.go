package input

import (
	"maps"
	"slices"
)

// Choices are the keys that the players have bound, as the settings hold them.
type Choices struct {
	// Bindings has player 1's keys for the controls that all rules have. Only what differs from DefaultBindings is a choice.
	Bindings Bindings `json:"bindings"`
	// Players has all other choices, for each entry of a keymap, by the control's name.
	// A list replaces the defaults only on the devices that it has keys of.
	Players []map[string][]Key `json:"players,omitempty"`
}

// Equal reports whether two sets of choices are the same.
func (c *Choices) Equal(other *Choices) bool {
	sameKeys := slices.Equal[[]Key]
	sameChoices := func(a, b map[string][]Key) bool { return maps.EqualFunc(a, b, sameKeys) }
	return slices.EqualFunc(c.Bindings[:], other.Bindings[:], sameKeys) && slices.EqualFunc(c.Players, other.Players, sameChoices)
}

// Keymap returns the keys in force under some rules. A default makes way for a key that the player has put elsewhere.
func (c *Choices) Keymap(scheme Scheme) Keymap {
	defaults := scheme.defaultKeymap()
	m := defaults
	type onOneDevice struct {
		Slot
		device Device
	}
	var unchosen []onOneDevice
	for entry := range scheme.PlayerCount() {
		for _, control := range scheme.Controls() {
			for _, device := range [...]Device{Keyboard, Mouse, Gamepad} {
				slot := Slot{entry, control}
				if keys, isChosen := c.chosen(slot, scheme.Name(control), device); isChosen {
					m[entry].replaceOn(control, device, keys)
				} else {
					unchosen = append(unchosen, onOneDevice{slot, device})
				}
			}
		}
	}
	for _, at := range unchosen {
		for _, key := range defaults.on(at.Slot, at.device) {
			// A file that was edited by hand may give one key to two of the controls in Bindings.
			hasTaken := func(rival Slot) bool {
				return !defaults[rival.Entry].Has(rival.Control, key) && !(isInBindings(rival) && isInBindings(at.Slot))
			}
			if slices.ContainsFunc(m.Rivals(at.Slot, key), hasTaken) {
				m[at.Entry].remove(at.Control, key)
				scheme.addFreeKey(&m, at.Slot, at.device)
			}
		}
	}
	return m
}

func isInBindings(slot Slot) bool { return slot.Entry == 0 && slot.Control.isBasic() }

// chosen leaves out the keys that a command keeps, which may have been put in the file by hand.
func (c *Choices) chosen(slot Slot, name string, device Device) (keys []Key, isChosen bool) {
	isUnusable := func(key Key) bool { return key == 0 || key.IsReserved() }
	if isInBindings(slot) {
		defaults := DefaultBindings()
		listed := c.Bindings.On(slot.Control, device)
		keys = without(listed, isUnusable)
		hasOnlyUnusable := len(listed) > 0 && len(keys) == 0
		if !hasOnlyUnusable && !slices.Equal(keys, defaults.On(slot.Control, device)) {
			return keys, true
		}
	}
	if slot.Entry >= len(c.Players) {
		return nil, false
	}
	keys = without(onDevice(c.Players[slot.Entry][name], device), isUnusable)
	return keys, len(keys) > 0
}

// Bind makes a key a slot's only one on its device, as Keymap.bind does. It alters no list or map in place, since copies share those.
func (c *Choices) Bind(scheme Scheme, slot Slot, key Key) {
	device := key.Device()
	c.keepFreeKeys(scheme, device)
	m := c.Keymap(scheme)
	for _, changed := range m.bind(slot, key) {
		c.choose(changed, scheme.Name(changed.Control), device, m.on(changed, device))
	}
	c.keepFreeKeys(scheme, device)
}

// keepFreeKeys stores those that controls were given in place of their defaults. They would move when a handier one came free.
func (c *Choices) keepFreeKeys(scheme Scheme, device Device) {
	defaults, m := scheme.defaultKeymap(), c.Keymap(scheme)
	for entry := range scheme.PlayerCount() {
		for _, control := range scheme.Controls() {
			slot := Slot{entry, control}
			if keys := m.on(slot, device); len(keys) > 0 && !slices.Equal(keys, defaults.on(slot, device)) {
				c.choose(slot, scheme.Name(control), device, keys)
			}
		}
	}
}

// choose stores a control's keys on one device. With no keys, it forgets the choice.
func (c *Choices) choose(slot Slot, name string, device Device, keys []Key) {
	if isInBindings(slot) {
		defaults := DefaultBindings()
		usual := defaults.On(slot.Control, device)
		if len(keys) == 0 || slices.Equal(keys, usual) {
			// Bindings cannot tell this from no choice, but the rules may have other defaults.
			c.Bindings.replaceOn(slot.Control, device, usual)
		} else {
			c.Bindings.replaceOn(slot.Control, device, keys)
			keys = nil
		}
	}

	players := make([]map[string][]Key, max(len(c.Players), slot.Entry+1))
	for i := range players {
		players[i] = map[string][]Key{}
		if i < len(c.Players) {
			maps.Copy(players[i], c.Players[i])
		}
	}
	byName := players[slot.Entry]
	byName[name] = append(without(byName[name], func(key Key) bool { return key == 0 || key.Device() == device }), keys...)
	if len(byName[name]) == 0 {
		delete(byName, name)
	}
	for len(players) > 0 && len(players[len(players)-1]) == 0 {
		players = players[:len(players)-1]
	}
	c.Players = append([]map[string][]Key(nil), players...)
}
