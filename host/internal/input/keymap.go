package input

import "slices"

// Keymap has the bindings of a whole game. The pad buttons of each entry are those of the player with that number.
// Its keys and mouse buttons are a key set: a share of the keyboard, which any one player may come to hold.
type Keymap [MaxPlayers]Bindings

// Slot is one control in one entry of a keymap.
type Slot struct {
	Entry   int
	Control Control
}

func (m *Keymap) on(slot Slot, device Device) []Key { return m[slot.Entry].On(slot.Control, device) }

// Merged returns the keys of every player and key set together.
func (m *Keymap) Merged() (all Bindings) {
	for i := range m {
		all.addFrom(&m[i], Keyboard, Mouse, Gamepad)
	}
	return all
}

// Rivals returns the other slots that would hear a key of a slot. Each player has a pad of their own, but all share one keyboard.
func (m *Keymap) Rivals(slot Slot, key Key) (rivals []Slot) {
	for entry := range m {
		if key.Device() == Gamepad && entry != slot.Entry {
			continue
		}
		for c := range maxControls {
			if other := (Slot{entry, c}); other != slot && m[entry].Has(c, key) {
				rivals = append(rivals, other)
			}
		}
	}
	return rivals
}

// NeededBy returns the slot that cannot give a key up to another. That is a control which all rules have,
// with no other key on the device, while the taker has none there to give it in exchange.
func (m *Keymap) NeededBy(taker Slot, key Key) (owner Slot, needed bool) {
	hasAnother := func(slot Slot) bool {
		return slices.ContainsFunc(m.on(slot, key.Device()), func(other Key) bool { return other != key })
	}
	// A mouse has too few buttons for each to stay where it is.
	if hasAnother(taker) || (key.Device() == Mouse && taker.Control.IsButton()) {
		return Slot{}, false
	}
	for _, rival := range m.Rivals(taker, key) {
		if rival.Control.isBasic() && !hasAnother(rival) {
			return rival, true
		}
	}
	return Slot{}, false
}

// bind makes a key a slot's only one on its device, and returns the slots that have changed. One that loses
// its last key on that device gets the replaced ones in exchange. Nothing changes if NeededBy finds an owner.
func (m *Keymap) bind(slot Slot, key Key) (changed []Slot) {
	if _, needed := m.NeededBy(slot, key); needed {
		return nil
	}
	device := key.Device()
	replaced := without(m.on(slot, device), func(other Key) bool { return other == key })
	rivals := m.Rivals(slot, key)
	for _, rival := range rivals {
		m[rival.Entry].remove(rival.Control, key)
		if len(m.on(rival, device)) == 0 {
			m[rival.Entry].add(rival.Control, replaced...)
		}
	}
	m[slot.Entry].replaceOn(slot.Control, device, []Key{key})
	return append(rivals, slot)
}
