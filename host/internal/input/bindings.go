package input

import (
	"encoding/json"
	"slices"
	"strings"
)

// Control is one thing that the player can press or hold.
type Control int

const (
	Left Control = iota
	Right
	Up
	Down
	Primary
	Secondary
	Controls // how many there are
)

// String returns the name that settings store.
func (c Control) String() string {
	return [Controls]string{"left", "right", "up", "down", "primary", "secondary"}[c]
}

// Bindings lists the keys of each control. Copies share the lists, so nothing changes one in place.
type Bindings [Controls][]Key

// DefaultBindings let each device play the whole game.
func DefaultBindings() Bindings {
	return Bindings{
		Left:      {KeyLeft, 'A', PadLeft},
		Right:     {KeyRight, 'D', PadRight},
		Up:        {KeyUp, 'W', PadUp},
		Down:      {KeyDown, 'S', PadDown},
		Primary:   {KeySpace, MouseLeft, PadA},
		Secondary: {KeyLeftShift, KeyRightShift, MouseRight, PadX, PadRT},
	}
}

// Without returns the bindings with some keys removed. A control that loses its last key on a device gets its default ones there.
func (b Bindings) Without(unwanted func(Key) bool) Bindings {
	for c := range Controls {
		for _, key := range b[c] {
			if !unwanted(key) {
				continue
			}
			b[c] = without(b[c], func(other Key) bool { return other == key })
			if len(b.On(c, key.Device())) == 0 {
				b[c] = append(b[c], DefaultBindings().On(c, key.Device())...)
			}
		}
		if len(b[c]) == 0 {
			b[c] = DefaultBindings()[c]
		}
	}
	return b
}

// HasKey reports whether a key is bound to any control.
func (b Bindings) HasKey(key Key) bool {
	return slices.ContainsFunc(b[:], func(keys []Key) bool { return slices.Contains(keys, key) })
}

// Has reports whether a key is bound to a control.
func (b Bindings) Has(c Control, key Key) bool { return slices.Contains(b[c], key) }

// On returns a control's keys on one device.
func (b Bindings) On(c Control, device Device) []Key {
	return without(b[c], func(key Key) bool { return key.Device() != device })
}

// NeededBy returns the control that cannot give a key up to c. That is one which has
// no other key on the device, while c has none there to give it in exchange.
func (b Bindings) NeededBy(c Control, key Key) (owner Control, needed bool) {
	hasAnother := func(control Control) bool {
		return slices.ContainsFunc(b.On(control, key.Device()), func(other Key) bool { return other != key })
	}
	for other := range Controls {
		if other != c && b.Has(other, key) && !hasAnother(other) && !hasAnother(c) {
			return other, true
		}
	}
	return 0, false
}

// Bind makes key the control's only one on its device. A control that loses its last key
// on that device gets the replaced ones in exchange. If there are none, nothing changes.
func (b *Bindings) Bind(c Control, key Key) {
	if _, needed := b.NeededBy(c, key); needed {
		return
	}
	isKey := func(k Key) bool { return k == key }
	replaced := without(b.On(c, key.Device()), isKey)
	for other := range Controls {
		if other == c || !b.Has(other, key) {
			continue
		}
		b[other] = without(b[other], isKey)
		if len(b.On(other, key.Device())) == 0 {
			b[other] = append(b[other], replaced...)
		}
	}
	onSameDevice := func(k Key) bool { return k.Device() == key.Device() }
	b[c] = append(without(b[c], onSameDevice), key)
}

func without(keys []Key, unwanted func(Key) bool) []Key {
	return slices.DeleteFunc(slices.Clone(keys), unwanted)
}

// MarshalJSON gives an object with a list of key names for each control.
func (b Bindings) MarshalJSON() ([]byte, error) {
	byName := map[string][]Key{}
	for c := range Controls {
		byName[c.String()] = b[c]
	}
	return json.Marshal(byName)
}

// UnmarshalJSON leaves a control as it was unless it is given a key.
func (b *Bindings) UnmarshalJSON(encoded []byte) error {
	var byName map[string][]Key
	if err := json.Unmarshal(encoded, &byName); err != nil {
		return err
	}
	for name, keys := range byName {
		keys = without(keys, func(key Key) bool { return key == 0 })
		for c := range Controls {
			if strings.EqualFold(name, c.String()) && len(keys) > 0 {
				b[c] = keys
			}
		}
	}
	return nil
}
