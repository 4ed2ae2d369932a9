package vm

import lua "github.com/yuin/gopher-lua"

// These give the tests in package vm_test what is private.

const MaxCallTime = maxCallTime

func HeapBytes() uint64 { return heapBytes() }

func (m *VM) Metatable(value lua.LValue) lua.LValue { return m.metatable(value) }
