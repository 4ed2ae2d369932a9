package savestate_test

import (
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/savestate"
	"windfall/host/internal/vm/vmtest"
)

// FuzzDecode restores any bytes. What it accepts must be a state that can be used and saved.
func FuzzDecode(f *testing.F) {
	f.Add(vmtest.WithState(f, everyKindOfValue).MustEncode(f).Bytes)
	f.Add(vmtest.WithState(f, "state = setmetatable({ 1, [7] = { [state] = 1 }, [Vec] = 'a', a = 'a' }, Vec)").MustEncode(f).Bytes)
	f.Fuzz(func(t *testing.T, saved []byte) {
		m := vmtest.WithState(t, "function use() for k, v in pairs(state) do assert(state[k] ~= nil) state[k] = v end return #state end")
		if m.Decode(savestate.State{Bytes: saved}) != nil {
			return
		}
		m.MustCall(t, "use")
		m.JSON(t)
		again := m.MustEncode(t)
		testkit.Must(t, m.Decode(again))
		if !m.MustEncode(t).Equal(again) {
			t.Fatal("the state changes each time it is restored")
		}
	})
}
