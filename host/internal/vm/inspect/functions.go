package inspect

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/closure"
	"windfall/host/internal/vm/compile"
)

// describeFunction shows a function by where it begins, as in "function main.lua:12",
// or one of the host's by its name, as in "function math.floor".
func describeFunction(m *vm.VM, value *lua.LFunction) string {
	if function := compile.FunctionOf(value); function != nil {
		return "function " + closure.PlaceOf(function).String()
	}
	if name := m.Catalog().NameOfBuiltIn(value); name != "" {
		return "function " + name
	}
	return "function"
}

// className returns the name of a registered class, or else what the scripts call a class. It takes nil.
func className(m *vm.VM, class *lua.LTable) string {
	if name, isRegistered := m.ClassName(class); isRegistered {
		return name
	}
	return m.Catalog().ClassName(class)
}

// pathStep is vm.PathStep, but shows a function that is a key.
func pathStep(m *vm.VM, key lua.LValue) string {
	if function, isFunction := key.(*lua.LFunction); isFunction {
		return "[" + describeFunction(m, function) + "]"
	}
	return vm.PathStep(key)
}
