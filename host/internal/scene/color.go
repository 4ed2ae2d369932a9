package scene

import (
	"image/color"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/image/colornames"
)

// ParseColor reads "#rgb", "#rgba", "#rrggbb", "#rrggbbaa" or a CSS name.
func ParseColor(s string) (color.NRGBA, bool) {
	digits, isHex := strings.CutPrefix(s, "#")
	if !isHex {
		return colorFromName(s)
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	switch len(digits) {
	case 3:
		n = doubleDigits(n<<4 | 0xF)
	case 4:
		n = doubleDigits(n)
	case 6:
		n = n<<8 | 0xFF
	case 8:
	default:
		return color.NRGBA{}, false
	}
	return Color(uint32(n)), err == nil
}

// doubleDigits turns 0xRGBA into 0xRRGGBBAA.
func doubleDigits(n uint64) uint64 {
	r := n >> 12
	g := n >> 8 & 0xF
	b := n >> 4 & 0xF
	a := n & 0xF
	return (r<<24 | g<<16 | b<<8 | a) * 0x11
}

func colorFromName(s string) (color.NRGBA, bool) {
	// No name is as long as this buffer, and using it saves making a string.
	var name [32]byte
	length := copy(name[:], s)
	for i, letter := range name[:length] {
		name[i] = byte(unicode.ToLower(rune(letter)))
	}
	// Package colornames has the names of SVG 1.1. CSS has added these two since.
	switch string(name[:length]) {
	case "transparent":
		return color.NRGBA{}, true
	case "rebeccapurple":
		return Color(0x663399FF), true
	}
	c, ok := colornames.Map[string(name[:length])]
	return color.NRGBA(c), ok
}
