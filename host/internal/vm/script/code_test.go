package script_test

import (
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

func codeOf(pathsAndSources ...string) string {
	return vm.Compile(testkit.Files(pathsAndSources...)).CodeFingerprint()
}

// Stored scores name their rules by it.
func TestTheCodeFingerprintNeverChanges(t *testing.T) {
	got := codeOf("Main.lua", `require "a"`, "a.lua", "return 1", "[Mod] main.lua", "x = 'y'", script.ModList, "[Mod] main.lua\n")
	if got != "990bb27c9feb18a0" {
		t.Errorf("got %s", got)
	}
}

func TestTheCodeFingerprintIsOfTheTokens(t *testing.T) {
	const source = "local a = { 1, 'b c', [[d\ne]] }\nreturn a, - -1\n"
	for other, same := range map[string]bool{
		"-- A comment.\n\n" + source + "-- Another":                true,
		"#!/usr/bin/lua\n" + source:                                true,
		strings.ReplaceAll(source, "=", "--[==[ x ]]\n]==]="):      true,
		"\tlocal\n a={1,'b c',\n\n[[d\ne]]}return a,- -1":          true,
		"\uFEFF" + strings.ReplaceAll(source, "\n", "\r\n"):        true,
		strings.ReplaceAll(source, "b c", "b  c"):                  false,
		strings.ReplaceAll(source, "d\ne", "d\n\ne"):               false,
		strings.ReplaceAll(source, "d\ne", "d\ne -- no comment"):   false,
		strings.ReplaceAll(source, "local a", "locala"):            false,
		strings.ReplaceAll(source, "return a,", "return a --[[]]"): false,
		strings.ReplaceAll(source, "1", "2"):                       false,
	} {
		if (codeOf("main.lua", other) == codeOf("main.lua", source)) != same {
			t.Errorf("%q should be the same code: %v", other, same)
		}
	}
}

// filesThatCount returns those of the paths in which an edit changes the fingerprint.
func filesThatCount(paths []string, given ...string) string {
	files := testkit.Files(given...)
	for _, path := range paths {
		files[path] = []byte("return 1")
	}
	before := vm.Compile(files).CodeFingerprint()
	return strings.Join(slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		files[path] = []byte("return 2")
		defer func() { files[path] = []byte("return 1") }()
		return vm.Compile(files).CodeFingerprint() == before
	}), " ")
}

func TestOnlyFilesThatMayBeRequiredCount(t *testing.T) {
	// No name finds the last, since a dot in a name stands for a slash.
	paths := []string{"lib/a.lua", "b.lua", "perks/c.lua", "perks/d/init.lua", "main.old.lua"}
	const perks, all = "perks/c.lua perks/d/init.lua", "lib/a.lua b.lua perks/c.lua perks/d/init.lua"
	for source, want := range map[string]string{
		`-- require "a"`:                             "",
		`x = { require = "a" } print(x.require)`:     "",
		`require "a"`:                                "lib/a.lua",
		`require "through"`:                          "b.lua",
		`function later() return require [[B]] end`:  "b.lua",
		`x = { y = { require "perks\46d" } }`:        "perks/d/init.lua",
		`pcall(require, "b")`:                        "b.lua",
		`local require = require require "a"`:        "lib/a.lua",
		`local r = require local s = r s "b"`:        "b.lua",
		`require(x and "a" or "b")`:                  "lib/a.lua b.lua",
		`require("perks." .. name)`:                  perks,
		`pcall(require, "Perks/" .. name .. "")`:     perks,
		`require("perks.d" .. rest)`:                 "perks/d/init.lua",
		`require(("perks.%s"):format(name))`:         perks,
		`require(string.format("perks.%s", name))`:   perks,
		`require(name)`:                              all,
		`require(name or "a")`:                       all,
		`require(folder .. ".c")`:                    all,
		`require(("perks.x"):gsub("perks.x", name))`: all,
		`load = require`:                             all,
		`local r = require return { r }`:             all,
		`each(names, require)`:                       all,
		`_G.require "a"`:                             all,
		`rawget(_G, "require")(name)`:                all,
	} {
		got := filesThatCount(paths, "main.lua", source, "through.lua", `require "b"`, script.ModuleFoldersFile, `return { "lib" }`)
		if got != want {
			t.Errorf("%s\n got %q\nwant %q", source, got, want)
		}
	}
}

func TestAModCountsWithWhatItMayRequire(t *testing.T) {
	paths := []string{"own.lua", "spare.lua", "[a] own.lua", "[b] own.lua", "[c] own.lua"}
	for _, c := range []struct{ rules, mod, want string }{
		{``, ``, ""},
		{``, `require "own"`, "[b] own.lua"},
		{``, `require "spare" require "a.own"`, "spare.lua [a] own.lua"},
		{``, `require("rules." .. name)`, "own.lua spare.lua"},
		{``, `require("a." .. name)`, "[a] own.lua"},
		{``, `require(name)`, "own.lua spare.lua [a] own.lua [b] own.lua"},
		{`require(name)`, ``, "own.lua spare.lua"},
		{`load = require`, ``, strings.Join(paths, " ")},
	} {
		got := filesThatCount(paths, "main.lua", c.rules, "[a] main.lua", "", "[b] main.lua", c.mod, "[c] main.lua", "",
			script.ModList, "[a] main.lua\n[b] main.lua\n[c] main.lua\n")
		if got != c.want {
			t.Errorf("%+v gives %q", c, got)
		}
	}
}

func TestAModsFileMayComputeItsOwnNameAndFindThatOfTheRules(t *testing.T) {
	const computed = `require("per" .. rest)`
	got := filesThatCount([]string{"perks.lua"}, "[a] main.lua", computed, "[a] perks.lua", computed, script.ModList, "[a] main.lua\n")
	if got != "perks.lua" {
		t.Errorf("got %q", got)
	}
}

func TestABrokenFileNeverCounts(t *testing.T) {
	if codeOf("main.lua", "require(name)", "scratch.lua", "???") != codeOf("main.lua", "require(name)") {
		t.Error("it changed the fingerprint")
	}
}

func TestTheOrderOfModsCounts(t *testing.T) {
	inOrder := func(list string) string { return codeOf("[a] a.lua", "", "[b] b.lua", "", script.ModList, list) }
	if inOrder("[a] a.lua\n[b] b.lua\n") == inOrder("[b] b.lua\n[a] a.lua\n") {
		t.Error("both orders have one fingerprint")
	}
}
