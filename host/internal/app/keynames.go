package app

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"windfall/host/internal/command"
	"windfall/host/internal/input"
	"windfall/host/internal/ui"
)

// keyNames says what to press, in the player's keyboard layout and on the device that is in use.
type keyNames struct{ app *App }

func (k keyNames) of(key input.Key) string {
	if isArrow(key) {
		return usualKeyName(key)
	}
	return cmp.Or(k.app.platform.KeyName(key), usualKeyName(key))
}

func isArrow(key input.Key) bool { return key >= input.KeyRight && key <= input.KeyUp }

// usualKeyName is a key's name on a US keyboard.
func usualKeyName(key input.Key) string {
	if isArrow(key) {
		return [...]string{"→", "←", "↓", "↑"}[key-input.KeyRight]
	}
	return key.String()
}

// list names some keys, of any device.
func (k keyNames) list(keys []input.Key) string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = apartFromPunctuation(k.of(key))
	}
	return strings.Join(names, ",  ")
}

// ofAction names the key that has a fixed meaning in menus.
func (k keyNames) ofAction(action ui.Action) string { return k.of(k.onDevice(action.Keys())[0]) }

// ofCommand names the one key of a command that works best on the screen that is up.
// For a command with no key, it says how to find the command in the palette.
func (k keyNames) ofCommand(name string) string {
	c := k.app.commands.Named(name)
	keys := c.Keys
	if top := k.app.screens.top(); top.traits().hasTimebar && !is[*loopScreen](top) {
		keys = slices.Concat(c.TimelineKeys, c.Keys)
	} else if len(keys) == 0 {
		keys = c.TimelineKeys
	}
	if usable := k.onDevice(keys); len(usable) > 0 {
		return k.inHint(usable[0])
	}
	if len(c.CtrlKeys) > 0 {
		return k.withCtrl(c.CtrlKeys[:1])
	}
	return k.ofCommand(paletteCommand) + ", " + name
}

// ofCommands names the keys of a pair of commands, such as back and forward.
func (k keyNames) ofCommands(first, second string) string {
	return k.ofCommand(first) + " " + k.ofCommand(second)
}

// allOf names every key that a command has on the device in use, or is empty.
func (k keyNames) allOf(c command.Command) string {
	var names []string
	for _, key := range k.onDevice(slices.Concat(c.Keys, c.TimelineKeys)) {
		names = append(names, k.inHint(key))
	}
	if len(c.CtrlKeys) > 0 {
		names = append(names, k.withCtrl(c.CtrlKeys))
	}
	if c.NeedsHolding {
		return "Hold " + strings.Join(names, ",  ")
	}
	return strings.Join(names, ",  ")
}

// withCtrl names keys that go with Ctrl. A letter among them goes by its label, so the layout does not change it.
func (k keyNames) withCtrl(keys []input.Key) string {
	modifier := "Ctrl"
	if runtime.GOOS == "darwin" {
		modifier = "Cmd"
	}
	names, separator := make([]string, len(keys)), " or "
	for i, key := range keys {
		if key.Types() {
			names[i] = key.String()
		} else {
			names[i] = k.inHint(key)
		}
	}
	if len(keys) > 2 {
		separator = " "
	}
	return modifier + "+" + strings.Join(names, separator)
}

// apartFromPunctuation puts brackets round a name that would be taken for punctuation.
func apartFromPunctuation(name string) string {
	if slices.Contains([]string{",", ".", ";", ":"}, name) {
		return "[" + name + "]"
	}
	return name
}

// inHint keeps a name short.
func (k keyNames) inHint(key input.Key) string {
	switch name := k.of(key); name {
	case "Page Up":
		return "PgUp"
	case "Page Down":
		return "PgDn"
	default:
		return apartFromPunctuation(strings.TrimPrefix(name, "Pad "))
	}
}

// onDevice returns the gamepad's keys if that is in use and has any, and otherwise the keyboard's.
func (k keyNames) onDevice(keys []input.Key) []input.Key {
	on := func(device input.Device) []input.Key {
		return slices.DeleteFunc(slices.Clone(keys), func(key input.Key) bool { return key.Device() != device })
	}
	if buttons := on(input.Gamepad); len(buttons) > 0 && k.app.input.deviceInUse() == input.Gamepad {
		return buttons
	}
	return on(input.Keyboard)
}

// joinHints makes one line of the parts that are not empty.
func joinHints(parts ...string) string { return joinNonEmpty(parts, "   ·   ") }

func joinNonEmpty(parts []string, separator string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
