package rules

import (
	"image/color"
	"math"
	"strconv"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"
	"golang.org/x/image/colornames"

	"windfall/host/internal/scene"
)

func (f *fieldReader) colorOr(name string, value lua.LValue, fallback color.NRGBA) (c color.NRGBA) {
	ok := false
	switch v := value.(type) {
	case *lua.LNilType:
		return fallback
	case lua.LString:
		c, ok = colorFromText(string(v))
	case *lua.LTable:
		var isOutOf255 bool
		c, isOutOf255, ok = colorFromList(v)
		if isOutOf255 {
			f.colors.warnOfRange(v)
		}
	}
	if !ok {
		f.reject(name, value, `"#rrggbb", "#rrggbbaa", a CSS colour name or { r, g, b, a } from 0 to 1`)
	}
	return c
}

func colorFromText(s string) (color.NRGBA, bool) {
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
	return scene.Color(uint32(n)), err == nil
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
		return scene.Color(0x663399FF), true
	}
	c, ok := colornames.Map[string(name[:length])]
	return color.NRGBA(c), ok
}

// colorFromList also reports whether the numbers were meant to go up to 255.
func colorFromList(list *lua.LTable) (c color.NRGBA, isOutOf255, ok bool) {
	channels := [4]uint8{3: 0xFF}
	for i := range channels {
		value := list.RawGetInt(i + 1)
		if n, ok := value.(lua.LNumber); ok && !math.IsNaN(float64(n)) {
			channels[i] = toByte(float64(n))
			isOutOf255 = isOutOf255 || n > maxOvershoot
		} else if i < 3 || value != lua.LNil {
			return color.NRGBA{}, false, false
		}
	}
	return color.NRGBA{R: channels[0], G: channels[1], B: channels[2], A: channels[3]}, isOutOf255, true
}

// toByte clamps, so that a fade which overshoots is no fault.
func toByte(fraction float64) uint8 { return uint8(min(max(fraction, 0), 1)*255 + 0.5) }
