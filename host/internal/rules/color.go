package rules

import (
	"image/color"
	"math"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
)

func (f *fieldReader) colorOr(name string, value lua.LValue, fallback color.NRGBA) (c color.NRGBA) {
	ok := false
	switch v := value.(type) {
	case *lua.LNilType:
		return fallback
	case lua.LString:
		c, ok = scene.ParseColor(string(v))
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
