package paint

import (
	"image"
	"math"

	"windfall/host/internal/scene"
)

// Clip is the part of the viewport that quads are kept to. The zero value is all of it.
type Clip struct {
	// Area is in pixels. It is all that an upright clip needs, and the driver keeps to it at no cost.
	Area image.Rectangle
	// Sides are those of the clips that are turned or lean.
	Sides Span
}

// clipTo narrows the present layer to a rectangle in its own coordinates, and reports whether anything is left.
func (p *Painter) clipTo(area scene.Bounds) bool {
	l := &p.layer
	onScreen := area.Transformed(l.toScreen)
	isUpright := isAlongAnAxis(l.toScreen.XX, l.toScreen.XY) && isAlongAnAxis(l.toScreen.YX, l.toScreen.YY)
	if isUpright {
		// It lies on whole pixels, so that two clips can meet without a seam.
		onScreen = scene.Bounds{
			Left: nearestPixel(onScreen.Left), Top: nearestPixel(onScreen.Top),
			Right: nearestPixel(onScreen.Right), Bottom: nearestPixel(onScreen.Bottom),
		}
	}
	l.visible = l.visible.Intersect(onScreen)
	if area.IsEmpty() || l.visible.IsEmpty() {
		return false
	}
	pixels := wholePixelsAround(l.visible)
	l.clip.Area = image.Rect(int(pixels.Left), int(pixels.Top), int(pixels.Right), int(pixels.Bottom))
	if isUpright {
		return true
	}
	sides := sidesOf(area, l.toScreen)
	var hasRoom bool
	l.clip.Sides, hasRoom = p.geometry.add(p.geometry.entriesOf(l.clip.Sides), sides[:])
	return hasRoom
}

// nearestPixel rounds a half up even if it has fallen a little short, so that an edge goes the same way however it was worked out.
func nearestPixel(n float64) float64 { return math.Floor(n + 0.51) }

// isAlongAnAxis allows for the rounding of a quarter turn.
func isAlongAnAxis(x, y float64) bool {
	x, y = math.Abs(x), math.Abs(y)
	return min(x, y) <= 1e-6*max(x, y)
}

// sidesOf returns a, b and c for each side of a rectangle, such that a*x + b*y + c is how far a pixel lies inside that side.
func sidesOf(area scene.Bounds, toScreen scene.Transform) [4]Entry {
	back, _ := toScreen.Inverse()
	side := func(a, b, c float64) Entry {
		length := math.Hypot(a, b)
		return Entry{float32(a / length), float32(b / length), float32(c / length)}
	}
	return [...]Entry{
		side(back.XX, back.YX, back.X-area.Left), side(-back.XX, -back.YX, area.Right-back.X),
		side(back.XY, back.YY, back.Y-area.Top), side(-back.XY, -back.YY, area.Bottom-back.Y),
	}
}

// useClip clips the quads that come next.
func (p *Painter) useClip(clip Clip) {
	last := &p.batches[len(p.batches)-1]
	switch {
	case last.Clip == clip:
	case last.First < len(p.quads):
		last.End = len(p.quads)
		p.batches = append(p.batches, Batch{First: len(p.quads), Clip: clip})
	case len(p.batches) > 1 && p.batches[len(p.batches)-2].Clip == clip && !p.batches[len(p.batches)-2].isAlone():
		// Nothing was drawn under the last clip, so the batch before it goes on.
		p.batches = p.batches[:len(p.batches)-1]
	default:
		last.Clip = clip
	}
}
