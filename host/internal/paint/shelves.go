package paint

import (
	"image"
	"image/draw"
)

// AtlasSize is the side of the atlas texture, in pixels.
const AtlasSize = 4096

// slot is a picture's place in the atlas. It is valid until the atlas is cleared.
type slot struct {
	source     [4]uint16
	generation int
}

// rowHeightStep rounds the heights of rows up, so that pictures of about the same height share a row.
const rowHeightStep = 16

// atlas packs pictures into rows. The space beside a tall picture can hold several shorter rows.
type atlas struct {
	// free is nil until the first picture is placed.
	free       []image.Rectangle
	generation int
	uploads    []*image.RGBA
	// full is set when a picture did not fit.
	full bool
}

func (a *atlas) clear() { *a = atlas{generation: a.generation + 1} }

// place makes sure that picture is in the atlas at s, and reports whether it is.
func (a *atlas) place(s *slot, picture image.Image) bool {
	if s.generation == a.generation && s.source != [4]uint16{} {
		return true
	}
	// A transparent border keeps neighbours from bleeding in when a quad is filtered.
	area, ok := a.reserve(picture.Bounds().Size().Add(image.Pt(2, 2)))
	if !ok {
		a.full = true
		return false
	}
	upload := image.NewRGBA(area)
	inner := area.Inset(1)
	draw.Draw(upload, inner, picture, picture.Bounds().Min, draw.Src)
	a.uploads = append(a.uploads, upload)
	s.source = [4]uint16{uint16(inner.Min.X), uint16(inner.Min.Y), uint16(inner.Max.X), uint16(inner.Max.Y)}
	s.generation = a.generation
	return true
}

// reserve takes the top left corner of the shortest free area that is large enough.
func (a *atlas) reserve(size image.Point) (image.Rectangle, bool) {
	if a.free == nil {
		a.free = []image.Rectangle{image.Rect(0, 0, AtlasSize, AtlasSize)}
	}
	height := (size.Y + rowHeightStep - 1) / rowHeightStep * rowHeightStep
	best := -1
	for i, area := range a.free {
		fits := area.Dx() >= size.X && area.Dy() >= height
		if fits && (best < 0 || area.Dy() < a.free[best].Dy()) {
			best = i
		}
	}
	if best < 0 {
		return image.Rectangle{}, false
	}
	area := a.free[best]
	a.free[best] = image.Rect(area.Min.X+size.X, area.Min.Y, area.Max.X, area.Min.Y+height)
	if below := image.Rect(area.Min.X, area.Min.Y+height, area.Max.X, area.Max.Y); !below.Empty() {
		a.free = append(a.free, below)
	}
	return image.Rectangle{area.Min, area.Min.Add(size)}, true
}
