package vm

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"strconv"

	lua "github.com/yuin/gopher-lua"
)

// stream returns the generator that a seed has for one purpose.
func stream(seed int64, purpose string) rand.PCG {
	sum := sha256.Sum256([]byte(strconv.FormatInt(seed, 10) + " " + purpose))
	return *rand.NewPCG(binary.LittleEndian.Uint64(sum[:8]), binary.LittleEndian.Uint64(sum[8:]))
}

// BorrowRandom makes math.random draw from a stream of its own, which depends
// only on the seed and the purpose, until giveBack is called.
func (m *VM) BorrowRandom(purpose string) (giveBack func()) {
	saved := m.random
	m.random = stream(m.seed, purpose)
	return func() { m.random = saved }
}

func (m *VM) luaRandom(L *lua.LState) int {
	fraction := float64(m.random.Uint64()>>11) / (1 << 53)
	low, arguments := 1.0, L.GetTop()
	switch arguments {
	case 0:
		return push(L, lua.LNumber(fraction))
	case 1:
	case 2:
		low = math.Trunc(float64(L.CheckNumber(1)))
	default:
		L.RaiseError("wrong number of arguments to 'random'")
	}
	high := math.Trunc(float64(L.CheckNumber(arguments)))
	if !(low <= high) {
		L.ArgError(arguments, "interval is empty")
	}
	return push(L, lua.LNumber(low+math.Floor(fraction*(high-low+1))))
}

func (m *VM) luaRandomSeed(L *lua.LState) int {
	m.random = stream(0, "randomseed "+Text(L.CheckNumber(1)))
	return 0
}
