package tiled

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"
)

// node is an object of a file. A field that is missing or of another type reads as a zero, since Tiled leaves out most defaults.
type node map[string]any

func nodeOf(value any) node {
	fields, _ := value.(map[string]any)
	return fields
}

func (n node) has(name string) bool { return n[name] != nil }

func (n node) child(name string) node { return nodeOf(n[name]) }

func (n node) children(name string) (children []node) {
	list, _ := n[name].([]any)
	for _, entry := range list {
		if child := nodeOf(entry); child != nil {
			children = append(children, child)
		}
	}
	return children
}

func (n node) text(name string) string {
	text, _ := n[name].(string)
	return text
}

func (n node) number(name string) float64 { return n.numberOr(name, 0) }

// farthest keeps the sums and products of a map's numbers finite, and its whole numbers within an int.
const farthest = 1 << 32

func (n node) numberOr(name string, fallback float64) float64 {
	if number, ok := n[name].(float64); ok {
		return min(max(number, -farthest), farthest)
	}
	return fallback
}

func (n node) whole(name string) int { return int(n.number(name)) }

func (n node) flag(name string) bool { return n[name] == true }

func (n node) isVisible() bool { return n["visible"] != false }

// class is called type in every version of Tiled but 1.9.
func (n node) class() string {
	if class := n.text("class"); class != "" {
		return class
	}
	return n.text("type")
}

// color reads "#rrggbb" or "#aarrggbb", or Lua's list of red, green, blue and perhaps alpha.
func (n node) color(name string) (c color.NRGBA, found bool) {
	if list, ok := n[name].([]any); ok && len(list) >= 3 {
		parts := [4]uint8{3: math.MaxUint8}
		for i, part := range list[:min(len(list), 4)] {
			number, _ := part.(float64)
			parts[i] = uint8(min(max(number, 0), math.MaxUint8))
		}
		return color.NRGBA{parts[0], parts[1], parts[2], parts[3]}, true
	}
	return parseColor(n.text(name))
}

func parseColor(text string) (c color.NRGBA, ok bool) {
	digits, hasHash := strings.CutPrefix(text, "#")
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	argb, err := strconv.ParseUint(digits, 16, 32)
	return color.NRGBA{uint8(argb >> 16), uint8(argb >> 8), uint8(argb), uint8(argb >> 24)}, hasHash && len(digits) == 8 && err == nil
}

// spellColor writes a colour as an item takes it, with the alpha last.
func spellColor(c color.NRGBA) string {
	if c.A == math.MaxUint8 {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}
