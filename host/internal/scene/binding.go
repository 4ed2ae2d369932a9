package scene

import (
	"hash/crc32"
	"strings"
)

// Binding is a control of player 1 that all rules have, and whose key or button a text may name.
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

// Rune returns the character that holds the binding's place in a text.
func (b Binding) Rune() rune { return firstStandIn + rune(b) }

// StandIn returns that character as text.
func (b Binding) StandIn() string { return string(b.Rune()) }

// The stand-ins of all other controls lie in Unicode's last plane, which is for private use. Each player has so many there.
const (
	firstDeclaredStandIn = '\U00100000'
	DeclaredBindings     = 16_000
	standInPlayers       = 4
)

// NumberOfBinding comes from the name alone, so a text in the state still names its button when a reload has moved that.
func NumberOfBinding(name string) uint16 {
	return uint16(crc32.ChecksumIEEE([]byte(name)) % DeclaredBindings)
}

// DeclaredStandIn returns the character for such a number and a player, counted from 0.
func DeclaredStandIn(number uint16, player int) rune {
	return firstDeclaredStandIn + rune(player*DeclaredBindings) + rune(number)
}

// IsStandIn reports whether a character may hold the place of a binding.
func IsStandIn(char rune) bool {
	isBasic := char >= firstStandIn && char < bindingCount.Rune()
	return isBasic || (char >= firstDeclaredStandIn && char < DeclaredStandIn(0, standInPlayers))
}

// BindingNames returns the name of the key or button that the player now uses for a stand-in, if there is such a control.
type BindingNames func(standIn rune) (name string, found bool)

// Spell replaces each stand-in in a text with the name of its key or button.
func (names BindingNames) Spell(text string) string {
	if names == nil || !strings.ContainsFunc(text, IsStandIn) {
		return text
	}
	var spelled strings.Builder
	for _, char := range text {
		name, found := "", false
		if IsStandIn(char) {
			name, found = names(char)
		}
		if !found {
			name = string(char)
		}
		spelled.WriteString(name)
	}
	return spelled.String()
}
