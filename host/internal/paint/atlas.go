package paint

import (
	"image"
	"image/draw"
)

// AtlasSize is the side of the atlas texture, in pixels.
const AtlasSize = 4096

// Upload is premultiplied pixels to copy into the atlas, at their own bounds.
type Upload = *image.RGBA

// slot is a picture's place in the atlas. It lapses when the atlas is cleared.
type slot struct {
	source     [4]uint16
	generation int
}

// atlas packs pictures onto shelves.
type atlas struct {
	shelves    []shelf
	generation int
	uploads    []Upload
	// full is set when a picture did not fit.
	full bool
}

type shelf struct{ top, height, used int }

func (a *atlas) clear() { *a = atlas{generation: a.generation + 1} }

// place makes sure that picture is in the atlas at s, and reports whether it is.
func (a *atlas) place(s *slot, picture image.Image) bool {
	if s.generation == a.generation && s.source != [4]uint16{} {
		return true
	}
	// A clear border keeps neighbours from bleeding in when a quad is filtered.
	area, ok := a.reserve(picture.Bounds().Size().Add(image.Pt(2, 2)))
	if !ok {
		a.full = true
		return false
	}
	upload, inner := image.NewRGBA(area), area.Inset(1)
	draw.Draw(upload, inner, picture, picture.Bounds().Min, draw.Src)
	a.uploads = append(a.uploads, upload)
	*s = slot{[4]uint16{uint16(inner.Min.X), uint16(inner.Min.Y), uint16(inner.Max.X), uint16(inner.Max.Y)}, a.generation}
	return true
}

func (a *atlas) reserve(size image.Point) (image.Rectangle, bool) {
	height, top := (size.Y+15)/16*16, 0
	for i := range a.shelves {
		s := &a.shelves[i]
		if height <= s.height && s.height <= 2*height && s.used+size.X <= AtlasSize {
			s.used += size.X
			return image.Rect(s.used-size.X, s.top, s.used, s.top+size.Y), true
		}
		top = s.top + s.height
	}
	if top+height > AtlasSize || size.X > AtlasSize {
		return image.Rectangle{}, false
	}
	a.shelves = append(a.shelves, shelf{top: top, height: height, used: size.X})
	return image.Rect(0, top, size.X, top+size.Y), true
}
