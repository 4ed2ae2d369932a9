package scene

import "strings"

// Binding is a control whose key or button a text may name.
type Binding int

const (
	BindingX Binding = iota
	BindingY
	BindingPrimary
	BindingSecondary
	BindingLeft
	BindingRight
	BindingUp
	BindingDown
	bindings // how many there are
)

// firstStandIn begins a range that Unicode keeps out of all real text.
const firstStandIn = '\uFDD0'

// StandIn returns the character that holds the binding's place in a text.
func (b Binding) StandIn() string { return string(firstStandIn + rune(b)) }

// BindingNames says what the player presses now.
type BindingNames [bindings]string

// Spell replaces the stand-ins in a text.
func (names *BindingNames) Spell(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= firstStandIn }) {
		return text
	}
	for b := range bindings {
		text = strings.ReplaceAll(text, b.StandIn(), names[b])
	}
	return text
}
