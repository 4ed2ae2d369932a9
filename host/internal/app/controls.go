package app

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"windfall/host/internal/input"
	"windfall/host/internal/profile"
	"windfall/host/internal/rules"
)

// controls has the controls that the rules on show declare, the player's choices of keys, and the resulting bindings.
type controls struct {
	declared rules.Declaration
	choices  input.Choices
	// inMenus has the keys of all players together.
	inMenus input.Bindings
	// prompts says what each character of game.binding stands for. It is nil until the controls are first worked out.
	prompts map[rune]prompt
}

// followControls works the keys out again if the rules or the settings have changed.
func (r *inputRouter) followControls() {
	c := &r.controls
	declared, choices := r.app.screens.shownSession().Declared(), r.app.profile.Settings().Choices
	isSame := c.prompts != nil && reflect.DeepEqual(declared.Input, c.declared.Input) && choices.Equal(&c.choices)
	c.declared = declared
	if isSame {
		return
	}
	keymap := choices.Keymap(declared.Input)
	r.party.Use(declared.Input, keymap)
	c.choices, c.inMenus, c.prompts = choices, keymap.Merged(), promptsOf(declared)
	// Space still chooses in menus when the rules have given it to a button of their own.
	c.inMenus[input.Primary] = slices.Concat(c.inMenus[input.Primary], choices.Bindings.On(input.Primary, input.Keyboard))
}

// isKeyOfButton reports whether a key presses a button for any player.
func (r *inputRouter) isKeyOfButton(key input.Key) bool { return r.controls.inMenus.HasAsButton(key) }

// slotOf returns where the keymap has a player's control on a device.
func (r *inputRouter) slotOf(player int, control input.Control, device input.Device) input.Slot {
	if device == input.Gamepad {
		return input.Slot{Entry: player, Control: control}
	}
	return input.Slot{Entry: r.party.KeySetOf(player), Control: control}
}

// bind stores a new key. It returns a line on what that did to another control, if anything.
func (r *inputRouter) bind(slot input.Slot, key input.Key) (news string) {
	keymap, scheme, device := r.party.Keymap(), r.controls.declared.Input, key.Device()
	r.app.profile.ChangeSettings(func(s *profile.Settings) { s.Bind(scheme, slot, key) })
	r.followControls()
	rivals := keymap.Rivals(slot, key)
	if len(rivals) == 0 {
		return ""
	}
	loser, now := rivals[0], r.party.Keymap()
	label := r.slotLabel(loser, slot, device)
	if keys := now[loser.Entry].On(loser.Control, device); len(keys) > 0 {
		return fmt.Sprintf("%s had that too, and now has %s", label, r.app.keys.list(keys))
	}
	return label + " had that, and has lost it"
}

// slotLabel names a slot's control, and its player too if the other slot is another player's.
func (r *inputRouter) slotLabel(slot, other input.Slot, device input.Device) string {
	label := controlLabel(r.controls.declared, slot.Control)
	for player := range input.MaxPlayers {
		if slot.Entry != other.Entry && r.slotOf(player, slot.Control, device) == slot {
			return fmt.Sprintf("Player %d's %s", player+1, label)
		}
	}
	return label
}

// controlLabel names a control as the rules have declared it.
func controlLabel(declared rules.Declaration, control input.Control) string {
	name := declared.Input.Name(control)
	switch {
	case control.IsAim():
		return cmp.Or(declared.Aim, "Aim") + " " + strings.TrimPrefix(name, "aim_")
	case control == input.Primary:
		return cmp.Or(declared.Primary, "Primary")
	case control == input.Secondary:
		return cmp.Or(declared.Secondary, "Secondary")
	case control >= input.FirstDeclared:
		return cmp.Or(declared.Input.Buttons[control-input.FirstDeclared].Title, asTitle(name))
	}
	return asTitle(name)
}

// asTitle turns a name such as "wall_jump" into "Wall jump".
func asTitle(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + strings.ReplaceAll(name[size:], "_", " ")
}
