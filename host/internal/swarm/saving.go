package swarm

import (
	"encoding/binary"
	"math"
	"slices"
)

// A saved swarm is its number of bodies as a uvarint and, unless that is 0, each
// column: one of these bytes, and then numbers of 8 bytes, little-endian.
const (
	eachValue byte = iota
	oneValue
)

// AppendTo saves the swarm. Equal swarms give equal bytes.
func (s *Swarm) AppendTo(out []byte) []byte {
	out = binary.AppendUvarint(out, uint64(s.Len()))
	if s.Len() == 0 {
		return out
	}
	for _, column := range s.columns {
		form := eachValue
		if isUniform(column) {
			form = oneValue
			column = column[:1]
		}
		out = append(slices.Grow(out, 1+8*len(column)), form)
		for _, value := range column {
			out = binary.LittleEndian.AppendUint64(out, bitsOf(value))
		}
	}
	return out
}

// Restore reads a swarm from the start of saved. It returns nil if the bytes are damaged, or hold more than maxBodies.
func Restore(saved []byte, maxBodies int) (s *Swarm, rest []byte) {
	count, size := binary.Uvarint(saved)
	if size <= 0 || count > uint64(maxBodies) {
		return nil, nil
	}
	s = &Swarm{count: int(count)}
	rest = saved[size:]
	for f := 0; f < len(s.columns) && count > 0; f++ {
		values := s.count
		if len(rest) > 0 && rest[0] == oneValue {
			values = 1
		}
		if len(rest) < 1+8*values || rest[0] > oneValue {
			return nil, nil
		}
		column := make(Column, values)
		for i := range column {
			column[i] = math.Float64frombits(binary.LittleEndian.Uint64(rest[1+8*i:]))
		}
		s.columns[f] = column
		rest = rest[1+8*values:]
	}
	return s, rest
}

func isUniform(column []float64) bool {
	first := bitsOf(column[0])
	return !slices.ContainsFunc(column, func(value float64) bool { return bitsOf(value) != first })
}

// bitsOf gives the same bits for every NaN, since CPUs differ in which NaN they make.
func bitsOf(value float64) uint64 {
	if math.IsNaN(value) {
		return math.Float64bits(math.NaN())
	}
	return math.Float64bits(value)
}
