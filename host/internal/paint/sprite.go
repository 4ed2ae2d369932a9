package paint

import (
	"fmt"
	"image"
	"image/color"

	"golang.org/x/image/draw"
)

// maxWarnings bounds the memory and the messages of a script that makes up a
// new name in every step.
const maxWarnings = 100

// sprite is a picture and, made as needed, its halvings. Drawing from the level
// nearest to the size on screen keeps small sprites from shimmering.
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

func (p *Painter) sprite(name string, quad Quad) {
	s := p.findSprite(name)
	level := s.levelFor(max(quad.ScaleX, -quad.ScaleX, quad.ScaleY, -quad.ScaleY))
	if p.atlas.place(&level.slot, level.pixels) {
		quad.HalfW, quad.HalfH, quad.Source = s.halfW, s.halfH, level.slot.source
		p.quads = append(p.quads, quad)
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
	if p.missing++; p.missing <= maxWarnings {
		p.warn(fmt.Errorf("sprite %.60q: %w", name, err))
		p.sprites[name] = p.placeholder
	}
	return p.placeholder
}

func (s *sprite) levelFor(pixelsPerUnit float32) *level {
	index := 0
	for density := s.density / 2; density >= pixelsPerUnit && index < 6; density /= 2 {
		if index++; index == len(s.levels) {
			larger := s.levels[index-1].pixels
			smaller := image.NewRGBA(image.Rect(0, 0, (larger.Rect.Dx()+1)/2, (larger.Rect.Dy()+1)/2))
			draw.ApproxBiLinear.Scale(smaller, smaller.Rect, larger, larger.Rect, draw.Src, nil)
			s.levels = append(s.levels, level{pixels: smaller})
		}
	}
	return &s.levels[index]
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
