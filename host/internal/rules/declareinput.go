package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/input"
	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

// maxDefaultKeys is for one list of a button.
const maxDefaultKeys = 16

// declareInput reads the fields of game.declare that are about input.
func (g *Game) declareInput(given *fieldReader) {
	d := &g.declared
	if g.isFirstEdition() {
		d.Primary = given.textOr("primary", d.Primary)
		d.Secondary = given.textOr("secondary", d.Secondary)
		return
	}
	readBasicButton(given, "primary", &d.Primary, &d.Input.NoPrimary)
	readBasicButton(given, "secondary", &d.Secondary, &d.Input.NoSecondary)
	// A mod that needs two players must not take the others away from rules for four.
	d.Input.Players = max(d.Input.Players, given.wholeOrZero("players", 1, input.MaxPlayers))
	switch value := given.get("aim"); value.Type() {
	case lua.LTNil, lua.LTBool:
		d.Input.HasAim = d.Input.HasAim || value == lua.LTrue
	case lua.LTString:
		d.Input.HasAim, d.Aim = true, given.textOr("aim", "")
	default:
		given.reject("aim", value, `true, or a title such as "Aim"`)
	}
	if buttons := given.child("buttons"); buttons.table != nil {
		given.err = cmp.Or(given.err, g.declareButtons(table.Of(buttons.table)))
	}
	if d.Input.IsDeclared() {
		g.layout = d.Input.Layout()
		g.showRestingPlayers()
		g.showInput()
	}
}

// readBasicButton takes a title, or false for a button that the rules do not use.
func readBasicButton(given *fieldReader, name string, title *string, isUnused *bool) {
	if value := given.get(name); value == lua.LFalse {
		*isUnused = true
	} else if value != lua.LNil {
		*title, *isUnused = given.textOr(name, ""), false
	}
}

const buttonExample = `as in buttons = { { name = "jump" } }`

func (g *Game) declareButtons(list *table.Table) error {
	for key, value := range list.All() {
		g.vm.Spend(20 * input.MaxButtons)
		path := "buttons" + vm.PathStep(key)
		entry, ok := value.(*lua.LTable)
		if !ok || key.Type() != lua.LTNumber {
			return fmt.Errorf("buttons must be a list of tables, %s, but %s is %s", buttonExample, path, vm.Describe(value))
		}
		if err := g.declareButton(&fieldReader{vm: g.vm, table: entry, prefix: path + "."}); err != nil {
			return err
		}
	}
	return nil
}

// declareButton changes only the given fields of a button that is there already, so two mods can both ask for one.
func (g *Game) declareButton(given *fieldReader) error {
	scheme := &g.declared.Input
	name, err := readButtonName(given)
	if err != nil {
		return err
	}
	index := scheme.IndexOf(name)
	button := input.Button{Name: name}
	if index >= 0 {
		button = scheme.Buttons[index]
	}
	button.Title = given.textOr("title", button.Title)
	keys, mouse := readKeys(given, "keys", ""), readKeys(given, "mouse", "Mouse ")
	keys2, pad := readKeys(given, "keys2", ""), readKeys(given, "pad", "Pad ")
	if given.err != nil {
		return given.err
	}
	replace := func(old *[]input.Key, keys []input.Key, onPad bool) {
		keys = slices.DeleteFunc(slices.Clone(keys), func(key input.Key) bool { return (key.Device() == input.Gamepad) != onPad })
		if len(keys) > 0 {
			*old = keys
		}
	}
	replace(&button.Keys, slices.Concat(keys, mouse), false)
	replace(&button.Keys2, keys2, false)
	replace(&button.Pad, slices.Concat(pad, keys, keys2), true)

	switch {
	case index >= 0:
		scheme.Buttons[index] = button
	case len(scheme.Buttons) == input.MaxButtons:
		return fmt.Errorf("there is no room for the button %q, since the rules and their mods may have at most %d", name, input.MaxButtons)
	default:
		scheme.Buttons = append(scheme.Buttons, button)
	}
	return nil
}

func readButtonName(given *fieldReader) (string, error) {
	value := given.get("name")
	word, _ := value.(lua.LString)
	name := string(word)
	isOneLine := text.Printable(name) == name && !strings.ContainsAny(name, "\n\t")
	switch {
	case name == "":
		given.reject("name", value, "a name, "+buttonExample)
	case len(name) > input.MaxNameLength || !isOneLine:
		given.reject("name", value, fmt.Sprintf("plain text of at most %d bytes", input.MaxNameLength))
	case slices.Contains(slices.Concat(basicBindingNames(), aimBindingNames()), name):
		return "", fmt.Errorf("%sname cannot be %q, which is one of the host's own controls; choose another, such as %q", given.prefix, name, "press_"+name)
	}
	return name, given.err
}

// readKeys reads a list of names, or one name. A prefix, if there is one, names the only device and may be left out.
func readKeys(given *fieldReader, field, prefix string) (keys []input.Key) {
	add := func(path string, value lua.LValue) {
		key, err := findKey(value, prefix)
		if err != nil {
			given.fail("%s%s %w", given.prefix, path, err)
		}
		keys = append(keys, key)
	}
	switch value := given.get(field).(type) {
	case *lua.LNilType:
	case *lua.LTable:
		for position, entry := range table.Of(value).All() {
			if position.Type() != lua.LTNumber || len(keys) == maxDefaultKeys {
				given.fail("%s%s must be a list of at most %d names", given.prefix, field, maxDefaultKeys)
				break
			}
			add(field+vm.PathStep(position), entry)
		}
	default:
		add(field, value)
	}
	return keys
}

// findKey's errors read as the rest of a sentence about a field.
func findKey(value lua.LValue, prefix string) (input.Key, error) {
	word, ok := value.(lua.LString)
	if !ok || len(word) > maxNameLength {
		return 0, fmt.Errorf(`must be a name such as "A" or "Left", but it is %s`, describe(value))
	}
	name := string(word)
	what, devices := "key", []input.Device{input.Keyboard, input.Mouse, input.Gamepad}
	switch prefix {
	case "Pad ":
		what, devices = "button of a gamepad", []input.Device{input.Gamepad}
	case "Mouse ":
		what, devices = "button of a mouse", []input.Device{input.Mouse}
	}
	key, found := input.FindKey(prefix + name)
	if !found {
		key, found = input.FindKey(name)
	}
	if !found || !slices.Contains(devices, key.Device()) {
		known := input.KeyNames(devices...)
		for i := range known {
			if prefix == "Pad " {
				known[i] = strings.TrimPrefix(known[i], prefix)
			}
		}
		return 0, fmt.Errorf("is %.60q, but no %s has that name%s", name, what, text.Suggest(name, known))
	}
	if key.IsReserved() {
		return 0, fmt.Errorf("is %q, which the host keeps for a command; a button cannot have Esc, Backspace, F1 to F12, or a pad's Start or Back", name)
	}
	return key, nil
}
