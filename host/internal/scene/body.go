package scene

import "image/color"

// Body is one of the places at which a swarm's item is drawn.
type Body struct {
	// The positions and the angle are added to the item's. The scale and the colour multiply its own.
	PrevX, PrevY, X, Y, Angle, Scale float32
	Color                            color.NRGBA
}

// Member returns one of an item's bodies as an item of its own.
func (item Item) Member(i int) Item { return item.WithBody(&item.Bodies[i]) }

// WithBody returns the item as it is drawn for a body.
func (item Item) WithBody(b *Body) Item {
	place := func(p Pose, x, y float32) Pose { return Pose{p.X + x, p.Y + y, p.Angle + b.Angle, p.Scale * b.Scale} }
	item.Previous = place(item.Previous, b.PrevX, b.PrevY)
	item.Current = place(item.Current, b.X, b.Y)
	item.Top = Tint(item.Top, b.Color)
	item.Bottom = Tint(item.Bottom, b.Color)
	item.Bodies = nil
	return item
}

// Tint multiplies two colours.
func Tint(a, b color.NRGBA) color.NRGBA {
	times := func(a, b uint8) uint8 { return uint8((uint32(a)*uint32(b) + 127) / 255) }
	return color.NRGBA{R: times(a.R, b.R), G: times(a.G, b.G), B: times(a.B, b.B), A: times(a.A, b.A)}
}
