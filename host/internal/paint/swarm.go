package paint

import (
	"slices"

	"windfall/host/internal/scene"
)

// fewestCopies is how many bodies that look alike are worth a call of their own.
const fewestCopies = 512

// addSwarm draws an item at each of its bodies. The base quad is the one that the item would have by itself.
func (p *Painter) addSwarm(item *scene.Item, base Quad, alpha float32) {
	var picture *sprite
	if item.Kind == scene.Sprite {
		picture = p.sprites.findFor(item)
	} else if !base.setShape(item) {
		return
	}
	bodies := item.Bodies
	for first, end := 0, 0; first < bodies.Len(); first = end {
		end = endOfRun(bodies, first)
		look := bodies.At(first).Look
		template := base
		template.ScaleX = base.ScaleX * look.Scale
		template.ScaleY = base.ScaleY * look.Scale
		template.Top = scene.Tint(base.Top, look.Color)
		template.Bottom = scene.Tint(base.Bottom, look.Color)
		if !template.isVisible() || picture != nil && !p.setSprite(&template, picture, item.Frame) {
			continue
		}
		if len(bodies.Looks) == 1 && bodies.Len() >= fewestCopies && p.layer.isUpright {
			template.Angle += look.Angle
			p.addCopies(&template, bodies.Motions, alpha)
		} else {
			p.addBodies(&template, item, first, end, alpha)
		}
	}
}

// endOfRun returns the next body that differs from one in scale or colour. Those before it can share a template.
func endOfRun(bodies *scene.Bodies, first int) int {
	looks := bodies.Looks
	for i := first + 1; i < len(looks); i++ {
		if looks[i].Scale != looks[first].Scale || looks[i].Color != looks[first].Color {
			return i
		}
	}
	return bodies.Len()
}

// placeOf returns where a body is drawn, given where its item is.
func placeOf(m *scene.Motion, item Place, alpha, pixelsPerUnit float32) Place {
	return Place{
		X: item.X + (m.PrevX+(m.X-m.PrevX)*alpha)*pixelsPerUnit,
		Y: item.Y + (m.PrevY+(m.Y-m.PrevY)*alpha)*pixelsPerUnit,
	}
}

// addCopies adds one quad, and a place for each body. A place takes a sixth of the bytes of a quad.
func (p *Painter) addCopies(template *Quad, motions []scene.Motion, alpha float32) {
	first := len(p.places)
	p.places = slices.Grow(p.places, len(motions))
	places := p.places[first : first+len(motions)]
	setPlaces(places, motions, Place{template.X, template.Y}, alpha, p.layer.pixelsPerUnit)
	if p.layer.isInGroup {
		copied := *template
		places = slices.DeleteFunc(places, func(place Place) bool {
			copied.X, copied.Y = place.X, place.Y
			return p.layer.hides(&copied, copied.HalfW, copied.HalfH)
		})
	}
	if len(places) > 0 {
		p.places = p.places[:first+len(places)]
		last := p.batches[len(p.batches)-1]
		p.addAlone(template, Batch{Texture: last.Texture, Frames: last.Frames, Places: Span{int32(first), int32(len(places))}})
	}
}

func setPlaces(places []Place, motions []scene.Motion, item Place, alpha, pixelsPerUnit float32) {
	for i := range places[:len(motions)] {
		places[i] = placeOf(&motions[i], item, alpha, pixelsPerUnit)
	}
}

// addBodies adds a quad for each of a run of bodies that is in sight.
func (p *Painter) addBodies(template *Quad, item *scene.Item, first, end int, alpha float32) {
	l := &p.layer
	q := *template
	for i := first; i < end; i++ {
		body := item.Bodies.At(i)
		if l.isUpright {
			place := placeOf(&body.Motion, Place{template.X, template.Y}, alpha, l.pixelsPerUnit)
			q.X, q.Y = place.X, place.Y
			q.Angle = template.Angle + body.Angle
		} else {
			// Turning a quad is costly, and most bodies have the angle of the one before.
			if i == first || body.Angle != item.Bodies.At(i-1).Angle {
				member := item.Member(i)
				q.setTransform(l.itemToScreen(&member, alpha))
			}
			x, y := l.toScreen.Apply(
				scene.Between(item.Previous.X+body.PrevX, item.Current.X+body.X, alpha),
				scene.Between(item.Previous.Y+body.PrevY, item.Current.Y+body.Y, alpha))
			q.X, q.Y = float32(x), float32(y)
		}
		if !l.isInGroup || !l.hides(&q, q.HalfW, q.HalfH) {
			p.quads = append(p.quads, q)
		}
	}
}
