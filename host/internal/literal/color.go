package literal

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"windfall/host/internal/scene"
)

// Channel is one of the ways in which a colour can be stepped.
type Channel int

const (
	// Hue is in degrees, and the others go from 0 to 255.
	Hue Channel = iota
	Red
	Green
	Blue
	Opacity
)

func (c Channel) String() string { return [...]string{"hue", "red", "green", "blue", "opacity"}[c] }

// Color returns the value of a colour.
func (l Literal) Color() color.NRGBA {
	c, _ := scene.ParseColor(l.Text)
	return c
}

// Level returns a colour's red, green, blue or opacity.
func (l Literal) Level(channel Channel) uint8 {
	c := l.Color()
	return *levelOf(&c, channel)
}

func levelOf(c *color.NRGBA, channel Channel) *uint8 {
	return [...]*uint8{Red: &c.R, Green: &c.G, Blue: &c.B, Opacity: &c.A}[channel]
}

// Shifted returns the text of a colour once an amount has been added to a channel.
func (l Literal) Shifted(channel Channel, amount float64) string {
	c := l.Color()
	if channel == Hue {
		c = turnHue(c, amount)
	} else {
		level := levelOf(&c, channel)
		*level = uint8(min(max(float64(*level)+math.Round(amount), 0), 255))
	}
	if c == l.Color() {
		return l.Text
	}
	model, isHex := strings.CutPrefix(l.Text, "#")
	digits := fmt.Sprintf("%02x%02x%02x", c.R, c.G, c.B)
	hadOpacity := isHex && len(model)%4 == 0
	if c.A != 255 || hadOpacity {
		digits += fmt.Sprintf("%02x", c.A)
	}
	return "#" + inCaseOf(model, digits)
}

// turnHue goes round the colour wheel, and keeps the strongest and the weakest level.
func turnHue(c color.NRGBA, degrees float64) color.NRGBA {
	r, g, b := float64(c.R), float64(c.G), float64(c.B)
	high, low := max(r, g, b), min(r, g, b)
	if high == low {
		return c
	}
	// The wheel has six parts. Red is in the middle of 0, green of 2 and blue of 4.
	var part float64
	switch high {
	case r:
		part = (g - b) / (high - low)
	case g:
		part = 2 + (b-r)/(high-low)
	default:
		part = 4 + (r-g)/(high-low)
	}
	part += degrees / 60
	level := func(middle float64) uint8 {
		distance := math.Abs(math.Remainder(part-middle, 6))
		return uint8(math.Round(low + (high-low)*min(max(2-distance, 0), 1)))
	}
	return color.NRGBA{R: level(0), G: level(2), B: level(4), A: c.A}
}
