package vm_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/vmtest"
)

func TestRunawaysAreFaultsThatPCallCannotHide(t *testing.T) {
	eachSample(t, "limits", func(t *testing.T, path string) {
		source := readFile(t, path)
		m := vmtest.Run(1, "main.lua", "function alive() return 1 end function runaway(...)\n"+source+"end\n"+
			"function hide() while pcall(runaway) == false do end end")
		testkit.Must(t, m.Err)
		// Any limit will do here, so the clock may cut the slow ones short.
		m.SetTimeLimit(100 * time.Millisecond)
		err := m.Protect(func() error {
			m.Call(m.L.GetGlobal("hide"))
			return nil
		})
		fault, _ := errors.AsType[*script.Fault](err)
		if fault == nil || fault.File != "main.lua" || fault.Line < 2 || strings.Contains(fault.Message, "internal") {
			t.Fatalf("got %v", err)
		}
		m.SetTimeLimit(time.Hour)
		if m.MustCall(t, "alive") != "1" {
			t.Error("the VM did not survive")
		}
	})
}

func TestEachLimitIsNamed(t *testing.T) {
	for sample, want := range map[string]string{
		"endless-loop":           "ran more than 50 million instructions",
		"slow-balanced-pattern":  "ran more than 50 million instructions",
		"endless-printing":       "printed more than 1 MiB",
		"endless-recursion":      "calls are nested more than 20000 deep",
		"endless-gsub-recursion": "callbacks are nested more than 200 deep",
		"huge-unpack":            "more than a million values",
		"endless-doubling":       "longer than 16 MiB",
		"huge-rep":               "longer than 16 MiB",
		"huge-format":            "longer than 16 MiB",
		"huge-gsub":              "longer than 16 MiB",
		"huge-table-concat":      "longer than 16 MiB",
		"endless-loadstring":     "ran more than 50 million instructions",
		"huge-pattern":           "longer than 64 KiB",
		"endless-large-strings":  "more than 320 MiB of memory",
	} {
		testkit.WantError(t, vmtest.Run(1, "main.lua", readFile(t, "testdata/limits/"+sample+".lua")).Err, "main.lua:", want)
	}

	m := vmtest.Run(1, "main.lua", "function slow()\n"+readFile(t, "testdata/limits/endless-long-comparisons.lua")+"end")
	runtime.GC() // In so short a time, the last samples' garbage would count as live.
	m.SetTimeLimit(20 * time.Millisecond)
	testkit.WantError(t, m.Protect(func() error {
		m.Call(m.L.GetGlobal("slow"))
		return nil
	}), "main.lua:2: ran for more than 0.02 seconds")
}

func TestTheStackMayOverflowAsPCallBegins(t *testing.T) {
	for padding := range 4 {
		source := fmt.Sprintf(`local function f(n) pcall(type, n) return 1 + f(n) end
			local function pad(n) return 1 + (n > 0 and pad(n - 1) or f(n)) end pad(%d)`, padding)
		testkit.WantError(t, vmtest.Run(1, "main.lua", source).Err, "main.lua:1: stack overflow")
	}
}

func TestHugeSourceIsRefused(t *testing.T) {
	const deep, large, crowded = "nested more than 1000", "too large to compile", "more than 200 local"
	for name, c := range map[string]struct{ source, want string }{
		"brackets":  {"x = " + strings.Repeat("(", 1e6), deep},
		"tables":    {"x = " + strings.Repeat("{", 1e6), deep},
		"blocks":    {strings.Repeat("do ", 1e6), deep},
		"negations": {"x = " + strings.Repeat("not ", 1e6), deep},
		"powers":    {"x = " + strings.Repeat("a ^ ", 1e6), deep},
		"sums":      {"x = " + strings.Repeat("a + ", 2000) + "a", deep},
		"fields":    {"x = a" + strings.Repeat(".b", 2000), deep},
		"elseifs":   {"if a then " + strings.Repeat("elseif a then ", 2000) + "end", deep},
		"tokens":    {strings.Repeat("x = 1 ", 500_000), large},
		"functions": {strings.Repeat("f = function() end ", 30_000), large},
		"constants": {repeatNumbered(30_000, "f(%d) "), large},
		"NaNs":      {strings.Repeat("x = 0 / 0 ", 30_000), large},
		"labels":    {repeatNumbered(30_000, "::l%d:: "), large},
		"branches":  {strings.Repeat("if a then end ", 26_000), "function is too long"},
		"code":      {"for i = 1, 2 do " + strings.Repeat("f(a) ", 50_000) + "end", "function is too long"},
		"locals":    {repeatNumbered(300, "local v%d "), crowded},
		"arguments": {"f(" + strings.Repeat("1, ", 300) + "1)", crowded},
		"upvalues": {repeatNumbered(150, "local a%d ") + "function f() " + repeatNumbered(150, "local b%d ") +
			"return function() " + repeatNumbered(150, "a%[1]d = b%[1]d ") + "end end", "more than 255 outer variables"},
	} {
		t.Run(name, func(t *testing.T) {
			program := vm.Compile(testkit.Files("main.lua", "return 1", "huge.lua", c.source))
			testkit.WantError(t, program.CheckCompiles("huge"), "huge.lua:1: ", c.want)
			testkit.Must(t, program.CheckCompiles("main"))
		})
	}
}

func TestRealUseIsWithinTheLimits(t *testing.T) {
	const check = `function check()
		local function depth(n) return n == 0 and 0 or 1 + depth(n - 1) end
		local ordered = 0
		for i = 2, #state.numbers do ordered = ordered + (state.numbers[i - 1] >= state.numbers[i] and 1 or 0) end
		for _, entity in ipairs(state.entities) do entity.x = entity.x + entity:len() end
		return table.concat({ ordered, state.entities[10000].x, #table.concat(state.numbers, ","):gsub("[^,]", ""), depth(15000) }, " ")
	end `
	saved := vmtest.WithState(t, `
		state.numbers, state.entities = {}, {}
		for i = 1, 200000 do state.numbers[i] = math.random() end
		table.sort(state.numbers, function(a, b) return a > b end)
		for i = 1, 10000 do state.entities[i] = setmetatable({ x = i, trail = { 1, 2, 3 } }, Vec) end`).MustEncode(t)
	m := vmtest.WithState(t, check)
	testkit.Must(t, m.Decode(saved))
	if got := m.MustCall(t, "check"); got != "199999 10005 199999 15000" {
		t.Errorf("got %s", got)
	}
}

func liveHeap() int64 {
	runtime.GC()
	return int64(vm.HeapBytes())
}

func TestTablesOfEverNewKeysDoNotGrow(t *testing.T) {
	const hour = 60 * 60 * 60
	m := vmtest.WithState(t, `
		state = { id = 0, by_number = {}, by_name = {}, by_table = {}, class = setmetatable({}, Vec), order = {} }
		function minute()
			for _ = 1, 3600 do
				local s, id, token = state, state.id + 1, {}
				s.id, s.by_number[id], s.by_name["e" .. id], s.by_table[token], s.class[id], s.order[id % 201] = id, 1, 1, 1, 1, token
				id, token = id - 200, s.order[(id + 1) % 201]
				s.by_number[id], s.by_name["e" .. id], s.by_table[token or s], s.class[id] = nil, nil, nil, nil
			end
			local count = 0
			for _, t in ipairs { state.by_number, state.by_name, state.by_table, state.class } do
				for _ in pairs(t) do count = count + 1 end
			end
			return count
		end`)
	var early, earlyBytes int64
	for minute := range hour / 3600 {
		if count := m.MustCall(t, "minute"); count != "800" {
			t.Fatalf("in minute %d there are %s entries", minute, count)
		}
		if minute == 2 {
			early = liveHeap()
			earlyBytes = int64(m.MustEncode(t).Size())
		}
	}
	// One leaked word a step would be 1.7 MB.
	if grown, bytes := liveHeap()-early, int64(m.MustEncode(t).Size()); grown > 300_000 || bytes > earlyBytes*3/2 {
		t.Errorf("the heap grew by %d bytes, and the state from %d to %d", grown, earlyBytes, bytes)
	}
}
