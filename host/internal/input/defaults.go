package input

import "slices"

// The key sets that have keys from the start. In a game for one, the first has the whole keyboard.
const (
	leftKeys = iota
	rightKeys
	defaultKeySets
)

// defaultKeymap returns the keys of a player who has chosen none.
func (s Scheme) defaultKeymap() (m Keymap) {
	basic := DefaultBindings()
	m[leftKeys] = basic
	for player := 1; player < s.PlayerCount(); player++ {
		m[player].addFrom(&basic, Gamepad)
	}
	if s.PlayerCount() > 1 {
		for c, key := range map[Control]Key{Left: KeyLeft, Right: KeyRight, Up: KeyUp, Down: KeyDown, Primary: KeyEnter, Secondary: KeyRightShift} {
			m[leftKeys].remove(c, key)
			m[rightKeys].add(c, key)
		}
	}
	s.addDeclaredKeys(&m)
	for entry := range m {
		if s.NoPrimary {
			m[entry][Primary] = nil
		}
		if s.NoSecondary {
			m[entry][Secondary] = nil
		}
	}
	if s.HasAim {
		s.addAimKeys(&m)
	}
	s.addFreeKeys(&m)
	return m
}

func (s Scheme) keySets() int { return min(s.PlayerCount(), defaultKeySets) }

// addDeclaredKeys takes each from primary and secondary. A direction keeps its key too, so that Up can both jump and climb.
func (s Scheme) addDeclaredKeys(m *Keymap) {
	for i, button := range s.Buttons {
		for entry := range s.PlayerCount() {
			keys := slices.Concat(s.declaredKeys(m, button, entry), button.Pad)
			m[entry].add(FirstDeclared+Control(i), keys...)
			for other := range m {
				m[other].remove(Primary, keys...)
				m[other].remove(Secondary, keys...)
			}
		}
	}
}

// declaredKeys returns a button's keys in one key set. A key of a direction must not reach across the keyboard,
// so a button on Up is on W for the left half. A half that has been given no keys follows the other in that way.
func (s Scheme) declaredKeys(m *Keymap, button Button, set int) (keys []Key) {
	switch {
	case set >= s.keySets():
		return nil
	case s.keySets() == 1:
		return button.Keys
	}
	given := [defaultKeySets][]Key{leftKeys: button.Keys, rightKeys: button.Keys2}
	own, others := given[set], given[1-set]
	for _, key := range slices.Concat(own, others) {
		isOwn := slices.Contains(own, key)
		direction, isDirection := directionOf(m, key)
		switch {
		case isDirection && (isOwn || len(own) == 0 || m[set].Has(direction, key)):
			keys = append(keys, m[set].On(direction, Keyboard)...)
		case isOwn:
			keys = append(keys, key)
		}
	}
	return keys
}

func directionOf(m *Keymap, key Key) (Control, bool) {
	for c := Left; c <= Down; c++ {
		if m[leftKeys].Has(c, key) || m[rightKeys].Has(c, key) {
			return c, true
		}
	}
	return 0, false
}

// addAimKeys gives each key set the first cross of four keys that is wholly free.
func (s Scheme) addAimKeys(m *Keymap) {
	// Each is in the order left, right, up, down.
	ijkl, tfgh := []Key{'J', 'L', 'I', 'K'}, []Key{'F', 'H', 'T', 'G'}
	keypad, overArrows := []Key{KeyNum0 + 4, KeyNum0 + 6, KeyNum0 + 8, KeyNum0 + 5}, []Key{KeyDelete, KeyPageDown, KeyHome, KeyEnd}
	crosses := [defaultKeySets][][]Key{leftKeys: {tfgh, ijkl, keypad}, rightKeys: {ijkl, keypad, overArrows}}
	if s.keySets() == 1 {
		crosses[leftKeys] = [][]Key{ijkl, tfgh, keypad, overArrows}
	}
	for set := range s.keySets() {
		isTaken := func(key Key) bool { return !m.isFree(set, key) }
		index := slices.IndexFunc(crosses[set], func(cross []Key) bool { return !slices.ContainsFunc(cross, isTaken) })
		if index < 0 {
			continue
		}
		for i, key := range crosses[set][index] {
			m[set].add(AimLeft+Control(i), key)
		}
	}
}

// addFreeKeys gives a key to each control that has none, and a pad button to each button, for as long as there are free ones.
func (s Scheme) addFreeKeys(m *Keymap) {
	for entry := range s.PlayerCount() {
		for _, c := range s.Controls() {
			s.addFreeKey(m, Slot{entry, c}, Keyboard)
			s.addFreeKey(m, Slot{entry, c}, Gamepad)
		}
	}
}

func (s Scheme) addFreeKey(m *Keymap, slot Slot, device Device) {
	if len(m.on(slot, device)) > 0 {
		return
	}
	for _, key := range s.spareKeys(slot, device) {
		if m.isFree(slot.Entry, key) {
			m[slot.Entry].add(slot.Control, key)
			return
		}
	}
}

func (m *Keymap) isFree(entry int, key Key) bool {
	return len(m.Rivals(Slot{entry, maxControls}, key)) == 0
}

// spareKeys lists those that a slot may be given unasked, the handiest first.
func (s Scheme) spareKeys(slot Slot, device Device) []Key {
	left := append([]Key(" ZXCVEQRFBGT123456YH`"), KeyTab)
	right := []Key("MN,./;'POU[]0987-=\\")
	switch {
	case device == Gamepad && slot.Control.IsButton():
		return []Key{PadA, PadX, PadB, PadY, PadRB, PadLB, PadRT, PadLT, PadLeftStick, PadRightStick}
	case device != Keyboard || slot.Entry >= defaultKeySets:
		return nil
	case s.keySets() == 1:
		return slices.Concat(left, right)
	case slot.Entry == leftKeys:
		return left
	}
	return slices.Concat([]Key{KeyEnter}, right, []Key{KeyRightShift})
}
