package script_test

import (
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
)

func TestRecompilingKeepsOnlyWhatHasNotChanged(t *testing.T) {
	earlier := vm.Compile(testkit.Files("same.lua", "return 1", "edited.lua", "return 2", "renamed.lua", "return 3", "broken.lua", "oops"))
	later := vm.Recompile(earlier, testkit.Files("same.lua", "return 1", "edited.lua", "return 4", "Renamed.lua", "return 3", "broken.lua", "oops"))
	for file, kept := range map[string]bool{"same.lua": true, "edited.lua": false, "renamed.lua": false} {
		if code := later.File(file).Code; code == nil || (code == earlier.File(file).Code) != kept {
			t.Errorf("%s should be kept: %v", file, kept)
		}
	}
	testkit.WantError(t, later.CheckCompiles("broken"), "broken.lua:1")
}

// Scores of version 1 name their rules by it, so it must never change.
func TestTheFingerprintIsOfTheTextAlone(t *testing.T) {
	const want = "225f4ca12f0815bb"
	for source, same := range map[string]bool{"return 1\n": true, "\uFEFFreturn 1\r\n": true, "return 2\n": false} {
		if got := vm.Compile(testkit.Files("Main.lua", source)).Fingerprint(); (got == want) != same {
			t.Errorf("%q gives %s", source, got)
		}
	}
}

func TestAFileThatMayNeverBeRequiredDoesNotStopTheGame(t *testing.T) {
	for _, newer := range []string{"return 6 & 3", "local a = b // 2", "local x <const> = 1", "return ~a", "return 1ULL", "x = (a)<<2"} {
		program := vm.Compile(testkit.Files("main.lua", `function never() require "newer" end`, "newer.lua", newer))
		testkit.Must(t, program.CheckCompiles("main"))
		if program.File("newer.lua").Fault == nil || program.CompileFaults() != nil {
			t.Errorf("%s gave %v", newer, program.CompileFaults())
		}
	}
	// Loading shows whether a top level needs a file, whatever is wrong with that.
	testkit.Must(t, vm.Compile(testkit.Files("main.lua", `if jit then require "other" end`, "other.lua", "???")).CheckCompiles("main"))
}

func TestCheckFindsBrokenModulesThatAreUsed(t *testing.T) {
	files := testkit.Files("main.lua", `function later() require("lazy") end`, "lazy.lua", "return 1", "scratch.lua", "???")
	testkit.Must(t, vm.Compile(files).CheckCompiles("main"))
	files["Lazy.lua"] = nil
	testkit.WantError(t, vm.Compile(files).CheckCompiles("main"), "Lazy.lua and lazy.lua differ only in letter case")
	delete(files, "Lazy.lua")
	files["lazy.lua"] = []byte("return return")
	testkit.WantError(t, vm.Compile(files).CheckCompiles("main"), "lazy.lua:1: syntax error")
}
