package savestate_test

import (
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/savestate"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/vmtest"
)

const everyKindOfValue = `
	local shared = { 1, nil, 3 }
	state = { a = shared, b = shared, [shared] = "key", [0.5] = -1e300, zero = -tonumber("0"), nan = 0 / 0,
		bytes = "\0\255", no = false, v = setmetatable({}, Vec), class = Vec }
	state.me = state`

func TestRestoredStateKeepsItsShape(t *testing.T) {
	saved := vmtest.WithState(t, everyKindOfValue).MustEncode(t)
	m := vmtest.WithState(t, `function check()
		local s = state
		return s.a == s.b and s.a[3] == 3 and s[s.a] == "key" and s[0.5] == -1e300 and 1 / s.zero < 0 and s.nan ~= s.nan
			and s.bytes == "\0\255" and s.no == false and s.v:len() == 5 and s.class == Vec and s.me == s
	end`)
	testkit.Must(t, m.Decode(saved))
	if m.MustCall(t, "check") != "true" || !m.MustEncode(t).Equal(saved) {
		t.Errorf("got %s", m.JSON(t))
	}
}

func TestTheHashFollowsContentsAndNotHistory(t *testing.T) {
	hash := func(source string) string { return vmtest.WithState(t, source).MustEncode(t).Hash() }
	plain := hash("state.a = 1 state.b = 2")
	if other := hash("state.c = 0 state.b = 2 state[1] = 0 state.a = 1 state.c = nil state[1] = nil"); other != plain {
		t.Errorf("equal states have the hashes %s and %s", plain, other)
	}
	if hash("state.a = 1 state.b = 2 + 2^-51") == plain {
		t.Error("the last bit of a number does not reach the hash")
	}
}

func TestTheFirstEditionStillSavesNoFunctions(t *testing.T) {
	for source, want := range map[string]string{
		"state.objects = { {}, {}, {\non_hit = function() end } }": "main.lua:2: state.objects[3].on_hit is a function",
		"state['odd key'] = { print }":                             `state["odd key"][1] is a function`,
		"state.set = { [print] = true }":                           "state.set has a function as a key",
		"state.p = setmetatable({}, {})":                           "state.p has a metatable that cannot be saved",
	} {
		m := vmtest.Run(1, script.EditionFile, script.FirstEditionMark, "main.lua", "assert(not (load or loadstring)) state = {} "+source)
		testkit.Must(t, m.Err)
		_, err := m.Encode()
		testkit.WantError(t, err, want)
	}
}

func TestALongChainSavesAndExports(t *testing.T) {
	m := vmtest.WithState(t, "for i = 1, 50000 do state = { next = state } end")
	saved := m.MustEncode(t)
	testkit.Must(t, m.Decode(saved))
	if !m.MustEncode(t).Equal(saved) || !strings.Contains(m.JSON(t), "<too deep>") {
		t.Error("the chain changed, or was exported whole")
	}
}

func TestDamagedStateIsRefused(t *testing.T) {
	m := vmtest.WithState(t, everyKindOfValue)
	saved := m.MustEncode(t)
	for length := range saved.Bytes {
		testkit.WantError(t, m.Decode(savestate.State{Bytes: saved.Bytes[:length]}), "damaged")
	}
	testkit.WantError(t, m.Decode(savestate.State{Bytes: append([]byte{9}, saved.Bytes[1:]...)}), "version 9")
	testkit.WantError(t, vmtest.Run(1, "main.lua", "state = {}").Decode(saved), "class Vec", "do not register")
}

func TestGraftAddsOnlyWhatTheNewInitAdds(t *testing.T) {
	before := vmtest.WithState(t, `state = { score = 0, used_up = 1, basket = { x = 0 }, list = { {} } }`)
	after := vmtest.WithState(t, `state = { score = 5, used_up = 1, combo = 0, lazy = 0, basket = { x = 0, lid = false }, list = { { hp = 3 }, {} } }
		state.camera = { follows = state.basket }`)
	live := vmtest.WithState(t, `state = { score = 70, lazy = 9, basket = { x = 40 }, list = { {} } }
		function aliased() return state.camera.follows == state.basket end`)
	testkit.Must(t, savestate.AddNewFields(live.VM, live.State(), before.MustEncode(t), after.MustEncode(t)))

	want := `{"basket":{"lid":false,"x":40},"camera":{"follows":{"lid":false,"x":40}},"combo":0,"lazy":9,"list":[{"hp":3}],"score":70}`
	if got := live.JSON(t); got != want || live.MustCall(t, "aliased") != "true" {
		t.Errorf("got %s, aliased: %s", got, live.MustCall(t, "aliased"))
	}
}

func TestAStatePastItsLimitsIsRefused(t *testing.T) {
	for source, want := range map[string]string{
		"state.all = {} for i = 1, 250000 do state.all[i] = {} end":              "state.all takes the state past its limit of 250000 tables",
		"for i = 1, 2000001 do state[i] = true end":                              "limit of 2000000 values",
		"local s = ('x'):rep(1e7) for i = 1, 1e5 do state[i] = s:sub(i) end":     "limit of 32 MiB of text",
		"local s = ('x'):rep(1e7) for i = 1, 1e5 do state[i] = { name = s } end": "limit of 32 MiB of text",
	} {
		m := vmtest.WithState(t, source)
		_, err := m.Encode()
		testkit.WantError(t, err, want)
	}
}
