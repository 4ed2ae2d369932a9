package paint

import (
	"image/color"
	"math"

	"windfall/host/internal/scene"
)

// layer is what the field and the groups around an item do to it. Painter.layer is that of the item being laid out.
type layer struct {
	// toScreen leads from the coordinates in which the item's x and y are given to the viewport's pixels.
	toScreen scene.Transform
	// pixelsPerUnit is the larger of its two scales.
	pixelsPerUnit float32
	// isUpright is set if it only moves and zooms, with no turn, mirror or stretch.
	isUpright bool
	// isStill is set if it is the same all through the step.
	isStill bool
	// isInGroup is set where a level may reach far beyond the screen, so that looking for what is out of sight pays.
	isInGroup bool
	opacity   float32
	style     Style
	// visible holds all the pixels that the item can reach.
	visible scene.Bounds
	// clip is what all the clips around the item leave.
	clip Clip
}

// fieldLayer returns the layer of a field whose top left corner is at a pixel.
func fieldLayer(left, top, pixelsPerUnit float32) layer {
	l := layer{isStill: true, opacity: 1}
	l.setTransform(scene.Transform{XX: float64(pixelsPerUnit), YY: float64(pixelsPerUnit), X: float64(left), Y: float64(top)})
	// The viewport's height is rounded, so it may have a row more than the field.
	l.visible = scene.Bounds{Right: scene.Width, Bottom: scene.Height}.Transformed(l.toScreen).Grown(1)
	return l
}

func (l *layer) setTransform(t scene.Transform) {
	l.toScreen = t
	l.pixelsPerUnit = float32(t.LargestScale())
	l.isUpright = t.XY == 0 && t.YX == 0 && t.XX == t.YY && t.XX > 0
}

// shake moves the layer by so many of its units.
func (l *layer) shake(x, y float32) {
	l.toScreen.X, l.toScreen.Y = l.toScreen.Apply(float64(x), float64(y))
	l.isStill = x == 0 && y == 0
}

// itemToScreen returns the way from an item's own coordinates to the viewport's pixels.
func (l *layer) itemToScreen(item *scene.Item, alpha float32) scene.Transform {
	return item.TransformAt(alpha).Then(l.toScreen)
}

// place gives a quad an item's position, scale, angle, colours and blend, as they are on the screen.
func (l *layer) place(q *Quad, item *scene.Item, alpha float32) {
	q.Top, q.Bottom = l.fade(item.Top), l.fade(item.Bottom)
	q.Style = l.style
	if !l.isUpright {
		q.setTransform(l.itemToScreen(item, alpha))
		l.steady(q)
		return
	}
	from, to := &item.Previous, &item.Current
	q.X = float32(l.toScreen.X + l.toScreen.XX*scene.Between(from.X, to.X, alpha))
	q.Y = float32(l.toScreen.Y + l.toScreen.XX*scene.Between(from.Y, to.Y, alpha))
	q.Angle = from.Angle + (to.Angle-from.Angle)*alpha
	scale := from.Scale + (to.Scale-from.Scale)*alpha
	q.ScaleX = scale * item.StretchX * l.pixelsPerUnit
	q.ScaleY = scale * item.StretchY * l.pixelsPerUnit
	if l.isInGroup {
		l.steady(q)
	}
}

// steady puts a quad on a whole or a half pixel if only rounding keeps it off. Far out in a level, 32 bits make a thing
// and the camera that follows it miss each other by a hair, and text and pixel art would jump to and fro with that.
func (l *layer) steady(q *Quad) {
	const relativeError = 1.0 / (1 << 22)
	hair := (math.Abs(l.toScreen.X) + math.Abs(l.toScreen.Y)) * relativeError
	settle := func(pixels float32) float32 {
		if nearest := math.RoundToEven(2*float64(pixels)) / 2; math.Abs(nearest-float64(pixels)) <= hair {
			return float32(nearest)
		}
		return pixels
	}
	q.X, q.Y = settle(q.X), settle(q.Y)
}

// fade applies the layer's opacity to a colour.
func (l *layer) fade(c color.NRGBA) color.NRGBA {
	if l.opacity < 1 {
		c.A = uint8(float32(c.A)*l.opacity + 0.5)
	}
	return c
}

// hides reports whether all that lies within so many units of a quad's centre, along each of its axes, is out of sight.
func (l *layer) hides(q *Quad, halfW, halfH float32) bool {
	if !l.isInGroup || q.Slant != 0 {
		return false
	}
	// The soft edge takes a pixel.
	reachX := math.Abs(float64(halfW*q.ScaleX)) + 1
	reachY := math.Abs(float64(halfH*q.ScaleY)) + 1
	if q.Angle != 0 {
		reachX += reachY
		reachY = reachX
	}
	x, y := float64(q.X), float64(q.Y)
	return x+reachX < l.visible.Left || x-reachX > l.visible.Right || y+reachY < l.visible.Top || y-reachY > l.visible.Bottom
}
