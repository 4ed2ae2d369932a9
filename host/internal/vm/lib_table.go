package vm

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/table"
)

func (m *VM) tableLibrary() Functions {
	return Functions{
		"concat":   m.luaTableConcat,
		"foreach":  m.luaForEach,
		"foreachi": m.luaForEachItem,
		"getn":     func() int { return m.pushNumber(float64(m.TableArg(1).Len())) },
		"insert":   m.luaInsert,
		"maxn":     m.luaMaxN,
		"remove":   m.luaRemove,
		"sort":     m.luaSort,
	}
}

// movesPerInstruction is how many items a shift moves in the time of an instruction.
const movesPerInstruction = 64

func (m *VM) luaTableConcat() int {
	separator := ""
	if m.isGiven(2) {
		separator = m.StringArg(2)
	}
	t, out := m.TableArg(1), builder{vm: m}
	first, last := m.intArgOr(3, 1), m.intArgOr(4, t.Len())
	for position := first; position <= last; position++ {
		value := t.At(position)
		if !lua.LVCanConvToString(value) {
			m.Fail("invalid value (%v) at index %d in table for 'concat'", value.Type(), position)
		}
		out.add(Text(value))
		if position < last {
			out.add(separator)
		}
	}
	return m.push(out.result())
}

func (m *VM) luaInsert() int {
	t := m.TableArg(1)
	position, value := t.Len()+1, m.L.Get(-1)
	switch m.L.GetTop() {
	case 2:
	case 3:
		position = m.intArg(2)
	default:
		m.Fail("wrong number of arguments to 'insert'")
	}
	if 1 <= position && position <= t.Len() {
		m.Spend((t.Len() - position) / movesPerInstruction)
		m.Tables.Insert(t, position, value)
		return 0
	}
	// Lua shifts the keys below 1 too.
	for to := t.Len() + 1; to > position; to-- {
		m.Spend(4)
		m.Tables.SetAt(t, to, t.At(to-1))
	}
	m.Tables.SetAt(t, position, value)
	return 0
}

func (m *VM) luaRemove() int {
	t := m.TableArg(1)
	position := m.intArgOr(2, t.Len())
	if position < 1 || position > t.Len() {
		return 0
	}
	m.Spend((t.Len() - position) / movesPerInstruction)
	removed := t.At(position)
	t.Remove(position)
	return m.push(removed)
}

func (m *VM) luaMaxN() int {
	t := m.TableArg(1)
	m.Spend(8 * t.FieldCount())
	largest := float64(t.Len())
	for _, field := range t.AppendFields(nil) {
		if n, ok := field.Key.(lua.LNumber); ok {
			largest = max(largest, float64(n))
		}
	}
	return m.pushNumber(largest)
}

func (m *VM) luaForEach() int {
	t, visit := m.TableArg(1), m.typedArg(2, lua.LTFunction)
	for key, value, _ := m.Tables.Next(t, lua.LNil); key != lua.LNil; key, value, _ = m.Tables.Next(t, key) {
		m.Spend(1)
		if result := m.Call(visit, key, value); result != lua.LNil {
			return m.push(result)
		}
	}
	return 0
}

func (m *VM) luaForEachItem() int {
	t, visit := m.TableArg(1), m.typedArg(2, lua.LTFunction)
	for i := range t.Len() {
		m.Spend(1)
		if result := m.Call(visit, lua.LNumber(i+1), t.At(i+1)); result != lua.LNil {
			return m.push(result)
		}
	}
	return 0
}

func (m *VM) luaSort() int {
	s := sorter{VM: m, list: m.TableArg(1)}
	if m.isGiven(2) {
		s.comparator = m.typedArg(2, lua.LTFunction)
	}
	s.sort(1, s.list.Len())
	return 0
}

// sorter is a quicksort on the median of three. It makes the comparisons that
// Lua 5.1's makes, so that it leaves ties in the same order.
type sorter struct {
	*VM
	list       *table.Table
	comparator lua.LValue
}

func (s sorter) less(a, b lua.LValue) bool {
	s.Spend(1)
	if s.comparator == nil {
		return s.L.LessThan(a, b)
	}
	return lua.LVAsBool(s.Call(s.comparator, a, b))
}

func (s sorter) swap(i, j int) {
	a, b := s.list.At(i), s.list.At(j)
	s.Tables.SetAt(s.list, i, b)
	s.Tables.SetAt(s.list, j, a)
}

// order swaps two items if the later is less, and reports whether it did.
func (s sorter) order(earlier, later int) bool {
	wrong := s.less(s.list.At(later), s.list.At(earlier))
	if wrong {
		s.swap(earlier, later)
	}
	return wrong
}

func (s sorter) sort(first, last int) {
	for first < last {
		s.order(first, last)
		middle := (first + last) / 2
		if middle > first && !s.order(first, middle) {
			s.order(middle, last)
		}
		if last-first < 3 {
			return
		}
		// Recursing only into the smaller part bounds the depth.
		if split := s.partition(first, middle, last); split-first < last-split {
			s.sort(first, split-1)
			first = split + 1
		} else {
			s.sort(split+1, last)
			last = split - 1
		}
	}
}

// partition moves the middle item to its final place, and returns that.
func (s sorter) partition(first, middle, last int) int {
	pivot := s.list.At(middle)
	s.swap(middle, last-1)
	for low, high := first+1, last-2; ; low, high = low+1, high-1 {
		for ; s.less(s.list.At(low), pivot); low++ {
			s.checkOrder(low <= last)
		}
		for ; s.less(pivot, s.list.At(high)); high-- {
			s.checkOrder(high >= first)
		}
		if high < low {
			s.swap(last-1, low)
			return low
		}
		s.swap(low, high)
	}
}

func (s sorter) checkOrder(inBounds bool) {
	if !inBounds {
		s.Fail("invalid order function for sorting")
	}
}
