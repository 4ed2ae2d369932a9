package paint

import (
	"image/color"
	"math"

	"windfall/host/internal/scene"
)

// Quad is one instance for the shader. Its layout is the vertex format.
type Quad struct {
	// X and Y are the centre in the viewport's pixels, and ScaleX and ScaleY the
	// pixels to a unit of the sizes below.
	X, Y, ScaleX, ScaleY         float32
	HalfW, HalfH, Corner, Stroke float32
	Angle                        float32
	// Slant is the angle by which the quad leans before it is turned, as a multiple of slantUnit.
	// Only a thing that is turned inside a stretched group leans.
	Slant int16
	Style Style
	// Source is a rectangle of its batch's texture, or all zero for a shape.
	// For a piece it is the column and the row of its first entry in the geometry, and the number of its entries.
	Source      [4]uint16
	Top, Bottom color.NRGBA
}

// slantUnit is in radians. The vertex shader has the same number.
const slantUnit = math.Pi / 65536

// Style is a set of switches for the shader, which has the same numbers.
type Style int16

const (
	// Additive adds the quad's light to what is behind it.
	Additive Style = 1 << iota
	// FilledPiece and StrokedPiece make the quad a piece of a polygon or a line.
	FilledPiece
	StrokedPiece
	// Framed reads nothing outside the quad's source, and smooths the quad's edge. Sharp keeps the edges of its texels sharp.
	Framed
	Sharp
)

func (q *Quad) isVisible() bool {
	return q.ScaleX != 0 && q.ScaleY != 0 && (q.Top.A != 0 || q.Bottom.A != 0)
}

// setTransform takes the way from the quad's own units to the viewport's pixels.
// A mirror image gets a negative scale rather than half a turn, so that what is upright has an angle of 0.
func (q *Quad) setTransform(t scene.Transform) {
	q.X, q.Y = float32(t.X), float32(t.Y)
	scaleX := math.Copysign(math.Sqrt(t.XX*t.XX+t.XY*t.XY), t.XX)
	area := t.Determinant()
	if area == 0 {
		q.ScaleX, q.ScaleY = 0, 0
		return
	}
	q.ScaleX, q.ScaleY = float32(scaleX), float32(area/scaleX)
	q.Angle = float32(math.Atan(t.XY / t.XX))
	slant := math.Atan((t.XX*t.YX+t.XY*t.YY)/area) / slantUnit
	q.Slant = int16(min(max(math.Round(slant), -math.MaxInt16), math.MaxInt16))
}

// lean returns how far the quad's points move along its x for each pixel along its y.
func (q *Quad) lean() float32 {
	if q.Slant == 0 {
		return 0
	}
	return float32(math.Tan(float64(q.Slant) * slantUnit))
}
