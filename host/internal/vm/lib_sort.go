package vm

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/table"
)

func (m *VM) luaSort() int {
	s := sorter{VM: m, list: m.TableArg(1)}
	if m.isGiven(2) {
		s.comparator = m.typedArg(2, lua.LTFunction)
	}
	defer m.Writing(s.list.Lua(), nil)()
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
		s.tracker.readMetatable(a)
		s.tracker.readMetatable(b)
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
		split := s.partition(first, middle, last)
		if split-first < last-split {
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
	low := first + 1
	high := last - 2
	for {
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
		low++
		high--
	}
}

func (s sorter) checkOrder(inBounds bool) {
	if !inBounds {
		s.Fail("invalid order function for sorting")
	}
}
