package ui

import (
	"slices"
	"testing"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit/manual"
)

// keyboardLayout is what some keys have printed on them.
type keyboardLayout map[input.Key]string

func (l keyboardLayout) read(all ...input.Events) (gestures []Gesture) {
	n := Navigator{KeyName: func(key input.Key) string { return l[key] }}
	for i, events := range all {
		gestures = append(gestures, n.Read(events, input.DefaultBindings(), time.UnixMilli(100*int64(i)))...)
	}
	return gestures
}

func pressed(keys ...input.Key) input.Events { return input.Events{Pressed: keys} }

func TestAShortcutGoesByTheLabelOfItsKey(t *testing.T) {
	const ctrl, alt = input.KeyLeftCtrl, input.KeyRightAlt
	holdingCtrl := input.Events{Pressed: []input.Key{ctrl}, Held: []input.Key{ctrl}}
	for name, c := range map[string]struct {
		layout keyboardLayout
		events []input.Events
		want   []input.Key
	}{
		"US":                       {keyboardLayout{'P': "P"}, []input.Events{pressed(ctrl, 'P')}, []input.Key{'P'}},
		"Dvorak":                   {keyboardLayout{'R': "P"}, []input.Events{pressed(ctrl, 'R')}, []input.Key{'P'}},
		"Russian":                  {keyboardLayout{'P': "З"}, []input.Events{pressed(ctrl, 'P')}, []input.Key{'P'}},
		"AltGr":                    {nil, []input.Events{pressed(ctrl, alt, 'P')}, nil},
		"let go in the same frame": {nil, []input.Events{holdingCtrl, pressed('P')}, []input.Key{'P'}},
		"typing straight after it": {nil, []input.Events{pressed(ctrl, 'P', 'S', 'P')}, []input.Key{'P'}},
		"Ctrl after the key":       {nil, []input.Events{{Pressed: []input.Key{'P', ctrl}, Held: []input.Key{ctrl}}}, nil},
	} {
		var got []input.Key
		for _, g := range c.layout.read(c.events...) {
			if g.CtrlKey != 0 {
				got = append(got, g.CtrlKey)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestTypingKeepsItsOrderWithinAFrame(t *testing.T) {
	const back, left = input.KeyBackspace, input.KeyLeft
	heldBack := input.Events{Held: []input.Key{back}}
	for want, events := range map[string][]input.Events{
		"ac":   {{Pressed: []input.Key{'A', 'B', back, 'C'}, Typed: []rune("abc")}},
		"bac":  {{Pressed: []input.Key{'A', 'C', left, left, 'B'}, Typed: []rune("acb")}},
		"ê":    {{Pressed: []input.Key{'[', 'E', 'X', back}, Typed: []rune("êx")}},
		"日本":   {{Pressed: []input.Key{back}, Typed: []rune("日本語")}},
		"b":    {{Pressed: []input.Key{'A', input.KeyHome, 'B', input.KeyDelete}, Typed: []rune("ab")}},
		"1234": {{Typed: []rune("1234567")}, {Pressed: heldBack.Held, Held: heldBack.Held}, heldBack, heldBack, heldBack, heldBack, heldBack, heldBack},
	} {
		var field TextField
		for _, g := range (keyboardLayout{}).read(events...) {
			field.Handle(g)
		}
		if field.Text() != want {
			t.Errorf("got %q, want %q", field.Text(), want)
		}
	}
}

func TestTheManualStatesTheLengthOfALine(t *testing.T) {
	manual.WantLimit(t, "typed-line", MaxTextLength)
}
