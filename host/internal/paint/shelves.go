package paint

import (
	"image"
	"slices"
)

// rowHeightStep rounds the heights of rows up, so that pictures of about the same height share a row.
const rowHeightStep = 16

// shelves packs pictures into rows. The space beside a tall picture can hold several shorter rows.
// Its elements are the areas that are still free.
type shelves []image.Rectangle

// reserve takes the top left corner of the shortest free area that is large enough.
// The area that it returns is as high as the row.
func (s *shelves) reserve(size image.Point) (image.Rectangle, bool) {
	free := *s
	height := (size.Y + rowHeightStep - 1) / rowHeightStep * rowHeightStep
	best := -1
	for i, area := range free {
		fits := area.Dx() >= size.X && area.Dy() >= height
		if fits && (best < 0 || area.Dy() < free[best].Dy()) {
			best = i
		}
	}
	if best < 0 {
		return image.Rectangle{}, false
	}
	area := free[best]
	free[best] = image.Rect(area.Min.X+size.X, area.Min.Y, area.Max.X, area.Min.Y+height)
	if free[best].Empty() {
		free = slices.Delete(free, best, best+1)
	}
	if below := image.Rect(area.Min.X, area.Min.Y+height, area.Max.X, area.Max.Y); !below.Empty() {
		free = append(free, below)
	}
	*s = free
	return image.Rectangle{area.Min, area.Min.Add(image.Pt(size.X, height))}, true
}
