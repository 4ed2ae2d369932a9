package paint

import (
	"math"
	"slices"

	"windfall/host/internal/scene"
)

// swarm draws an item at each of its bodies. Like is the quad that the item would have by itself.
func (p *Painter) swarm(item *scene.Item, like Quad, alpha, scale float32) {
	var picture *sprite
	if item.Kind == scene.Sprite {
		picture = p.findSprite(item.Content)
	} else if !like.shape(item) {
		return
	}
	p.quads = slices.Grow(p.quads, len(item.Bodies))
	// Neighbours mostly look alike, so the look is worked out only where it changes.
	for rest := item.Bodies; len(rest) > 0; {
		look, first, done := like, &rest[0], 1
		look.ScaleX, look.ScaleY = like.ScaleX*first.Scale, like.ScaleY*first.Scale
		look.Top, look.Bottom = scene.Tint(like.Top, first.Color), scene.Tint(like.Bottom, first.Color)
		if look.shows() && (picture == nil || p.dress(&look, picture)) {
			end := len(p.quads)
			done = stamp(p.quads[end:end+len(rest)], &look, rest, alpha, scale)
			p.quads = p.quads[:end+done]
		}
		rest = rest[done:]
	}
}

// stamp makes a quad for the first body and those after it that look the same, and returns their number.
func stamp(quads []Quad, look *Quad, bodies []scene.Body, alpha, scale float32) int {
	size, tint := math.Float32bits(bodies[0].Scale), bodies[0].Color
	for i := range quads[:len(bodies)] {
		b, q := &bodies[i], &quads[i]
		if math.Float32bits(b.Scale) != size || b.Color != tint {
			return i
		}
		*q = *look
		q.X = look.X + (b.PrevX+(b.X-b.PrevX)*alpha)*scale
		q.Y = look.Y + (b.PrevY+(b.Y-b.PrevY)*alpha)*scale
		q.Angle = look.Angle + b.Angle
	}
	return len(bodies)
}
