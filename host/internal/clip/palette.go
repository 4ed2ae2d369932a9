package clip

import (
	"image"
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/soniakeys/quant/median"
)

type rgb [3]uint8

func rgbOf(c color.Color) rgb {
	r, g, b, _ := c.RGBA()
	return rgb{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8)}
}

func (c rgb) opaque() color.RGBA { return color.RGBA{c[0], c[1], c[2], 255} }

func (c rgb) packed() uint32 { return uint32(c[0])<<16 | uint32(c[1])<<8 | uint32(c[2]) }

// offset is the way from one colour to another.
type offset [3]int32

func (c rgb) to(other rgb) offset {
	return offset{int32(other[0]) - int32(c[0]), int32(other[1]) - int32(c[1]), int32(other[2]) - int32(c[2])}
}

// dot weighs green most and blue least, as the eye does.
func (o offset) dot(other offset) int32 { return 3*o[0]*other[0] + 4*o[1]*other[1] + 2*o[2]*other[2] }

// colorCounts counts pixels by their colours. Like colours share an entry, which has their sum.
type colorCounts map[uint32]*colorSum

type colorSum struct {
	pixels int
	sums   [3]int
}

func (counts colorCounts) add(picture *image.RGBA) {
	const highBits = 0xFCFCFC
	for pixel := range slices.Chunk(picture.Pix, 4) {
		key := rgb(pixel).packed() & highBits
		sum := counts[key]
		if sum == nil {
			sum = &colorSum{}
			counts[key] = sum
		}
		sum.add(rgb(pixel), 1)
	}
}

func (s *colorSum) add(c rgb, pixels int) {
	s.pixels += pixels
	for i := range s.sums {
		s.sums[i] += int(c[i]) * pixels
	}
}

func (s *colorSum) average() (c rgb) {
	for i := range c {
		c[i] = uint8((s.sums[i] + s.pixels/2) / s.pixels)
	}
	return c
}

// weight is the square root of the pixels, or a wide sky would leave no colours for a small plum.
func (s *colorSum) weight() int { return int(math.Sqrt(float64(s.pixels))) }

// palette chooses the colours.
func (counts colorCounts) palette() *palette {
	var weighted []uint8
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		c := counts[key].average()
		weighted = append(weighted, slices.Repeat([]uint8{c[0], c[1], c[2], 255}, counts[key].weight())...)
	}
	row := &image.RGBA{Pix: weighted, Stride: len(weighted), Rect: image.Rect(0, 0, len(weighted)/4, 1)}

	// The corners of the cube of colours let a flash that no sample has caught still be mixed.
	entries := make(color.Palette, 0, transparent)
	for corner := range uint8(8) {
		entries = append(entries, rgb{255 * (corner & 1), 255 * (corner >> 1 & 1), 255 * (corner >> 2)}.opaque())
	}
	p := &palette{mixes: make([]mix, 1<<mixBits)}
	for _, entry := range median.Quantizer(0).Quantize(entries, row) {
		p.colors = append(p.colors, rgbOf(entry))
	}
	for range refinements {
		p.refine(counts)
	}
	for _, c := range p.colors {
		p.entries = append(p.entries, c.opaque())
	}
	return p
}

// refine moves each colour to the middle of the pixels that it is nearest to. So a flat area gets its very colour, and needs no pattern.
func (p *palette) refine(counts colorCounts) {
	nearby := make([]colorSum, len(p.colors))
	for _, sum := range counts {
		c := sum.average()
		nearby[p.nearest(c)].add(c, sum.pixels)
	}
	for i, sum := range nearby {
		if sum.pixels > 0 {
			p.colors[i] = sum.average()
		}
	}
}

// palette shows any colour as a pattern of two of its own. The pattern is fixed to the
// picture, so what stands still does not shimmer, and costs nothing in later frames.
type palette struct {
	entries color.Palette
	colors  []rgb
	// mixes remembers those that were needed lately, by a hash of the colour.
	mixes []mix
}

const (
	refinements = 3
	mixBits     = 17
	// patternPixels is how many there are in the pattern's square.
	patternPixels = 16
	// grain is how much the contrast within a pattern counts, beside an error in its average colour.
	grain = 0.12
)

// mix stands for a colour with some pixels of second in each square of first.
type mix struct {
	wanted                rgb
	isKnown               bool
	first, second, pixels uint8
}

// dither returns the index for a colour at a place.
func (p *palette) dither(wanted rgb, x, y int) uint8 {
	// This is Bayer's order, in which any number of pixels are spread evenly.
	const order = "\x00\x08\x02\x0A" + "\x0C\x04\x0E\x06" + "\x03\x0B\x01\x09" + "\x0F\x07\x0D\x05"
	const goldenRatio = 0x9E3779B1
	m := &p.mixes[wanted.packed()*goldenRatio>>(32-mixBits)]
	if !m.isKnown || m.wanted != wanted {
		*m = p.mixFor(wanted)
	}
	if order[y%4*4+x%4] < m.pixels {
		return m.second
	}
	return m.first
}

// mixFor takes the nearest colour, and the other that best makes up for its error.
func (p *palette) mixFor(wanted rgb) mix {
	best := mix{wanted: wanted, isKnown: true, first: p.nearest(wanted)}
	first := p.colors[best.first]
	miss := first.to(wanted)
	var bestGain float32
	for i, other := range p.colors {
		way := first.to(other)
		along, length := miss.dot(way), way.dot(way)
		if along <= 0 {
			continue
		}
		pixels := (patternPixels*along + length/2) / length
		share := float32(pixels) / patternPixels
		// This is how much less the squared error is than that of the first colour alone.
		gain := share * (2*float32(along) - float32(length)*(share+grain*(1-share)))
		if gain > bestGain {
			bestGain = gain
			best.second, best.pixels = uint8(i), uint8(pixels)
		}
	}
	// The two always take the same places in the pattern, so a gradient has no seam where the nearest colour changes.
	if best.pixels > 0 && best.second < best.first {
		best.first, best.second, best.pixels = best.second, best.first, patternPixels-best.pixels
	}
	return best
}

func (p *palette) nearest(wanted rgb) (index uint8) {
	least := int32(math.MaxInt32)
	for i, c := range p.colors {
		way := wanted.to(c)
		if distance := way.dot(way); distance < least {
			least = distance
			index = uint8(i)
		}
	}
	return index
}
