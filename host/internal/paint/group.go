package paint

import (
	"math"

	"windfall/host/internal/scene"
)

// A group beyond these is not drawn, so that no number in a quad overflows.
const (
	maxPixelsPerUnit = 1e12
	maxGroupDistance = 1e24
)

// addGroup lays out a group's members in a layer of their own.
func (p *Painter) addGroup(group *scene.Item, members []scene.Item, alpha float32, bindings *scene.BindingNames) {
	outer := p.layer
	if p.enter(group, alpha) {
		p.useClip(p.layer.clip)
		p.addItems(members, alpha, bindings)
		p.useClip(outer.clip)
	}
	p.layer = outer
}

// enter makes the present layer that of a group's members, and reports whether any of them could be seen.
func (p *Painter) enter(group *scene.Item, alpha float32) bool {
	l, grouping := &p.layer, &group.Detail.Grouping
	l.setTransform(l.itemToScreen(group, alpha))
	l.isInGroup = true
	l.isStill = l.isStill && group.Previous == group.Current
	l.opacity *= float32(scene.Between(grouping.PreviousOpacity, grouping.Opacity, alpha))
	switch grouping.Blend {
	case scene.AddBlend:
		l.style |= Additive
	case scene.NormalBlend:
		l.style &^= Additive
	}
	isInRange := l.pixelsPerUnit <= maxPixelsPerUnit && math.Abs(l.toScreen.X)+math.Abs(l.toScreen.Y) <= maxGroupDistance
	if l.opacity == 0 || l.toScreen.Determinant() == 0 || !isInRange {
		return false
	}
	return !grouping.HasClip || p.clipTo(grouping.ClipAt(alpha))
}

// clipTo narrows the present layer to a rectangle in its own coordinates, and reports whether anything is left.
func (p *Painter) clipTo(area scene.Bounds) bool {
	l := &p.layer
	onScreen := area.Transformed(l.toScreen)
	// An upright clip lies on whole pixels, so that two of them can meet without a seam.
	isUpright := isAlongAnAxis(l.toScreen.XX, l.toScreen.XY) && isAlongAnAxis(l.toScreen.YX, l.toScreen.YY)
	if isUpright {
		onScreen = scene.Bounds{
			Left: nearestPixel(onScreen.Left), Top: nearestPixel(onScreen.Top),
			Right: nearestPixel(onScreen.Right), Bottom: nearestPixel(onScreen.Bottom),
		}
	}
	l.visible = l.visible.Intersect(onScreen)
	if area.IsEmpty() || l.visible.IsEmpty() {
		return false
	}
	sides := sidesOf(area, l.toScreen)
	if isUpright {
		sides = sidesOf(l.visible, scene.Identity())
	}
	var hasRoom bool
	l.clip, hasRoom = p.geometry.add(p.geometry.entriesOf(l.clip), sides[:])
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
func (p *Painter) useClip(clip Span) {
	last := &p.batches[len(p.batches)-1]
	switch {
	case last.Clip == clip:
	case last.First < len(p.quads):
		last.End = len(p.quads)
		p.batches = append(p.batches, Batch{First: len(p.quads), Clip: clip})
	case len(p.batches) > 1 && p.batches[len(p.batches)-2].Clip == clip:
		// Nothing was drawn under the last clip, so the batch before it goes on.
		p.batches = p.batches[:len(p.batches)-1]
	default:
		last.Clip = clip
	}
}
