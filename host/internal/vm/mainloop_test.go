package vm

import (
	"reflect"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestTheMainLoopFitsGopherLua(t *testing.T) {
	for opcode, handler := range handlers {
		if handler == nil {
			t.Errorf("opcode %d has no handler", opcode)
		}
	}
	state := reflect.TypeFor[lua.LState]()
	loop, _ := state.FieldByName("mainLoop")
	if got := loop.Type.String(); got != "func(*lua.LState, *lua.callFrame)" {
		t.Errorf("gopher-lua's main loop is a %s", got)
	}
	reg, _ := state.FieldByName("reg")
	ours, theirs := reflect.TypeFor[registry]().Field(0), reg.Type.Elem().Field(0)
	if ours.Name != theirs.Name || ours.Type != theirs.Type {
		t.Errorf("gopher-lua's registry begins with %s %v", theirs.Name, theirs.Type)
	}
}
