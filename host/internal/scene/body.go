package scene

import (
	"image/color"
	"slices"
)

// Body is one of the places at which a swarm's item is drawn.
type Body struct {
	Motion
	Look
}

// Motion is a body's last two positions. They are added to its item's.
type Motion struct{ PrevX, PrevY, X, Y float32 }

// Look is the rest of a body. The angle is added to its item's. The scale and the colour multiply the item's own.
type Look struct {
	Angle, Scale float32
	Color        color.NRGBA
}

// Bodies are those of a swarm. A nil *Bodies has none.
type Bodies struct {
	Motions []Motion
	// Looks has one for each body or, as in most swarms, one for them all.
	Looks []Look
}

// Len returns the number of bodies.
func (b *Bodies) Len() int {
	if b == nil {
		return 0
	}
	return len(b.Motions)
}

// At returns a body.
func (b *Bodies) At(i int) Body { return Body{b.Motions[i], b.Looks[min(i, len(b.Looks)-1)]} }

// Clone returns a copy that shares nothing.
func (b *Bodies) Clone() *Bodies { return new(BodyBuffer).Copy(b) }

// BodyBuffer holds the bodies of one picture, so that a later picture can reuse their memory.
type BodyBuffer struct{ all Bodies }

// Reset empties the buffer. What was made in it must no longer be used.
func (b *BodyBuffer) Reset() { b.all = Bodies{b.all.Motions[:0], b.all.Looks[:0]} }

// Make returns bodies for the caller to fill in.
func (b *BodyBuffer) Make(motions, looks int) *Bodies {
	return &Bodies{extend(&b.all.Motions, motions), extend(&b.all.Looks, looks)}
}

// Copy returns a copy of some bodies, or nil for nil.
func (b *BodyBuffer) Copy(from *Bodies) *Bodies {
	if from == nil {
		return nil
	}
	copied := b.Make(len(from.Motions), len(from.Looks))
	copy(copied.Motions, from.Motions)
	copy(copied.Looks, from.Looks)
	return copied
}

// extend lengthens a list, and returns the new part without clearing it.
func extend[T any](list *[]T, count int) []T {
	start := len(*list)
	*list = slices.Grow(*list, count)[:start+count]
	return (*list)[start:]
}

// Member returns one of an item's bodies as an item of its own.
func (item Item) Member(i int) Item {
	b := item.Bodies.At(i)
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
