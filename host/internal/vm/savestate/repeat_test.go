package savestate_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/vmtest"
)

func TestMain(m *testing.M) { testkit.RunSeeded(m) }

// edits are what the steps of a random run are made of. T is a table, K a key,
// V a value and N a small number. Some do what Lua leaves undefined, which must
// still be the same each time.
var edits = []string{
	"T[K] = V", "T[K] = V", "T[K] = nil", "T.a = V", "T.b = nil", "T.b = V",
	"local t = T t[#t + 1] = V", "local t = T t[#t] = nil",
	"table.insert(T, V)", "table.insert(T, N, V)", "table.remove(T, N)",
	"local t = T for i = N * 20, 1, -1 do t[i] = i end",
	"local t = T for i = 1, N * 40 do t[#t + 1] = i t[#t - 3] = nil end",
	"local t = T for i = 1, N * 10 do t['k' .. math.random(40)] = i % 2 == 0 or nil end",
	"local t = T for i = 1, N * 10 do t[state.keys[math.random(30)]] = i % 3 > 0 or nil end",
	"local t = T for k in pairs(t) do if math.random(N) == 1 then t[k] = nil end end",
	"local t = T for k, v in pairs(t) do t[k] = nil t[k] = v end",
	"local t = T for k in pairs(t) do see(k) t[k] = nil if math.random(3) == 1 then t[K] = 1 break end end",
	"local t, n = T, 0 for k in pairs(t) do n = n + 1 t[K] = n if n > 50 then break end end",
	"local ok, k = pcall(next, T, state.cursor) state.cursor = ok and k or nil see(k)",
	"table.sort(state.keys, by_remainder(N))",
	"state.t[N] = { V, V, nil, V, [K] = V }",
	"setmetatable(T, Vec)", "setmetatable(T, nil)",
	"describe(T)", "describe(T)",
}

const repeatPrelude = `
	state = { t = { {}, {}, {} }, keys = {} }
	for id = 1, 30 do state.keys[id] = { id = id } end
	local seen
	local function see(v) seen[#seen + 1] = type(v) == "table" and "t" .. tostring(rawget(v, "id")) or tostring(v) end
	local function describe(t) see(#t) see(t.len and t:len()) for k, v in pairs(t) do see(k) see(v) end end
	local function by_remainder(n) return function(a, b) return a.id % n < b.id % n end end
	local steps = {}
	function step()
		seen, state.step = {}, (state.step or 0) + 1
		steps[state.step]()
		return table.concat(seen, " ")
	end
`

func drawEdit(t *rapid.T) string {
	words := map[string][]string{
		"T": {"state.t[1]", "state.t[2]", "state.t[3]"},
		"K": {"1", "2", "3", "5", "9", "70", "0", "-2", "0.5", "1e9", "true", "'a'", "'b'", "'k7'", "state.keys[1]", "state.keys[2]", "Vec"},
		"V": {"nil", "false", "{}", "math.random()", "state.t[1]", "state.keys[3]", "'text'"},
		"N": {"1", "2", "3"},
	}
	return regexp.MustCompile(`\b[TKVN]\b`).ReplaceAllStringFunc(rapid.SampledFrom(edits).Draw(t, "edit"), func(letter string) string {
		return rapid.SampledFrom(words[letter]).Draw(t, letter)
	})
}

func TestARunRestoredAtAnyStepContinuesBitForBit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const steps = 20
		source := repeatPrelude
		for i := range steps {
			var body strings.Builder
			for range 4 {
				fmt.Fprintf(&body, "do %s end\n", drawEdit(t))
			}
			source += fmt.Sprintf("steps[%d] = function() %s end\n", i+1, &body)
		}
		// The original is never saved, since saving must not matter either.
		original, interrupted := vmtest.WithState(t, source), vmtest.WithState(t, source)
		for step := range steps {
			if rapid.Bool().Draw(t, "restore") {
				saved := interrupted.MustEncode(t)
				interrupted = vmtest.WithState(t, source)
				testkit.Must(t, interrupted.Decode(saved))
			}
			if want, got := original.MustCall(t, "step"), interrupted.MustCall(t, "step"); got != want {
				t.Fatalf("step %d saw\n%s\nand after a restore\n%s", step+1, want, got)
			}
		}
		if !original.MustEncode(t).Equal(interrupted.MustEncode(t)) {
			t.Fatalf("the runs end in\n%s\nand\n%s", original.JSON(t), interrupted.JSON(t))
		}
	})
}
