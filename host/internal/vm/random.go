package vm

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"strconv"

	"windfall/host/internal/vm/number"
)

// newRandomStream returns the generator that a seed has for one purpose.
func newRandomStream(seed int64, purpose string) rand.PCG {
	sum := sha256.Sum256([]byte(strconv.FormatInt(seed, 10) + " " + purpose))
	return *rand.NewPCG(binary.LittleEndian.Uint64(sum[:8]), binary.LittleEndian.Uint64(sum[8:]))
}

// UseRandomStream makes math.random draw from a stream of its own, which depends
// only on the seed and the purpose, until restore is called.
func (m *VM) UseRandomStream(purpose string) (restore func()) {
	saved := m.random
	m.random = newRandomStream(m.seed, purpose)
	return func() { m.random = saved }
}

// Random returns a copy of the generator behind math.random.
func (m *VM) Random() rand.PCG { return m.random }

// SetRandom replaces the generator behind math.random.
func (m *VM) SetRandom(generator rand.PCG) { m.random = generator }

func (m *VM) luaRandom() int {
	m.tracker.giveUp()
	fraction := float64(m.random.Uint64()>>11) / (1 << 53)
	arguments := m.L.GetTop()
	if arguments == 0 {
		return m.pushNumber(fraction)
	}
	if arguments > 2 {
		m.Fail("wrong number of arguments")
	}
	low := 1.0
	if arguments == 2 {
		low = math.Trunc(m.numberArg(1))
	}
	high := math.Trunc(m.numberArg(arguments))
	if !(low <= high) {
		m.failArgument(arguments, "interval is empty")
	}
	if high-low >= 1<<53 || math.IsInf(low, 0) {
		m.failArgument(arguments, "interval is too large")
	}
	return m.pushNumber(low + math.Floor(fraction*(high-low+1)))
}

func (m *VM) luaRandomSeed() int {
	m.tracker.giveUp()
	m.random = newRandomStream(0, "randomseed "+number.Format(m.numberArg(1)))
	return 0
}
