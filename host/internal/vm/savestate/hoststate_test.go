package savestate_test

import (
	"testing"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/savestate"
	"windfall/host/internal/vm/script"
)

func TestTheHostStateIsSavedWithTheScriptsOwn(t *testing.T) {
	m := vm.New(&script.Program{}, 1, nil)
	root, key := m.NewTable(), lua.LString("music")
	save := func() savestate.State {
		var encoder savestate.Encoder
		state, err := encoder.Encode(m, root, "state")
		testkit.Must(t, err)
		return state
	}
	without := save()
	m.Tables.Set(m.HostState(), key, lua.LString("boss"))
	with := save()

	testkit.Must(t, savestate.Decode(m, without, root))
	if got := m.HostState().Get(key); got != lua.LNil || save().Hash() != without.Hash() {
		t.Errorf("the earlier state has %v", got)
	}
	testkit.Must(t, savestate.Decode(m, with, root))
	if got := m.HostState().Get(key); got != lua.LString("boss") || save().Hash() != with.Hash() {
		t.Errorf("the later state has %v", got)
	}
}
