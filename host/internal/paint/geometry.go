package paint

import "errors"

// GeometrySide is the width and the greatest height of the texture that holds a frame's geometry. Every driver allows it.
const GeometrySide = 1024

// maxGeometryWork is how many edges a frame may look at while it cuts its lines and polygons into pieces.
const maxGeometryWork = 8 << 20

// Entry is one texel of that texture.
type Entry [4]float32

// Span is a run of entries, or of places.
type Span struct{ First, Count int32 }

// geometry holds what the shader needs to know of a frame's lines, polygons and clips.
type geometry struct {
	entries []Entry
	work    int
	warn    func(error)
	warned  bool
}

func (g *geometry) beginLayout() {
	g.entries = g.entries[:0]
	g.work = 0
}

func (g *geometry) entriesOf(span Span) []Entry { return g.entries[span.First:][:span.Count] }

// add stores two lists as one span, if there is room.
func (g *geometry) add(first, second []Entry) (span Span, hasRoom bool) {
	span = Span{First: int32(len(g.entries)), Count: int32(len(first) + len(second))}
	if span.First+span.Count > GeometrySide*GeometrySide {
		g.giveUp()
		return Span{}, false
	}
	g.entries = append(append(g.entries, first...), second...)
	return span, true
}

// spend reports whether the frame may look at so many more edges.
func (g *geometry) spend(edges int) bool {
	g.work += edges
	if g.work > maxGeometryWork {
		g.giveUp()
		return false
	}
	return true
}

// giveUp ends the frame's work on lines and polygons.
func (g *geometry) giveUp() {
	g.work = maxGeometryWork + 1
	if !g.warned {
		g.warned = true
		g.warn(errors.New("some lines, polygons or clipped groups are not drawn, because those on screen are too intricate together; " +
			"use fewer or shorter ones"))
	}
}
