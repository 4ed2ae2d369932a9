package savestate_test

import (
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/savestate"
	"windfall/host/internal/vm/vmtest"
)

// FuzzDecode restores any bytes. What it accepts must be a state that can be used and saved.
func FuzzDecode(f *testing.F) {
	f.Add(vmtest.WithState(f, everyKindOfValue).MustEncode(f).Bytes)
	f.Add(vmtest.WithState(f, "state = setmetatable({ 1, [7] = { [state] = 1 }, [Vec] = 'a', a = 'a' }, Vec)").MustEncode(f).Bytes)
	loaded := vmtest.Run(1, "main.lua", withEveryKindOfCode, "late.lua", "local n = 0 return function() return function() n = n + 1 end end")
	testkit.Must(f, loaded.Err)
	fresh := func(t testkit.Fataler) *vmtest.Machine {
		m := loaded.Fresh(t)
		testkit.Must(t, m.RegisterClass("Vec", m.L.GetGlobal("Vec").(*lua.LTable)))
		return m
	}
	for _, maker := range []string{"closures", "references", "generated", "late"} {
		m := fresh(f)
		m.MustCall(f, maker)
		f.Add(m.MustEncode(f).Bytes)
	}
	f.Fuzz(func(t *testing.T, saved []byte) {
		m := fresh(t)
		if m.Decode(savestate.State{Bytes: saved}) != nil {
			return
		}
		m.JSON(t)
		again := m.MustEncode(t)
		testkit.Must(t, m.Decode(again))
		if !m.MustEncode(t).Equal(again) {
			t.Fatal("the state changes each time it is restored")
		}
		// The functions are the stranger's, and may fail in any way that a script can.
		m.SetTimeLimit(50 * time.Millisecond)
		if _, err := m.CallGlobal("use"); err != nil && !strings.Contains(err.Error(), "endless") {
			t.Fatal(err)
		}
	})
}

const withEveryKindOfCode = `
	state, Vec = {}, {}
	local count, plain = 0, { 1 }
	local Class = { list = { {} }, gone = 1 } Class.__index = Class
	local object = setmetatable({ 1, 2, [plain] = 3 }, Class)
	local function box() local n = 0 return function() return function() n = n + 1 end end end
	local boxed = box()

	function closures()
		local a, b = 1, { plain }
		state.f = function() a = a + count return b end
		state[function() return a, state.f end] = boxed()
		state.t = setmetatable({ [7] = 1 }, { __call = state.f })
	end
	function references()
		object[3], object.name, Class.gone, Class.list[1].x = print, box, nil, 1
		state.all = { object, Class, setmetatable({}, Class), math.floor }
		setmetatable(object, nil)
	end
	function generated()
		state.f = loadstring("local n = ... return function() n = n + 1 end")(1)
		state.g = load("x = 1", "=name", "t", {})
	end
	function late() state.f = require("late")() end

	local pairs, pcall, assert, rawget, rawset, state = pairs, pcall, assert, rawget, rawset, state
	function use()
		for k, v in pairs(state) do
			assert(rawget(state, k) ~= nil)
			rawset(state, k, v)
			pcall(k)
			pcall(v)
		end
		return #state
	end`
