package paint

import "slices"

// LastFrame is a copy of the frame on show, by which a window can tell that another would look the same.
type LastFrame struct {
	isKept   bool
	quads    []Quad
	places   []Place
	batches  []Batch
	geometry []Entry
}

// Keep copies a frame into the room of the one before.
func (l *LastFrame) Keep(frame Frame) {
	l.isKept = true
	l.quads = append(l.quads[:0], frame.Quads...)
	l.places = append(l.places[:0], frame.Places...)
	l.batches = append(l.batches[:0], frame.Batches...)
	l.geometry = append(l.geometry[:0], frame.Geometry...)
}

// Forget makes every frame count as different.
func (l *LastFrame) Forget() { l.isKept = false }

// LooksLike reports whether a frame has the same quads, and leaves the textures as they are.
func (l *LastFrame) LooksLike(frame Frame) bool {
	changesTextures := len(frame.Uploads) > 0 || len(frame.Redraws) > 0 || len(frame.Dropped) > 0
	return l.isKept && !changesTextures &&
		slices.Equal(l.quads, frame.Quads) && slices.Equal(l.places, frame.Places) &&
		slices.Equal(l.batches, frame.Batches) && slices.Equal(l.geometry, frame.Geometry)
}
