package input

import (
	"encoding/json"
	"slices"
	"strings"
)

// Bindings lists the keys of each control. Copies share the lists, so nothing changes one in place.
type Bindings [maxControls][]Key

// DefaultBindings are those of rules that declare no input. They let each device play the whole game.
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

// HasKey reports whether a key is bound to any control.
func (b *Bindings) HasKey(key Key) bool { return anyHas(b[:], key) }

// HasAsButton reports whether a key is bound to any button.
func (b *Bindings) HasAsButton(key Key) bool { return anyHas(b[Primary:], key) }

func (b *Bindings) hasAsDirection(key Key) bool { return anyHas(b[:Primary], key) }

func anyHas(lists [][]Key, key Key) bool {
	return slices.ContainsFunc(lists, func(keys []Key) bool { return slices.Contains(keys, key) })
}

// Has reports whether a key is bound to a control.
func (b *Bindings) Has(c Control, key Key) bool { return slices.Contains(b[c], key) }

// On returns a control's keys on one device.
func (b *Bindings) On(c Control, device Device) []Key { return onDevice(b[c], device) }

// add gives a control the keys that it lacks.
func (b *Bindings) add(c Control, keys ...Key) {
	for _, key := range keys {
		if !b.Has(c, key) {
			b[c] = append(slices.Clip(b[c]), key)
		}
	}
}

func (b *Bindings) remove(c Control, keys ...Key) {
	b[c] = without(b[c], func(key Key) bool { return slices.Contains(keys, key) })
}

// replaceOn gives a control other keys on one device.
func (b *Bindings) replaceOn(c Control, device Device, keys []Key) {
	b.remove(c, b.On(c, device)...)
	b.add(c, keys...)
}

// addFrom adds all that other bindings have on some devices.
func (b *Bindings) addFrom(other *Bindings, devices ...Device) {
	for c, keys := range other {
		for _, key := range keys {
			if slices.Contains(devices, key.Device()) {
				b.add(Control(c), key)
			}
		}
	}
}

func onDevice(keys []Key, device Device) []Key {
	return without(keys, func(key Key) bool { return key.Device() != device })
}

func without(keys []Key, unwanted func(Key) bool) []Key {
	return slices.DeleteFunc(slices.Clone(keys), unwanted)
}

// MarshalJSON gives an object with a list of key names for each control that all rules have.
func (b Bindings) MarshalJSON() ([]byte, error) {
	byName := map[string][]Key{}
	for _, c := range basicControls() {
		byName[builtInNames()[c]] = b[c]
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
		for _, c := range basicControls() {
			if strings.EqualFold(name, builtInNames()[c]) && len(keys) > 0 {
				b[c] = keys
			}
		}
	}
	return nil
}
