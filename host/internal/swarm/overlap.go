package swarm

import (
	"iter"
	"math"
	"slices"
)

// Area is a rectangle around X and Y, grown all round by R. A circle is one with no width and height.
type Area struct{ X, Y, HalfW, HalfH, R float64 }

// touches reports whether a circle reaches into the area. Meeting only at the edge is no overlap.
func (a *Area) touches(x, y, r float64) bool {
	reach := a.R + r
	dy := math.Abs(y-a.Y) - a.HalfH
	if !(dy < reach) {
		return false
	}
	dx := math.Abs(x-a.X) - a.HalfW
	return dx < reach && (dx <= 0 || dy <= 0 || float64(dx*dx)+float64(dy*dy) < float64(reach*reach))
}

// Within returns, in order, the bodies that overlap an area.
func (s *Swarm) Within(area Area) (found []int) {
	if s.count == 0 {
		return nil
	}
	ys := s.FullColumn(Y)
	reach := area.R + slices.Max(s.columns[R])
	var buffer [rowsAtOnce]uint8
	for first := 0; first < len(ys); first += rowsAtOnce {
		for _, offset := range area.levelWith(ys[first:min(first+rowsAtOnce, len(ys))], reach, &buffer) {
			i := first + int(offset)
			if area.touches(s.columns[X].At(i), ys[i], s.columns[R].At(i)) {
				found = append(found, i)
			}
		}
	}
	return found
}

// rowsAtOnce is as many as a byte can number.
const rowsAtOnce = 256

// levelWith returns which bodies are neither too high nor too low to overlap. It writes every index and keeps only
// some, because the CPU would often guess a branch wrong. Inlined, the loop would not keep its counter in a register.
//
//go:noinline
func (a *Area) levelWith(ys []float64, reach float64, buffer *[rowsAtOnce]uint8) []uint8 {
	middle, farthest := a.Y, a.HalfH+reach
	limit := farthest * farthest
	count := 0
	for i, y := range ys {
		buffer[uint8(count)] = uint8(i)
		if dy := y - middle; dy*dy <= limit {
			count++
		}
	}
	return buffer[:count]
}

// Pairs yields each body with each of other that it overlaps, in order. Within one swarm, each pair
// comes once. For each body, onSearch is told how many bodies and cells were looked at.
// In a crowd that can be all of them, so the caller may have to bound the work.
func (s *Swarm) Pairs(other *Swarm, onSearch func(bodies int)) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		g := newGrid(other, other.allIndices(), meanOf(s.columns[R], s.allIndices()))
		xs, ys, radii := other.columns[X], other.columns[Y], other.columns[R]
		var near []int32
		for i := range s.Len() {
			body := Area{X: s.columns[X].At(i), Y: s.columns[Y].At(i), R: s.columns[R].At(i)}
			var cells int
			near, cells = g.appendNear(near[:0], body)
			onSearch(cells + len(near))
			near = slices.DeleteFunc(near, func(j int32) bool {
				isRepeat := s == other && int(j) <= i
				return isRepeat || !body.touches(xs.At(int(j)), ys.At(int(j)), radii.At(int(j)))
			})
			slices.Sort(near)
			for _, j := range near {
				if !yield(i, int(j)) {
					return
				}
			}
		}
	}
}

func (s *Swarm) allIndices() []int32 {
	bodies := make([]int32, s.count)
	for i := range bodies {
		bodies[i] = int32(i)
	}
	return bodies
}
