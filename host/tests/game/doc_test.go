// Package game plays the shipped rules, their mods and the examples, with no window.
package game
