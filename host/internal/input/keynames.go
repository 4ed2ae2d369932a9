package input

import (
	"iter"
	"slices"
	"strings"
	"sync"
)

// FindKey returns the key with a name. Letter case, spaces and underscores do not matter, and other usual names count too.
func FindKey(name string) (Key, bool) {
	key, found := keysByPlainName()[plainName(name)]
	return key, found
}

// KeyNames lists the names of the keys on some devices, for a suggestion.
func KeyNames(devices ...Device) (names []string) {
	for key := range allKeys() {
		if name := key.String(); slices.Contains(devices, key.Device()) && !strings.HasPrefix(name, "Key ") {
			names = append(names, name)
		}
	}
	return names
}

func allKeys() iter.Seq[Key] {
	return func(yield func(Key) bool) {
		for _, span := range [...][2]Key{{KeySpace, 511}, {MouseLeft, MouseLast}, {PadUp, PadRightStick}} {
			for key := span[0]; key <= span[1]; key++ {
				if !yield(key) {
					return
				}
			}
		}
	}
}

func plainName(name string) string {
	if len(name) == 1 {
		return strings.ToLower(name)
	}
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), " ", ""), "_", "")
}

// keysByPlainName is worked out once, since the scripts declare their keys again in each new VM.
var keysByPlainName = sync.OnceValue(func() map[string]Key {
	byName := map[string]Key{" ": KeySpace}
	for key := range allKeys() {
		byName[plainName(key.String())] = key
		if onKeypad, found := strings.CutPrefix(plainName(key.String()), "num"); found && key != KeyNumLock {
			byName["kp"+onKeypad], byName["numpad"+onKeypad], byName["keypad"+onKeypad] = key, key, key
		}
	}
	for key, names := range otherNames() {
		for name := range strings.FieldsSeq(names) {
			byName[name] = key
		}
	}
	return byName
})

// otherNames has what keys are called in other engines and on other gamepads.
func otherNames() map[Key]string {
	return map[Key]string{
		KeySpace: "spacebar", KeyEscape: "escape", KeyEnter: "return", KeyDelete: "del", KeyInsert: "ins",
		KeyPageUp: "pgup", KeyPageDown: "pgdn",
		KeyLeft: "leftarrow arrowleft ←", KeyRight: "rightarrow arrowright →",
		KeyUp: "uparrow arrowup ↑", KeyDown: "downarrow arrowdown ↓",
		KeyLeftShift: "leftshift lshift shiftleft", KeyRightShift: "rshift shiftright",
		KeyLeftCtrl: "control leftctrl leftcontrol lctrl", KeyRightCtrl: "rightcontrol rctrl",
		KeyLeftAlt: "leftalt lalt", KeyRightAlt: "ralt altgr",
		',': "comma", '.': "period dot", '/': "slash", '\\': "backslash", ';': "semicolon", '\'': "apostrophe quote",
		'-': "minus", '=': "equal equals", '[': "leftbracket", ']': "rightbracket", '`': "grave backquote",
		MouseLeft:   "click mouseleft leftmouse mouse1",
		MouseRight:  "mouseright rightmouse mouse2",
		MouseMiddle: "mousemiddle middlemouse mouse3",
		PadLB:       "padl1 padleftshoulder padleftbumper", PadRB: "padr1 padrightshoulder padrightbumper",
		PadLT: "padl2 padlefttrigger", PadRT: "padr2 padrighttrigger",
		PadLeftStick: "padls padleftstick", PadRightStick: "padrs padrightstick", PadBack: "padselect",
		PadUp: "paddpadup paddpup", PadDown: "paddpaddown paddpdown", PadLeft: "paddpadleft paddpleft", PadRight: "paddpadright paddpright",
	}
}
