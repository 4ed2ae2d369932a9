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
	bindingCount // how many there are
)

// firstStandIn begins a range that Unicode keeps out of all real text.
const firstStandIn = '\uFDD0'

// StandIn returns the character that holds the binding's place in a text.
func (b Binding) StandIn() string { return string(firstStandIn + rune(b)) }

// BindingNames has the name of the key or button that the player now uses for each binding.
type BindingNames [bindingCount]string

// Spell replaces each stand-in in a text with the name of its key or button.
func (names *BindingNames) Spell(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= firstStandIn }) {
		return text
	}
	for b := range bindingCount {
		text = strings.ReplaceAll(text, b.StandIn(), names[b])
	}
	return text
}
