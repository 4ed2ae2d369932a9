package clip

import "image"

// tolerance is how far a pixel's red, green or blue may drift before the pixel is drawn again.
// Faint light that creeps over a large area would otherwise cost more than all that moves.
const tolerance = 2

// canvas is what a viewer of a GIF sees, so that each frame needs to hold only what has changed.
type canvas struct {
	// shown has each pixel's colour, and meant has the one that this stands for.
	shown, meant []rgb
	changes      *image.Paletted
	// palette is that of the last frame, or nil before the first.
	palette *palette
}

func newCanvas(size image.Point) *canvas {
	pixels := size.X * size.Y
	return &canvas{shown: make([]rgb, pixels), meant: make([]rgb, pixels), changes: image.NewPaletted(image.Rectangle{Max: size}, nil)}
}

// change returns the frame that turns the canvas into a picture. That is valid until the next call.
func (c *canvas) change(picture *image.RGBA, colors *palette) *image.Paletted {
	// Pixels from two palettes would show as a patchwork.
	isWhole := colors != c.palette
	c.palette = colors
	c.changes.Palette = colors.entries
	size := picture.Rect.Size()
	var changed image.Rectangle
	for y := range size.Y {
		left, right := size.X, 0
		for x := range size.X {
			i := y*size.X + x
			c.changes.Pix[i] = transparent
			wanted := rgb(picture.Pix[4*i:])
			if !isWhole && wanted.isNear(c.meant[i]) {
				continue
			}
			c.meant[i] = wanted
			index := colors.dither(wanted, x, y)
			if isWhole || colors.colors[index] != c.shown[i] {
				c.shown[i] = colors.colors[index]
				c.changes.Pix[i] = index
				left, right = min(left, x), x+1
			}
		}
		if left < right {
			changed = changed.Union(image.Rect(left, y, right, y+1))
		}
	}
	if changed.Empty() {
		changed = image.Rect(0, 0, 1, 1) // A frame must have a pixel.
	}
	return c.changes.SubImage(changed).(*image.Paletted)
}

func (c rgb) isNear(other rgb) bool {
	for i := range c {
		if max(c[i], other[i])-min(c[i], other[i]) > tolerance {
			return false
		}
	}
	return true
}
