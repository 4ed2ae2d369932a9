package vm_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/vmtest"
)

func readFile(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	testkit.Must(t, err)
	return string(content)
}

// repeatNumbered repeats format with each number from 1 to count.
func repeatNumbered(count int, format string) string {
	var source strings.Builder
	for i := range count {
		fmt.Fprintf(&source, format, i+1)
	}
	return source.String()
}

func TestPrintShowsNoAddress(t *testing.T) {
	got := vmtest.Run(1, "main.lua", `print({}, print, 0.1 + 0.2, 1e15, 1234567.5, -math.huge, "%d", nil,
		setmetatable({}, { __tostring = function() return "me" end }))`).Output(t)
	if want := "table: hidden\tfunction: hidden\t0.3\t1e+15\t1234567.5\t-inf\t%d\tnil\tme"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestPairsOrderDependsOnlyOnContents(t *testing.T) {
	got := vmtest.Run(1, "main.lua", `
		local t = { "a", "b", z = 1, y = 1, [true] = 1, [0] = 1, [-1.5] = 1, [false] = 1, gone = 1 }
		for _, name in ipairs { "q", "c", "p", "d" } do t[name] = 1 end
		t.gone = nil
		t.y = nil
		t.y = 2
		local keys = {}
		for key in pairs(t) do keys[#keys + 1] = tostring(key) t[key] = nil end
		print(table.concat(keys, " "), next(t))`).Output(t)
	if want := "1 2 -1.5 0 c d p q y z false true\tnil"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestAFaultShowsItsLineAndCallers(t *testing.T) {
	err := vmtest.Run(1,
		"main.lua", "local lib = require 'lib'\n\nlib.f()",
		"lib.lua", "return { f = function()\n  local x = nil + 1\nend }").Err
	want := "lib.lua:2: attempt to perform arithmetic on a nil value\n" +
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
		"x = 'open\ny = 1":           "main.lua:2: unfinished string",
		"break":                      "main.lua:2: no loop to break",
		"error('100% bad')":          "main.lua:2: 100% bad",
		"error('bare', 0)":           "main.lua:2: bare",
		"error({ message = 'own' })": "main.lua:2: own",
		"error(setmetatable({}, { __tostring = function() return 'object' end }))": "main.lua:2: object",
		"error({})":              "main.lua:2: error raised with a table value",
		"math.random(0)":         "main.lua:2: bad argument #1 to 'random' (interval is empty)",
		"math.random(math.huge)": "main.lua:2: bad argument #1 to 'random' (interval is too large)",
		"require 'no.such'":      "main.lua:2: module 'no.such' not found: there is no no/such.lua or no/such/init.lua",
		"require '../main'":      "main.lua:2: module '../main' not found",
		"require 'main'":         "main.lua:2: module 'main' is required while it is still loading",
	} {
		testkit.WantError(t, vmtest.Run(1, "main.lua", "-- first\n"+source).Err, want)
	}
}

func TestFilesAsPeopleSaveThemGiveTheCleanResult(t *testing.T) {
	const clean = "#!/usr/bin/lua\n--[[ é\n]] print([[\na\nü]], 'b\\\nc')\nerror('é')\n"
	utf16 := func(order unicode.Endianness, bom unicode.BOMPolicy, s string) string {
		encoded, err := unicode.UTF16(order, bom).NewEncoder().String(s)
		testkit.Must(t, err)
		return encoded
	}
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		source := strings.ReplaceAll(clean, "\n", ending)
		for _, file := range []string{
			source,
			"\uFEFF" + source,
			utf16(unicode.LittleEndian, unicode.UseBOM, source),
			utf16(unicode.BigEndian, unicode.UseBOM, source),
			utf16(unicode.LittleEndian, unicode.IgnoreBOM, source),
		} {
			m := vmtest.Run(1, "Main.LUA", file)
			testkit.WantError(t, m.Err, "Main.LUA:7: é\n    7 | error('é')")
			if got := strings.Join(m.Lines, "|"); got != "a\nü\tb\nc" {
				t.Errorf("%q printed %q", file, got)
			}
		}
	}
}

func TestRequireFindsAFileHoweverASystemSpellsIt(t *testing.T) {
	const composed, asOnMacOS = "Mes Mods/\u00c9t\u00e9", "Mes Mods/E\u0301te\u0301"
	for _, stored := range []string{composed, asOnMacOS} {
		source := fmt.Sprintf("print(require '%s' == require '%s', require 'mes mods.été'.name)", composed, asOnMacOS)
		if got := vmtest.Run(1, "main.lua", source, stored+".Lua", "return { name = 'summer' }").Output(t); got != "true\tsummer" {
			t.Errorf("%+q: got %q", stored, got)
		}
	}
}

func TestCommonMistakesGetAHint(t *testing.T) {
	for source, want := range map[string]string{
		"if a != b then end":          ":1: Lua 5.1 has no '!='; write '~='",
		"\nscore += 1":                ":2: Lua 5.1 has no '+='; write x = x + y",
		"name ..= 'x'":                "write x = x .. y",
		"half = n // 2":               "write math.floor(a / b) to divide, or '--' to start a comment",
		"if a && !b then end":         "write 'and'",
		"x = a & 1":                   "no bitwise operators",
		"if a = 1 then end":           "syntax error near '='; write '==' to compare",
		"while a do\n  continue\nend": "Lua has no 'continue'; write goto continue",
		"t.goto = 1":                  "'goto' is a keyword",
		"\ngoto nowhere\n\nx = 1":     ":2: no visible label 'nowhere'",
		"local x <const> = 1":         "has no <const>",
		"x =\u00a01":                  "invisible character U+00A0",
		"x = “a”":                     `put a string between " or '`,
		"größe = 1":                   "a name may have only A to Z",
		"x = 3x":                      "malformed number near '3x'",
		`x = "\256"`:                  "escape sequence too large",
		"x = 1\n--[==[ open\n]]":      ":2: unfinished long comment; it needs a ]==]",
		"x = 1\nend":                  ":2: syntax error near 'end'; the 'end' on line 2 closes nothing",
		"t = {\n  a = 1,\nf()\nx = 1": "'}' is missing: the '{' on line 1 is never closed",

		"function f()\n  g()\n": ":2: syntax error at the end of the file; 'end' is missing: the 'function' on line 1",
		"function f()\n  if a then\n    g()\nend\n\nfunction h()\nend\n": "'end' is missing: the 'if' on line 2 is never closed",
		"function f()\n\tfor i = 1, 2 do\n\treturn i\nend\nlocal x\n":    "'end' is missing: the 'do' on line 2",
		"f(function()\n  g()\n)": ":3: syntax error near ')'; 'end' is missing: the 'function' on line 1",
	} {
		testkit.WantError(t, vmtest.Run(1, "main.lua", source).Err, want)
	}
	if got := vmtest.Run(1, "main.lua", `print("a != b // c", 1 - -1) -- x += 1`).Output(t); got != "a != b // c\t2" {
		t.Errorf("got %q", got)
	}
}

func TestRequireLoadsEachFileOnce(t *testing.T) {
	got := vmtest.Run(1,
		"main.lua", `print(require "a.b" == require "A/B", require "pkg", require "quiet")`,
		"a/b.lua", `print(...) return {}`,
		"pkg/init.lua", `return "init"`,
		"quiet.lua", ``).Output(t)
	if want := "a.b\ntrue\tinit\ttrue"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestRandomNumbersBelongToTheSeed(t *testing.T) {
	const roll = `function roll() return math.random() .. " " .. math.random(6) .. " " .. math.random(-3, 3) end`
	first := vmtest.Run(7, "main.lua", roll).MustCall(t, "roll")
	if again := vmtest.Run(7, "main.lua", "math.random() "+roll).MustCall(t, "roll"); again != first {
		t.Errorf("a number drawn while loading changed the run: %s, then %s", first, again)
	}
	if other := vmtest.Run(8, "main.lua", roll).MustCall(t, "roll"); other == first {
		t.Errorf("two seeds both gave %s", first)
	}
	got := vmtest.Run(7, "main.lua", `local seen = {}
		for _ = 1, 200 do seen[math.random(-1, 2)] = true end
		for n in pairs(seen) do print(n) end`).Output(t)
	if got != "1\n2\n-1\n0" {
		t.Errorf("random(-1, 2) gave %q", got)
	}
}

func TestNoMessageHoldsAnAddress(t *testing.T) {
	got := vmtest.Run(1, "main.lua", `local t = {}
		for _, f in ipairs {
			function() return t.missing[t] end,
			function() t.missing[print] = 1 end,
			function() return (5)[t] end,
			function() return next(t, t), next({ a = 1 }, t) end,
			function() return ("%s %d"):format(t, print) end,
			function() return table.concat { t } end,
			function() return require(t) end,
			function() error(tostring(t) .. tostring(print)) end,
		} do print(assert(select(2, pcall(f)))) end`).Output(t)
	if strings.Count(got, "\n") != 7 || strings.Contains(got, "0x") {
		t.Error(got)
	}
}
