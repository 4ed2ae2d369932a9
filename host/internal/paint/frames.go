package paint

import (
	"cmp"
	"errors"
	"image"
	"image/draw"
	"math"
	"slices"

	"windfall/host/internal/scene"
	"windfall/host/internal/sheet"
)

// frameSet is the frames of a sheet, cut apart. Each is halved by itself, so that none takes colour from its neighbours.
type frameSet struct {
	// pictures has each different frame once, and indices says which of them each of the sheet's frames is.
	pictures []*image.RGBA
	indices  []int
}

// cutFrames gives trimmed frames their empty edges back. A replay may be watched with another picture
// than it was played with, so a frame may reach beyond the picture, and is transparent there.
func cutFrames(pixels *image.RGBA, density float32, s *sheet.Sheet) (*frameSet, error) {
	scale := func(p image.Point) image.Point { return p.Mul(int(density)).Div(s.Density) }
	set := &frameSet{indices: make([]int, len(s.Frames))}
	seen := map[sheet.Cut]int{}
	area := 0
	for i, frame := range s.Frames {
		index, isSeen := seen[frame.Cut]
		if !isSeen {
			index = len(set.pictures)
			seen[frame.Cut] = index
			size := scale(frame.Size)
			size = image.Pt(max(size.X, 1), max(size.Y, 1))
			area += size.X * size.Y
			if area > sheet.MaxPixels {
				return nil, errors.New("its frames have more pixels together than 8192×4096")
			}
			source := image.Rectangle{Min: scale(frame.Source.Min), Max: scale(frame.Source.Max)}
			set.pictures = append(set.pictures, cutFrame(pixels, source, scale(frame.Offset), size))
		}
		set.indices[i] = index
	}
	return set, nil
}

func cutFrame(pixels *image.RGBA, source image.Rectangle, offset, size image.Point) *image.RGBA {
	if source.Size() == size && offset == (image.Point{}) && source.In(pixels.Rect) {
		return pixels.SubImage(source).(*image.RGBA)
	}
	frame := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(frame, source.Sub(source.Min).Add(offset), pixels, source.Min, draw.Src)
	return frame
}

func (f *frameSet) halve() {
	for i, picture := range f.pictures {
		f.pictures[i] = halve(picture)
	}
}

// arrange puts the pictures in rows that make about a square. They need no gaps, since the shader reads nothing outside a frame.
func (f *frameSet) arrange() (places []image.Rectangle, size image.Point) {
	order := make([]int, len(f.pictures))
	area := 0
	for i, picture := range f.pictures {
		order[i] = i
		area += picture.Rect.Dx() * picture.Rect.Dy()
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(f.pictures[b].Rect.Dy(), f.pictures[a].Rect.Dy()) })
	rowWidth := int(math.Ceil(math.Sqrt(float64(area))))
	places = make([]image.Rectangle, len(f.pictures))
	var corner image.Point
	for _, i := range order {
		if corner.X >= rowWidth {
			corner = image.Pt(0, size.Y)
		}
		places[i] = image.Rectangle{Min: corner, Max: corner.Add(f.pictures[i].Rect.Size())}
		corner.X = places[i].Max.X
		size = image.Pt(max(size.X, places[i].Max.X), max(size.Y, places[i].Max.Y))
	}
	return places, size
}

// newSheetMipmap is newMipmap for a declared sprite.
func newSheetMipmap(frames *frameSet, density, pixelsPerUnit float32, limits sizeLimits) *mipmap {
	m := &mipmap{density: density}
	needed := levelFor(density, pixelsPerUnit)
	for level := range m.levels {
		if level > 0 {
			frames.halve()
		}
		places, size := frames.arrange()
		if max(size.X, size.Y) > limits.maxSide {
			m.sharpest = level + 1
			continue
		}
		if level < needed {
			continue
		}
		joined := image.NewRGBA(image.Rectangle{Max: size})
		for i, picture := range frames.pictures {
			draw.Draw(joined, places[i], picture, picture.Rect.Min, draw.Src)
		}
		m.levels[level] = limits.prepare(joined)
		m.frames[level] = make([][4]uint16, len(frames.indices))
		for frame, index := range frames.indices {
			m.frames[level][frame] = sourceOf(places[index])
		}
	}
	return m
}

// sheetKey tells apart the ways in which one file is cut. A run's past may have declared it differently.
type sheetKey struct {
	whole  *sprite
	layout [32]byte
}

// findFor returns the sprite that an item shows.
func (c *sprites) findFor(item *scene.Item) *sprite {
	if item.Frame != nil {
		return c.findSheet(item.Frame.Sheet)
	}
	return c.find(item.Content)
}

// findSheet returns the sprite that holds a sheet's frames. If the sheet is missing, that is a sprite without frames.
func (c *sprites) findSheet(s *sheet.Sheet) *sprite {
	whole := c.find(s.Name)
	if whole == c.placeholder || s.IsMissing {
		return whole
	}
	key := sheetKey{whole, s.Layout}
	found := c.bySheet[key]
	if found == nil {
		found = &sprite{name: whole.name, sheet: s, isStale: true}
		c.bySheet[key] = found
	}
	return found
}

// setFrame gives a quad one frame from a level of its sheet. A level without frames, such as the placeholder, fills the frame.
func (q *Quad) setFrame(frame *sheet.Frame, level *picture) {
	width, height := frame.Units()
	q.HalfW, q.HalfH = float32(width/2), float32(height/2)
	q.Source = level.source
	if level.frames != nil {
		left, top, within := level.source[0], level.source[1], &level.frames[frame.Index]
		q.Source = [4]uint16{left + within[0], top + within[1], left + within[2], top + within[3]}
	}
	q.Style |= styleOf(frame.Sheet)
}

// FrameNeeds say what the shader must be able to do for a batch, since each ability slows a driver that draws in software.
type FrameNeeds uint8

const (
	// HasFrames is set if any of the quads is Framed.
	HasFrames FrameNeeds = 1 << iota
	// HasShrunkArt is set if any is Sharp, and has more than one texel to a pixel.
	HasShrunkArt
	// IsCanvas is set if the one quad shows a tile map. Its Corner and Stroke are the width and height of a cell, in texels.
	IsCanvas
)

func (q *Quad) frameNeeds() FrameNeeds {
	isShrunk := func(texels uint16, half, scale float32) bool { return float32(texels) > 2.02*half*max(scale, -scale) }
	if q.Style&Sharp != 0 && (isShrunk(q.Source[2]-q.Source[0], q.HalfW, q.ScaleX) || isShrunk(q.Source[3]-q.Source[1], q.HalfH, q.ScaleY)) {
		return HasFrames | HasShrunkArt
	}
	return HasFrames
}

// useFrames is useTexture for a quad that is Framed.
func (p *Painter) useFrames(texture *Texture, q *Quad) {
	p.useTexture(texture)
	p.batches[len(p.batches)-1].Frames |= q.frameNeeds()
}

func styleOf(s *sheet.Sheet) Style {
	if s.Pixels {
		return Framed | Sharp
	}
	return Framed
}
