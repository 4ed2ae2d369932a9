package vm

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/testkit"
)

func TestMain(m *testing.M) { testkit.RunSeeded(m) }

// world is a VM that has run main.lua.
type world struct {
	*VM
	lines []string
	err   error
}

func run(seed int64, pathsAndSources ...string) *world {
	w := &world{}
	w.VM = New(Compile(testkit.Files(pathsAndSources...)), seed, func(line string) { w.lines = append(w.lines, line) })
	w.err = w.Protect(func() error {
		w.Require("main")
		return nil
	})
	return w
}

func (w *world) output(t testkit.Fataler) string {
	t.Helper()
	testkit.Must(t, w.err)
	return strings.Join(w.lines, "\n")
}

func (w *world) call(t testkit.Fataler, function string) string {
	t.Helper()
	var result lua.LValue
	testkit.Must(t, w.Protect(func() error {
		result = w.Call(w.L.GetGlobal(function))
		return nil
	}))
	return Text(result)
}

func TestInnardsMatchGopherLua(t *testing.T) {
	layout := func(of reflect.Type) (fields []string) {
		for field := range of.Fields() {
			fields = append(fields, fmt.Sprint(field.Name, field.Type, field.Offset))
		}
		return fields
	}
	if ours, theirs := layout(reflect.TypeFor[innards]()), layout(reflect.TypeFor[lua.LTable]()); !slices.Equal(ours, theirs) {
		t.Fatalf("innards is %v, but LTable is %v", ours, theirs)
	}
}

func TestScriptsGetOnlyTheSafeGlobals(t *testing.T) {
	got := run(1, "main.lua", `local names = {} for name in pairs(_G) do names[#names + 1] = name end
		print(table.concat(names, " "), string.dump)`).output(t)
	want := "_G _VERSION assert error getmetatable ipairs math next pairs pcall print rawequal rawget rawset require " +
		"select setmetatable string table tonumber tostring type unpack xpcall\tnil"
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestPrintShowsNoAddress(t *testing.T) {
	got := run(1, "main.lua", `print({}, print, 0.1 + 0.2, 1e15, 1234567.5, -math.huge, "%d", nil,
		setmetatable({}, { __tostring = function() return "me" end }))`).output(t)
	if want := "table\tfunction\t0.3\t1e+15\t1234567.5\t-inf\t%d\tnil\tme"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestPairsOrderDependsOnlyOnContents(t *testing.T) {
	got := run(1, "main.lua", `
		local t = { "a", "b", z = 1, y = 1, [true] = 1, [0] = 1, [-1.5] = 1, [false] = 1, gone = 1 }
		for _, name in ipairs { "q", "c", "p", "d" } do t[name] = 1 end
		t.gone = nil
		t.y = nil
		t.y = 2
		local keys = {}
		for key in pairs(t) do keys[#keys + 1] = tostring(key) t[key] = nil end
		print(table.concat(keys, " "), next(t))`).output(t)
	if want := "1 2 -1.5 0 c d p q y z false true\tnil"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestRunawayScriptsAreFaults(t *testing.T) {
	for source, want := range map[string]string{
		"while true do end": "endless loop",
		"while true do pcall(function() while true do end end) end": "endless loop",
		"return pcall(function() while true do end end)":            "endless loop",
		"local function f() return f() end f()":                     "endless loop",
		"local function f() return 1 + f() end f()":                 "stack overflow",
		"while true do print(('x'):rep(100)) end":                   "printed more than 1 MiB",
	} {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			w := run(1, "main.lua", "function alive() return 1 end\n"+source)
			testkit.WantError(t, w.err, "main.lua:2: ", want)
			if w.call(t, "alive") != "1" {
				t.Error("the VM did not survive")
			}
		})
	}
}

func TestAFaultShowsItsLineAndCallers(t *testing.T) {
	err := run(1,
		"main.lua", "local lib = require 'lib'\n\nlib.f()",
		"lib.lua", "return { f = function()\n  local x = nil + 1\nend }").err
	want := "lib.lua:2: cannot perform add operation between nil and number\n" +
		"    2 | local x = nil + 1\n" +
		"        called from main.lua:3"
	if err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestEveryKindOfErrorHasAPlace(t *testing.T) {
	for source, want := range map[string]string{
		"x = = 1":                    "main.lua:2: syntax error near '='",
		"if x then\n":                "main.lua:2: syntax error at the end of the file",
		"x = 'open\ny = 1":           "main.lua:2: unterminated string",
		"break":                      "main.lua:2: no loop to break",
		"error('100% bad')":          "main.lua:2: 100% bad",
		"error('bare', 0)":           "main.lua:2: bare",
		"error({ message = 'own' })": "main.lua:2: own",
		"error({})":                  "main.lua:2: error raised with a table value",
		"math.random(0)":             "main.lua:2: bad argument #1 to random (interval is empty)",
		"require 'no.such'":          "main.lua:2: module 'no.such' not found: there is no no/such.lua or no/such/init.lua",
		"require '../main'":          "main.lua:2: module '../main' not found",
		"require 'main'":             "main.lua:2: module 'main' is required while it is still loading",
	} {
		testkit.WantError(t, run(1, "main.lua", "-- first\n"+source).err, want)
	}
}

func TestFilesAsPeopleSaveThemKeepTheirLineNumbers(t *testing.T) {
	for _, source := range []string{
		"\uFEFF--\r\nerror('é')\r\n",
		"#!/usr/bin/lua\rerror('é')",
		"\xFF\xFE\n\x00e\x00r\x00r\x00o\x00r\x00(\x00'\x00\xE9\x00'\x00)\x00",
	} {
		testkit.WantError(t, run(1, "Main.LUA", source).err, "Main.LUA:2: é\n    2 | error('é')")
	}
}

func TestRequireLoadsEachFileOnce(t *testing.T) {
	got := run(1,
		"main.lua", `print(require "a.b" == require "A/B", require "pkg", require "quiet")`,
		"a/b.lua", `print(...) return {}`,
		"pkg/init.lua", `return "init"`,
		"quiet.lua", ``).output(t)
	if want := "a.b\ntrue\tinit\ttrue"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestCheckFindsBrokenModulesThatAreUsed(t *testing.T) {
	files := testkit.Files("main.lua", `function later() require("lazy") end`, "lazy.lua", "return 1", "scratch.lua", "???")
	testkit.Must(t, Compile(files).Check("main"))
	files["Lazy.lua"] = nil
	testkit.WantError(t, Compile(files).Check("main"), "Lazy.lua and lazy.lua differ only in letter case")
	delete(files, "Lazy.lua")
	files["lazy.lua"] = []byte("return return")
	testkit.WantError(t, Compile(files).Check("main"), "lazy.lua:1: syntax error")
}

func TestRandomNumbersBelongToTheSeed(t *testing.T) {
	const roll = `function roll() return math.random() .. " " .. math.random(6) .. " " .. math.random(-3, 3) end`
	first := run(7, "main.lua", roll).call(t, "roll")
	if again := run(7, "main.lua", "math.random() "+roll).call(t, "roll"); again != first {
		t.Errorf("a number drawn while loading changed the run: %s, then %s", first, again)
	}
	if other := run(8, "main.lua", roll).call(t, "roll"); other == first {
		t.Errorf("two seeds both gave %s", first)
	}
	got := run(7, "main.lua", `local seen = {}
		for _ = 1, 200 do seen[math.random(-1, 2)] = true end
		for n in pairs(seen) do print(n) end`).output(t)
	if got != "1\n2\n-1\n0" {
		t.Errorf("random(-1, 2) gave %q", got)
	}
}
