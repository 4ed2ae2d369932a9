package paint

import (
	"image"
	"image/color"

	"windfall/host/internal/sheet"
)

// maxLevel is how many times a sprite's size can be halved.
const maxLevel = 6

// mipmap is a sprite at its own size, which is level 0, and at each half of that. Drawing
// from the level nearest to the size on screen keeps small sprites from shimmering.
type mipmap struct {
	halfW, halfH, density float32
	// levels are ready for textures.place. Those that are finer than is needed are nil.
	levels [maxLevel + 1]*image.RGBA
	// frames has, for a declared sprite, where each frame lies in each level.
	frames [maxLevel + 1][][4]uint16
	// sharpest is the first level that is small enough for a texture.
	sharpest int
}

// loadMipmap decodes a sprite, and cuts it into frames if it was declared. Any goroutine may call it.
func loadMipmap(assets Assets, name string, declared *sheet.Sheet, pixelsPerUnit float32, limits sizeLimits) (*mipmap, error) {
	pixels, density, err := assets.Sprite(name)
	if err != nil {
		return nil, err
	}
	if declared == nil {
		return newMipmap(pixels, density, pixelsPerUnit, limits), nil
	}
	frames, err := cutFrames(pixels, density, declared)
	if err != nil {
		return nil, err
	}
	return newSheetMipmap(frames, density, pixelsPerUnit, limits), nil
}

// newMipmap makes the levels that are needed for up to so many pixels to a unit.
func newMipmap(pixels *image.RGBA, density, pixelsPerUnit float32, limits sizeLimits) *mipmap {
	size := pixels.Rect.Size()
	m := &mipmap{halfW: float32(size.X) / density / 2, halfH: float32(size.Y) / density / 2, density: density}
	needed := levelFor(density, pixelsPerUnit)
	for level := range m.levels {
		if level > 0 {
			pixels = halve(pixels)
		}
		if max(pixels.Rect.Dx(), pixels.Rect.Dy()) > limits.maxSide {
			m.sharpest = level + 1
		} else if level >= needed {
			m.levels[level] = limits.prepare(pixels)
		}
	}
	return m
}

// levelFor returns the smallest level that is still sharp at that scale.
func levelFor(density, pixelsPerUnit float32) int {
	level := 0
	for density /= 2; density >= pixelsPerUnit && level < maxLevel; density /= 2 {
		level++
	}
	return level
}

// halve averages each square of four pixels. It is several times as fast as
// x/image's scalers, which shows in the time to the first frame.
func halve(from *image.RGBA) *image.RGBA {
	w, h := from.Rect.Dx(), from.Rect.Dy()
	to := image.NewRGBA(image.Rect(0, 0, (w+1)/2, (h+1)/2))
	for y := range to.Rect.Dy() {
		// If the size is odd, the last row or column is used twice.
		upper := from.Pix[2*y*from.Stride:]
		lower := from.Pix[min(2*y+1, h-1)*from.Stride:]
		row := to.Pix[y*to.Stride:]
		for x := range to.Rect.Dx() {
			left := 8 * x
			right := 4 * min(2*x+1, w-1)
			for c := range 4 {
				sum := int(upper[left+c]) + int(upper[right+c]) + int(lower[left+c]) + int(lower[right+c])
				row[4*x+c] = uint8((sum + 2) / 4)
			}
		}
	}
	return to
}

// checkerboard stands in for a sprite that is missing or damaged.
func checkerboard() *image.RGBA {
	pixels := image.NewRGBA(image.Rect(0, 0, 40, 40))
	colors := [2]color.RGBA{{R: 0xFF, B: 0xFF, A: 0xFF}, {A: 0xFF}}
	for y := range 40 {
		for x := range 40 {
			pixels.SetRGBA(x, y, colors[(x/10+y/10)%2])
		}
	}
	return pixels
}
