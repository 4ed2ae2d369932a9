package vm

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/testkit"
)

// withState runs source with an empty global state and a class called Vec.
func withState(t testkit.Fataler, source string) *world {
	t.Helper()
	w := run(1, "main.lua", "state = {} Vec = { len = function() return 5 end } Vec.__index = Vec "+source)
	testkit.Must(t, w.err)
	testkit.Must(t, w.RegisterClass("Vec", w.L.GetGlobal("Vec").(*lua.LTable)))
	return w
}

func (w *world) state() *lua.LTable { return w.L.GetGlobal("state").(*lua.LTable) }

func (w *world) encode(t testkit.Fataler) State {
	t.Helper()
	state, err := w.Encode(w.state(), "state")
	testkit.Must(t, err)
	return state
}

func (w *world) json(t testkit.Fataler) string {
	t.Helper()
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	testkit.Must(t, encoder.Encode(w.Export(w.state())))
	return strings.TrimSpace(out.String())
}

const everyKindOfValue = `
	local shared = { 1, nil, 3 }
	state = { a = shared, b = shared, [shared] = "key", [0.5] = -1e300, zero = -tonumber("0"), nan = 0 / 0,
		bytes = "\0\255", no = false, v = setmetatable({}, Vec), class = Vec }
	state.me = state`

func TestRestoredStateKeepsItsShape(t *testing.T) {
	saved := withState(t, everyKindOfValue).encode(t)
	w := withState(t, `function check()
		local s = state
		return s.a == s.b and s.a[3] == 3 and s[s.a] == "key" and s[0.5] == -1e300 and 1 / s.zero < 0 and s.nan ~= s.nan
			and s.bytes == "\0\255" and s.no == false and s.v:len() == 5 and s.class == Vec and s.me == s
	end`)
	testkit.Must(t, w.Decode(saved, w.state()))
	if w.call(t, "check") != "true" || !bytes.Equal(w.encode(t), saved) {
		t.Errorf("got %s", w.json(t))
	}
}

func TestTheHashFollowsContentsAndNotHistory(t *testing.T) {
	hash := func(source string) string { return withState(t, source).encode(t).Hash() }
	plain := hash("state.a = 1 state.b = 2")
	if other := hash("state.c = 0 state.b = 2 state[1] = 0 state.a = 1 state.c = nil state[1] = nil"); other != plain {
		t.Errorf("equal states have the hashes %s and %s", plain, other)
	}
	if hash("state.a = 1 state.b = 2 + 2^-51") == plain {
		t.Error("the last bit of a number does not reach the hash")
	}
}

func TestWhatCannotBeSavedIsNamedByItsPath(t *testing.T) {
	for source, want := range map[string]string{
		"state.objects = { {}, {}, {\non_hit = function() end } }": "main.lua:2: state.objects[3].on_hit is a function",
		"state['odd key'] = { print }":                             `state["odd key"][1] is a function`,
		"state.set = { [print] = true }":                           "state.set has a function as a key",
		"state.p = setmetatable({}, {})":                           "state.p has a metatable that cannot be saved",
	} {
		w := withState(t, source)
		_, err := w.Encode(w.state(), "state")
		testkit.WantError(t, err, want)
	}
}

func TestALongChainSavesAndExports(t *testing.T) {
	w := withState(t, "for i = 1, 50000 do state = { next = state } end")
	saved := w.encode(t)
	testkit.Must(t, w.Decode(saved, w.state()))
	if !bytes.Equal(w.encode(t), saved) || !strings.Contains(w.json(t), "<too deep>") {
		t.Error("the chain changed, or was exported whole")
	}
}

func TestDamagedStateIsRefused(t *testing.T) {
	w := withState(t, everyKindOfValue)
	saved := w.encode(t)
	for length := range saved {
		testkit.WantError(t, w.Decode(saved[:length], w.state()), "damaged")
	}
	testkit.WantError(t, w.Decode(append(State{9}, saved[1:]...), w.state()), "version 9")
	testkit.WantError(t, run(1, "main.lua", "").Decode(saved, w.state()), "class Vec", "do not register")
}

func TestGraftAddsOnlyWhatTheNewInitAdds(t *testing.T) {
	before := withState(t, `state = { score = 0, used_up = 1, basket = { x = 0 }, list = { {} } }`)
	after := withState(t, `state = { score = 5, used_up = 1, combo = 0, lazy = 0, basket = { x = 0, lid = false }, list = { { hp = 3 }, {} } }
		state.camera = { follows = state.basket }`)
	live := withState(t, `state = { score = 70, lazy = 9, basket = { x = 40 }, list = { {} } }
		function aliased() return state.camera.follows == state.basket end`)
	testkit.Must(t, live.GraftNewFields(live.state(), before.encode(t), after.encode(t)))

	want := `{"basket":{"lid":false,"x":40},"camera":{"follows":{"lid":false,"x":40}},"combo":0,"lazy":9,"list":[{"hp":3}],"score":70}`
	if got := live.json(t); got != want || live.call(t, "aliased") != "true" {
		t.Errorf("got %s, aliased: %s", got, live.call(t, "aliased"))
	}
}

func TestExportSaysWhatJSONCannot(t *testing.T) {
	got := withState(t, `state = { list = { 1, "a" }, holes = { 1, nil, 3 }, empty = {}, big = 1 / 0, class = Vec, both = { 1, ["1"] = 2 } }
		state.me = state`).json(t)
	want := `{"big":"inf","both":{"1":2,"1 #1":1},"class":"<class Vec>","empty":{},"holes":{"1":1,"3":3},"list":[1,"a"],"me":"<cycle>"}`
	if got != want {
		t.Errorf("got %s", got)
	}
	if !strings.Contains(withState(t, "for i = 1, 60 do state = { state, state } end").json(t), "<shared>") {
		t.Error("an exponential state was not cut short")
	}
}
