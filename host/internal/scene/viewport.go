package scene

import "math"

// Viewport is the largest rectangle of the field's shape that fits in the
// middle of a window, in whole pixels.
type Viewport struct{ X, Y, W, H int }

// Letterbox fits the field into a window.
func Letterbox(windowW, windowH int) Viewport {
	scale := min(float64(windowW)/Width, float64(windowH)/Height)
	w := max(int(math.Round(Width*scale)), 1)
	h := max(int(math.Round(Height*scale)), 1)
	return Viewport{X: (windowW - w) / 2, Y: (windowH - h) / 2, W: w, H: h}
}

// Scale is the number of pixels to a unit of the field.
func (v Viewport) Scale() float32 { return float32(v.W) / Width }

// ToField converts a point of the window to the nearest point of the field.
func (v Viewport) ToField(x, y float32) (fieldX, fieldY float32) {
	fieldX = (x - float32(v.X)) / v.Scale()
	fieldY = (y - float32(v.Y)) / v.Scale()
	return min(max(fieldX, 0), Width), min(max(fieldY, 0), Height)
}
