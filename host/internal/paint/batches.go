package paint

import "math"

// The shader for pieces takes a driver that draws in software three times as long for each pixel, even of another kind of quad.
const (
	// largeRun is the pixels that other quads between two pieces must have to be worth a batch of their own.
	largeRun = 1 << 16
	// maxLargeRuns bounds the calls that this adds to a frame.
	maxLargeRuns = 32
)

// separateLargeRuns takes backgrounds and the like out of the batches that have pieces.
func (p *Painter) separateLargeRuns() {
	separated := p.spareBatches[:0]
	runsLeft := maxLargeRuns
	add := func(batch Batch, first, end int, hasPieces bool) {
		if first < end {
			batch.First, batch.End = first, end
			batch.HasPieces = hasPieces
			separated = append(separated, batch)
		}
	}
	for _, batch := range p.batches {
		next := batch.First
		for ; batch.HasPieces && runsLeft > 0; runsLeft-- {
			first, end := findLargeRun(p.quads[:batch.End], next)
			if first == end {
				break
			}
			add(batch, next, first, true)
			add(batch, first, end, false)
			next = end
		}
		add(batch, next, batch.End, batch.HasPieces)
	}
	p.batches, p.spareBatches = separated, p.batches
}

// findLargeRun returns the next run of quads that has no piece and covers many pixels. It is empty if there is none.
func findLargeRun(quads []Quad, from int) (first, end int) {
	for first = from; first < len(quads); first = end + 1 {
		pixels := 0.0
		for end = first; end < len(quads) && quads[end].Style&(FilledPiece|StrokedPiece) == 0; end++ {
			q := &quads[end]
			pixels += math.Abs(float64(4 * q.HalfW * q.ScaleX * q.HalfH * q.ScaleY))
		}
		if pixels >= largeRun {
			return first, end
		}
	}
	return 0, 0
}
