package vm_test

import (
	"errors"
	"strings"
	"testing"

	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/vmtest"
)

func TestAFaultShowsTheLocalsThatItsLineNames(t *testing.T) {
	for source, want := range map[string]string{
		"local crow, speed, other = { a = 1, b = 2, c = 3, x = 3 }, nil, 1\ncrow.x = crow.x + speed":       "crow = {x = 3, a = 1, b = 2, c = 3}, speed = nil",
		"local up = 5 local function f(p, q)\nreturn up + p + q end f(1)":                                  "up = 5, p = 1, q = nil",
		"do local a, b = 1, 2 end local c = 3 do local d = 4 end local e\nprint(c + e, a, d)":              "c = 3, e = nil",
		"local a = 1 do local a = 2\nerror(a) end":                                                         "a = 2",
		"local a = 1\ndo local a = 2 end error(a)":                                                         "a = 1",
		"local a = 1\nlocal a = a + {}":                                                                    "a = 1",
		"for i = 7, 9 do for k, v in pairs { z = true } do local w = 'x'\nerror(i .. k .. v .. w) end end": `i = 7, k = "z", v = true, w = "x"`,
		"local n\nfor i = 1, n do end":                                                                     "n = nil",
		"local t = 4\nfor k in t do end":                                                                   "t = 4",
		"local a, b = 1\nif a < b then end":                                                                "a = 1, b = nil",
		"local a, b = 1, {}\na, b.c.d = 2, 3":                                                              "a = 1, b = {}",
		"while true do local a = 1 local function f() return a end local b = 2\nb() break end":             "b = 2",
		"repeat local a = 6\nuntil a.b":                                                                    "a = 6",
		"local function f(a, ...) local b = arg.n\nerror(a + b) end f(1, 2, 3)":                            "a = 1, b = 2",
		"local t = { 1, { 2 }, 3, 4 } function t:m(a)\nreturn self.none(a) end\nt:m(8)":                    "self = {1, {...}, 3, 4, 1 function}, a = 8",
		"local function f(a) error('no', 2) end local b = 2\nf(b)":                                         "b = 2",
		"local x, y = 1, 2\nerror(({ x = y }).x .. 'x') -- x":                                              "y = 2",
		"local s = '\\27[2J\\n' .. ('x'):rep(999)\nerror(s + 1)":                                           `s = "\x1b[2J\n` + strings.Repeat("x", 35) + `"`,
		"local t = setmetatable({}, { __index = error, __tostring = error })\nerror(t + 1)":                "t = {}",

		// A table of functions leaves the room to the data, and tables of data share it.
		"local m, t = { f = error, g = print }, { a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7 }\nm.f(t)": "m = {2 functions}, t = {f = 6, a = 1, b = 2, c = 3, d = 4, e = 5, g = 7}",
		"local t = {} for i = 1, 99 do t[i] = 1000000 end local u = t\nerror(t + u)":                         "t = {" + strings.Repeat("1000000, ", 5) + "...}, u = {" + strings.Repeat("1000000, ", 5) + "...}",
	} {
		fault, ok := errors.AsType[*script.Fault](vmtest.Run(1, "main.lua", source).Err)
		if !ok {
			t.Fatalf("%s: no fault", source)
		}
		_, got, _ := strings.Cut(fault.Error(), "\n        where ")
		if got, _, _ = strings.Cut(got, "\n"); got != want {
			t.Errorf("%v\nwant %s", fault, want)
		}
	}
}

func TestShowingLocalsRunsNoScriptAndLeavesPcallAlone(t *testing.T) {
	m := vmtest.Run(1, "main.lua", `local t = setmetatable({}, { __index = print, __tostring = print })
		print(pcall(function() return t + 1 end))
		print(t + 1, t.absent)`)
	if want := "false\tmain.lua:2: attempt to perform arithmetic on upvalue 't' (a table value)"; strings.Join(m.Lines, "\n") != want {
		t.Errorf("printed %q", m.Lines)
	}
}
