package swarm

import "math"

// grid sorts bodies into square cells by their centres. It wraps round at its
// edges, so it covers any distance with about as many cells as there are bodies.
type grid struct {
	cellSize float64
	side     int // a power of two
	// first has a body of each cell and next another in the same, counted from 1.
	first, next []int32
	// large are the bodies that are wider than a cell, and so may be near anything.
	large []int32
}

func newGrid(s *Swarm, cellSize float64) *grid {
	g := &grid{cellSize: max(cellSize, 1e-6), side: 1, next: make([]int32, s.Len())}
	for g.side*g.side < s.Len() {
		g.side *= 2
	}
	g.first = make([]int32, g.side*g.side)
	for i := range s.Len() {
		if s.columns[R].At(i) > g.cellSize {
			g.large = append(g.large, int32(i))
			continue
		}
		cell := g.cell(g.line(s.columns[X].At(i)), g.line(s.columns[Y].At(i)))
		g.first[cell], g.next[i] = int32(i+1), g.first[cell]
	}
	return g
}

// line returns a row or a column. It stays in range, because CPUs differ in how they convert what is not.
func (g *grid) line(position float64) int {
	const far = 1 << 29
	if line := math.Floor(position / g.cellSize); line > -far {
		return int(min(line, far))
	}
	return -far
}

func (g *grid) cell(column, row int) int { return row&(g.side-1)*g.side + column&(g.side-1) }

// appendNear appends, once each, all the bodies that a circle could overlap. It also returns how many cells it searched.
func (g *grid) appendNear(near []int32, circle Area) (_ []int32, cells int) {
	reach := circle.R + g.cellSize
	left, top := g.line(circle.X-reach), g.line(circle.Y-reach)
	right, bottom := min(g.line(circle.X+reach), left+g.side-1), min(g.line(circle.Y+reach), top+g.side-1)
	for row := top; row <= bottom; row++ {
		for column := left; column <= right; column++ {
			for i := g.first[g.cell(column, row)]; i != 0; i = g.next[i-1] {
				near = append(near, i-1)
			}
			cells++
		}
	}
	return append(near, g.large...), cells
}
