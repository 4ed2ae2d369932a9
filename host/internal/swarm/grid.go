package swarm

import "math"

// smallestCell is for bodies with no size.
const smallestCell = 0.01

// grid sorts bodies into square cells by their centres. It wraps round at its
// edges, so it covers any distance with about as many cells as there are bodies.
type grid struct {
	cellSize float64
	side     int // This is a power of two.
	members  []int32
	// Each cell is a linked list. first has its first member and next the one after each member.
	// Both hold positions in members, counted from 1, and 0 ends a list.
	first, next []int32
	// coarser has the bodies that are too large for these cells, if any are.
	coarser *grid
}

// newGrid sorts some bodies into cells. Their size suits searches with circles of about the given radius.
func newGrid(s *Swarm, members []int32, radius float64) *grid {
	radii := s.columns[R]
	g := &grid{
		cellSize: max(2*(radius+meanOf(radii, members)), smallestCell),
		side:     1,
		members:  members,
		next:     make([]int32, len(members)),
	}
	for g.side*g.side < len(members) {
		g.side *= 2
	}
	g.first = make([]int32, g.side*g.side)
	// At most half of the bodies are large, since a cell is twice their mean radius.
	var large []int32
	for place, body := range members {
		if i := int(body); radii.At(i) > g.cellSize {
			large = append(large, body)
		} else {
			cell := g.cell(g.cellCoordinate(s.columns[X].At(i)), g.cellCoordinate(s.columns[Y].At(i)))
			g.next[place] = g.first[cell]
			g.first[cell] = int32(place + 1)
		}
	}
	if large != nil {
		g.coarser = newGrid(s, large, radius)
	}
	return g
}

func meanOf(column Column, bodies []int32) (mean float64) {
	for _, i := range bodies {
		mean += math.Abs(column.At(int(i))) / float64(len(bodies))
	}
	return mean
}

// cellCoordinate returns a row or a column. It clamps, because CPUs differ in how they convert a number that fits no int.
func (g *grid) cellCoordinate(position float64) int {
	const far = 1 << 29
	if coordinate := math.Floor(position / g.cellSize); coordinate > -far {
		return int(min(coordinate, far))
	}
	return -far
}

func (g *grid) cell(column, row int) int { return row&(g.side-1)*g.side + column&(g.side-1) }

// appendNear appends, once each, all the bodies that a circle could overlap. It also returns how many cells it searched.
func (g *grid) appendNear(near []int32, circle Area) (_ []int32, cells int) {
	reach := circle.R + g.cellSize
	left, top := g.cellCoordinate(circle.X-reach), g.cellCoordinate(circle.Y-reach)
	right := min(g.cellCoordinate(circle.X+reach), left+g.side-1)
	bottom := min(g.cellCoordinate(circle.Y+reach), top+g.side-1)
	for row := top; row <= bottom; row++ {
		for column := left; column <= right; column++ {
			for i := g.first[g.cell(column, row)]; i != 0; i = g.next[i-1] {
				near = append(near, g.members[i-1])
			}
			cells++
		}
	}
	if g.coarser == nil {
		return near, cells
	}
	near, more := g.coarser.appendNear(near, circle)
	return near, cells + more
}
