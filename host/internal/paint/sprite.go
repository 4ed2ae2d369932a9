package paint

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"sync"

	"windfall/host/internal/scene"
)

// maxWarnings bounds the memory and the messages of a script that makes up a
// new name in every step.
const maxWarnings = 100

// maxLevel is how many times a sprite's size can be halved.
const maxLevel = 6

// sprite is a picture with its mipmap levels, which are made when first needed. Drawing
// from the level nearest to the size on screen keeps small sprites from shimmering.
type sprite struct {
	halfW, halfH, density float32
	levels                []level
}

type level struct {
	pixels *image.RGBA
	slot   slot
}

func newSprite(pixels *image.RGBA, density float32) *sprite {
	size := pixels.Rect.Size()
	return &sprite{
		halfW: float32(size.X) / density / 2, halfH: float32(size.Y) / density / 2,
		density: density, levels: []level{{pixels: pixels}},
	}
}

// setSprite gives a quad a sprite, and reports whether the atlas has room for that.
func (p *Painter) setSprite(quad *Quad, s *sprite) bool {
	// The scale of a mirrored quad is negative.
	pixelsPerUnit := max(quad.ScaleX, -quad.ScaleX, quad.ScaleY, -quad.ScaleY)
	level := s.levelFor(pixelsPerUnit)
	placed := p.atlas.place(&level.slot, level.pixels)
	quad.HalfW, quad.HalfH = s.halfW, s.halfH
	quad.Source = level.slot.source
	return placed
}

// preload decodes a scene's first sprites in parallel. It leaves failures for findSprite to report.
func (p *Painter) preload(s scene.Scene, scale float32) {
	const maxPreloaded = 16
	var names []string
	for _, item := range slices.Concat(s.Game, s.OverField, s.Overlay) {
		if item.Kind == scene.Sprite && len(names) < maxPreloaded && !slices.Contains(names, item.Content) {
			names = append(names, item.Content)
		}
	}
	loaded := make([]*sprite, len(names))
	var loading sync.WaitGroup
	for i, name := range names {
		loading.Go(func() {
			if pixels, density, err := p.load(name); err == nil {
				loaded[i] = newSprite(pixels, density)
				loaded[i].levelFor(scale) // This makes the smaller levels in parallel too.
			}
		})
	}
	loading.Wait()
	for i, name := range names {
		p.sprites[name] = loaded[i]
	}
}

func (p *Painter) findSprite(name string) *sprite {
	if s := p.sprites[name]; s != nil {
		return s
	}
	pixels, density, err := p.load(name)
	if err == nil {
		p.sprites[name] = newSprite(pixels, density)
		return p.sprites[name]
	}
	if p.missingSprites < maxWarnings {
		p.missingSprites++
		p.warn(fmt.Errorf("sprite %.60q: %w", name, err))
		p.sprites[name] = p.placeholder
	}
	return p.placeholder
}

// levelFor returns the smallest level that is still sharp at that scale.
func (s *sprite) levelFor(pixelsPerUnit float32) *level {
	index := 0
	for density := s.density / 2; density >= pixelsPerUnit && index < maxLevel; density /= 2 {
		index++
		if index == len(s.levels) {
			s.levels = append(s.levels, level{pixels: halve(s.levels[index-1].pixels)})
		}
	}
	return &s.levels[index]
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
func checkerboard() *sprite {
	pixels := image.NewRGBA(image.Rect(0, 0, 40, 40))
	colors := [2]color.RGBA{{R: 0xFF, B: 0xFF, A: 0xFF}, {A: 0xFF}}
	for y := range 40 {
		for x := range 40 {
			pixels.SetRGBA(x, y, colors[(x/10+y/10)%2])
		}
	}
	return newSprite(pixels, 1)
}
