package vm_test

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
	"windfall/host/internal/vm/vmtest"
)

// eachSample runs test on every Lua file in a folder of testdata.
func eachSample(t *testing.T, folder string, test func(t *testing.T, path string)) {
	paths, _ := filepath.Glob("testdata/" + folder + "/*.lua")
	if len(paths) == 0 {
		t.Fatalf("there are no samples in %s", folder)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".lua"), func(t *testing.T) { test(t, path) })
	}
}

func expectedOutput(t *testing.T, sample string) string {
	return strings.TrimSuffix(readFile(t, strings.TrimSuffix(sample, ".lua")+".out"), "\n")
}

func TestSamplesGiveWhatLuaGives(t *testing.T) {
	for _, folder := range []string{"agree", "workarounds"} {
		eachSample(t, folder, func(t *testing.T, path string) {
			source := readFile(t, path)
			want := expectedOutput(t, path)
			if difference := firstDifference(vmtest.Run(1, "main.lua", source).Output(t), want); difference != "" {
				t.Error(difference)
			}
			if filepath.Base(path) != "goto.lua" && runRealLua(t, source) != want+"\nno error" {
				t.Error("the sample's output is not that of lua5.1")
			}
		})
	}
}

func TestEachWorkaroundIsStillNeeded(t *testing.T) {
	eachSample(t, "workarounds", func(t *testing.T, path string) {
		stock := lua.NewState()
		lines := []string{}
		defer stock.Close()
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond) // Some samples never end.
		defer cancel()
		stock.SetContext(ctx)
		stock.Register("print", func(L *lua.LState) int {
			words := make([]string, L.GetTop())
			for i := range words {
				words[i] = vm.Text(L.Get(i + 1))
			}
			lines = append(lines, strings.Join(words, "\t"))
			return 0
		})
		if err := stock.DoString(readFile(t, path)); err == nil && strings.Join(lines, "\n") == expectedOutput(t, path) {
			t.Error("gopher-lua now gets this right by itself: try without the workaround of this name")
		}
	})
}

func TestConstructorsOfAnySizeAreWhole(t *testing.T) {
	for name, c := range map[string]struct {
		count  int
		format string
	}{
		"literals": {200_000, "%d,\n"},
		"records":  {30_000, "{ n = %d },"},
		"computed": {5_000, "id(%d),"},
	} {
		source := "local function id(...) return ... end local t = {" + repeatNumbered(c.count, c.format) + ` id(0, 0) }
			for i = 1, #t - 2 do assert((tonumber(t[i]) or t[i].n) == i) end print(#t - 2)`
		if got := vmtest.Run(1, "main.lua", source).Output(t); got != fmt.Sprint(c.count) {
			t.Errorf("%s: got %s items", name, got)
		}
	}
}

func TestLibrariesLoadAndWork(t *testing.T) {
	var files []string
	eachSample(t, "libraries/*", func(t *testing.T, path string) {
		files = append(files, strings.TrimPrefix(filepath.ToSlash(path), "testdata/libraries/"), readFile(t, path))
	})
	source := readFile(t, "testdata/libraries/main.lua")
	got := vmtest.Run(1, append(files, "main.lua", source)...).Output(t)
	dir, err := filepath.Abs("testdata/libraries")
	testkit.Must(t, err)
	want := runRealLua(t, fmt.Sprintf("package.path = [[%s/?.lua]] ", dir)+source)
	if difference := firstDifference(got+"\nno error", want); difference != "" {
		t.Error(difference)
	}
}

func TestTheDeliberateDifferences(t *testing.T) {
	for source, want := range map[string]string{
		`print({}, print)`:                             "table: hidden\tfunction: hidden",
		`local zero = 0 print(zero * -1, -zero)`:       "0\t-0",
		`print(0 / 0, -(0 / 0), ("%f"):format(0 / 0))`: "nan\tnan\tnan",
		`local t = setmetatable({ {} }, { __mode = "v" }) for _ = 1, 2e5 do local _ = {} end print(#t)`: "1",
	} {
		if got := vmtest.Run(1, "main.lua", source).Output(t); got != want {
			t.Errorf("%s gave %q", source, got)
		}
	}
}

func TestScriptsReachOnlyWhatIsListed(t *testing.T) {
	m := vmtest.Run(1, "main.lua", `
		roots = { string_metatable = getmetatable(""), pairs_iterator = pairs({}), ipairs_iterator = ipairs({}),
			gmatch_iterator = ("").gmatch("", ""), getmetatable(nil), getmetatable(true), getmetatable(0),
			getmetatable(print), getmetatable({ [9] = 1 }) }
		for _, name in ipairs { "io", "os", "debug", "package", "coroutine", "channel", "ffi" } do
			roots[name] = pcall(require, name) or nil
		end`)
	testkit.Must(t, m.Err)
	var reached []string
	seen := map[lua.LValue]bool{}
	var walk func(path string, value lua.LValue)
	walk = func(path string, value lua.LValue) {
		object, isTable := value.(*lua.LTable)
		if !isTable {
			reached = append(reached, path)
		} else if !seen[value] {
			seen[value] = true
			for key, value := range table.Of(object).All() {
				walk(strings.TrimPrefix(path+vm.PathStep(key), "."), value)
			}
			if metatable := m.Metatable(value); metatable != lua.LNil {
				walk("getmetatable("+path+")", metatable)
			}
		}
	}
	walk("string", m.L.GetGlobal("string"))
	walk("", m.L.G.Global)
	slices.Sort(reached)
	if difference := firstDifference(strings.Join(reached, "\n")+"\n", readFile(t, "testdata/reachable.txt")); difference != "" {
		t.Error(difference)
	}
}

func TestWhatTheSandboxLacksIsExplainedHoweverItWasReached(t *testing.T) {
	for source, want := range map[string]string{
		"coroutine.wrap(print)":  "global 'coroutine' (a nil value); a coroutine cannot be saved, so keep a timer",
		"print(os.time())":       "use game.tick",
		"print(getfenv(0))":      "the sandbox leaves it out",
		"package.path = '?.lua'": "through require",
		"local os = os local function f() return os.time() end f()": "use game.tick",
		"local co = coroutine co.wrap(print)":                       "a coroutine cannot be saved",
		"local a, b = io, os b.time()":                              "use game.tick",
		"local a, b = io, os a.open()":                              "game.read_text",
		"local first = os local second = first second.time()":       "use game.tick",
		"local clock = os and os.clock clock()":                     "use game.tick",
		"local run = dofile or loadfile run('x')":                   "through require",
		"_G.os.time()":            "use game.tick",
		"_G['os'].time()":         "use game.tick",
		"rawget(_G, 'os').time()": "use game.tick",
		"local lib = { x = 1, system = os } lib.system.time()":           "use game.tick",
		"local function now(from) return from.time() end print(now(os))": "use game.tick",
		"for name in pairs(coroutine) do end":                            "a coroutine cannot be saved",
		"require 'os'":                                                   "use game.tick",
		"loadstring('return os.time()')()":                               "use game.tick",
		"error(select(2, pcall(function() return os.time() end)), 0)":    "use game.tick",
	} {
		testkit.WantError(t, vmtest.Run(1, "main.lua", source).Err, "main.lua:1: ", want)
	}
}

func TestAScriptsOwnVariableGetsNoAdviceOnTheSandbox(t *testing.T) {
	for _, source := range []string{
		"local module = ({}).x\nmodule.y = 1",
		"local function use(a, module)\nreturn ipairs(module) end use()",
		"local settings = {}\nsettings.debug.on = true",
		"local clock, os = nil, os\nclock()",
	} {
		if err := vmtest.Run(1, "main.lua", source).Err; err == nil || strings.Contains(err.Error(), "; ") {
			t.Errorf("%s gave %v", source, err)
		}
	}
}

func TestOnlyTextIsLoadedAndOnlyInTheSandbox(t *testing.T) {
	for source, want := range map[string]string{
		`print(loadstring("\27Lua", "=x"))`:                                        "nil\tx: only text can be loaded, and this is bytecode",
		`print(load("return 1", "x", "b"))`:                                        "nil\tonly text can be loaded, so the mode must have a 't'",
		`print(load("return os, io, string.dump, #{ [6e7] = 1 }")())`:              "nil\tnil\tnil\t0",
		`local env = { x = 1 } load("x = x + 1", "x", "t", env)() print(env.x, x)`: "2\tnil",
	} {
		if got := vmtest.Run(1, "main.lua", source).Output(t); got != want {
			t.Errorf("%s gave %q", source, got)
		}
	}
}

func TestAFaultInAGeneratedFunctionNamesTheLineThatCalledIt(t *testing.T) {
	err := vmtest.Run(1, "main.lua", "local f = loadstring('return {} .. 1')\n\nlocal result = f()").Err
	testkit.WantError(t, err, `main.lua:3: [string "return {} .. 1"]:1: attempt to concatenate`)
}

func TestCompilingCostsByItsSizeEvenIfItFails(t *testing.T) {
	cost := func(lines int, ending string) int64 {
		return vmtest.Run(1, "main.lua", fmt.Sprintf("loadstring(('x = 1 '):rep(%d) .. %q)", lines, ending)).Instructions()
	}
	if small, large, failed := cost(10, ""), cost(1000, ""), cost(1000, "("); large < 20*small || failed < 20*small {
		t.Errorf("10 lines cost %d, 1,000 cost %d, and %d with a mistake", small, large, failed)
	}
}
