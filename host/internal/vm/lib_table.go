package vm

import lua "github.com/yuin/gopher-lua"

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
	t := m.TableArg(1)
	out := stringBuilder{vm: m}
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
	return m.Push(out.result())
}

func (m *VM) luaInsert() int {
	t := m.TableArg(1)
	arguments := m.L.GetTop()
	if arguments != 2 && arguments != 3 {
		m.Fail("wrong number of arguments to 'insert'")
	}
	value := m.L.Get(-1)
	position := t.Len() + 1
	if arguments == 3 {
		position = m.intArg(2)
	}
	defer m.WritingAt(t.Lua(), position)()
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
	defer m.WritingAt(t.Lua(), position)()
	removed := t.At(position)
	t.Remove(position)
	return m.Push(removed)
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
	t := m.TableArg(1)
	visit := m.typedArg(2, lua.LTFunction)
	key, value, _ := m.Tables.Next(t, lua.LNil)
	for key != lua.LNil {
		m.Spend(1)
		if result := m.Call(visit, key, value); result != lua.LNil {
			return m.Push(result)
		}
		key, value, _ = m.Tables.Next(t, key)
	}
	return 0
}

func (m *VM) luaForEachItem() int {
	t := m.TableArg(1)
	visit := m.typedArg(2, lua.LTFunction)
	for i := range t.Len() {
		m.Spend(1)
		if result := m.Call(visit, lua.LNumber(i+1), t.At(i+1)); result != lua.LNil {
			return m.Push(result)
		}
	}
	return 0
}
