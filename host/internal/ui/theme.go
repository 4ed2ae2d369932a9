package ui

import (
	"cmp"
	"image/color"
	"math"

	"windfall/host/internal/scene"
)

// Theme has a game's own colours for the menus. The host's other colours are worked out from
// these three. One that is zero has its default, and the zero Theme changes nothing.
type Theme struct{ Text, Accent, Panel color.NRGBA }

// darkAlarm takes the place of Alarm on a light panel.
const darkAlarm Color = 0xB3261EFF

func (c Color) nrgba() color.NRGBA { return scene.Color(uint32(c)) }

// apply returns what stands for one of the host's colours, with the same opacity.
func (t Theme) apply(c Color) color.NRGBA {
	if t == (Theme{}) {
		return c.nrgba()
	}
	themed := t.withDefaults().standIn(c.WithAlpha(0xFF))
	themed.A = c.nrgba().A
	return themed
}

func (t Theme) withDefaults() Theme {
	t.Panel = cmp.Or(t.Panel, Panel.nrgba())
	t.Accent = cmp.Or(t.Accent, Gold.nrgba())
	t.Text = cmp.Or(t.Text, clearerOn(t.Panel, Cream.nrgba(), Ink.nrgba()))
	return t
}

func (t Theme) standIn(opaque Color) color.NRGBA {
	black := color.NRGBA{A: 0xFF}
	switch opaque {
	case Cream:
		return t.Text
	case Gold:
		return t.Accent
	case Panel:
		return t.Panel
	case Muted:
		return mix(t.Text, t.Panel, 0.25)
	case Mint:
		return mix(t.Text, t.Accent, 0.5)
	case Ink:
		return clearerOn(t.Accent, t.Panel, t.Text)
	case Alarm:
		return clearerOn(t.Panel, Alarm.nrgba(), darkAlarm.nrgba())
	case Backdrop, Veil.WithAlpha(0xFF):
		return mix(t.Panel, black, 0.35)
	}
	return opaque.nrgba()
}

// mix goes a share of the way from one opaque colour to another.
func mix(from, to color.NRGBA, share float64) color.NRGBA {
	between := func(a, b uint8) uint8 { return uint8(math.Round(float64(a)*(1-share) + float64(b)*share)) }
	return color.NRGBA{R: between(from.R, to.R), G: between(from.G, to.G), B: between(from.B, to.B), A: 0xFF}
}

// clearerOn returns whichever of two inks differs more in brightness from a ground.
func clearerOn(ground, a, b color.NRGBA) color.NRGBA {
	brightness := func(c color.NRGBA) float64 { return float64(color.GrayModel.Convert(c).(color.Gray).Y) }
	if math.Abs(brightness(a)-brightness(ground)) >= math.Abs(brightness(b)-brightness(ground)) {
		return a
	}
	return b
}
