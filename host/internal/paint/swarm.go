package paint

import (
	"math"
	"slices"

	"windfall/host/internal/scene"
)

// addSwarm adds a quad for each of an item's bodies. The base quad is the one that the item would have by itself.
func (p *Painter) addSwarm(item *scene.Item, base Quad, alpha, scale float32) {
	var picture *sprite
	if item.Kind == scene.Sprite {
		picture = p.sprites.findFor(item)
	} else if !base.setShape(item) {
		return
	}
	p.quads = slices.Grow(p.quads, len(item.Bodies))
	// Most bodies have the scale and colour of the one before, so they share a template.
	for rest := item.Bodies; len(rest) > 0; {
		first := &rest[0]
		template := base
		template.ScaleX = base.ScaleX * first.Scale
		template.ScaleY = base.ScaleY * first.Scale
		template.Top = scene.Tint(base.Top, first.Color)
		template.Bottom = scene.Tint(base.Bottom, first.Color)
		done := 1 // A body that cannot be drawn is skipped.
		if template.isVisible() && (picture == nil || p.setSprite(&template, picture, item.Frame)) {
			end := len(p.quads)
			done = copyToBodies(p.quads[end:end+len(rest)], &template, rest, alpha, scale)
			p.quads = p.quads[:end+done]
			if p.layer.isInGroup {
				p.quads = p.quads[:end+p.layer.placeBodies(p.quads[end:], item, rest, alpha)]
			}
		}
		rest = rest[done:]
	}
}

// copyToBodies puts a copy of the template at each body, until one differs from the first in scale or colour.
// It returns how many quads it has filled.
func copyToBodies(quads []Quad, template *Quad, bodies []scene.Body, alpha, scale float32) int {
	// Comparing bits makes the first body match itself even if its scale is NaN.
	scaleBits := math.Float32bits(bodies[0].Scale)
	tint := bodies[0].Color
	for i := range quads[:len(bodies)] {
		b, q := &bodies[i], &quads[i]
		if math.Float32bits(b.Scale) != scaleBits || b.Color != tint {
			return i
		}
		*q = *template
		q.X = template.X + (b.PrevX+(b.X-b.PrevX)*alpha)*scale
		q.Y = template.Y + (b.PrevY+(b.Y-b.PrevY)*alpha)*scale
		q.Angle = template.Angle + b.Angle
	}
	return len(bodies)
}

// placeBodies corrects the quads of bodies for a layer that does more than move and zoom. It gathers those
// that are in sight at the front, and returns how many they are.
func (l *layer) placeBodies(quads []Quad, item *scene.Item, bodies []scene.Body, alpha float32) (inSight int) {
	var turned Quad
	for i := range quads {
		q, b := &quads[i], &bodies[i]
		if !l.isUpright {
			// Turning a quad is costly, and most bodies have the angle of the one before.
			if i == 0 || b.Angle != bodies[i-1].Angle {
				member := item.WithBody(b)
				turned.setTransform(l.itemToScreen(&member, alpha))
			}
			x, y := l.toScreen.Apply(
				scene.Between(item.Previous.X+b.PrevX, item.Current.X+b.X, alpha),
				scene.Between(item.Previous.Y+b.PrevY, item.Current.Y+b.Y, alpha))
			q.X, q.Y = float32(x), float32(y)
			q.ScaleX, q.ScaleY, q.Angle, q.Slant = turned.ScaleX, turned.ScaleY, turned.Angle, turned.Slant
		}
		if !l.hides(q, q.HalfW, q.HalfH) {
			quads[inSight] = *q
			inSight++
		}
	}
	return inSight
}
