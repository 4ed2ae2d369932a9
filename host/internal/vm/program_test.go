package vm

import (
	"testing"

	"windfall/host/internal/testkit"
)

func TestRecompilingKeepsOnlyWhatHasNotChanged(t *testing.T) {
	earlier := Compile(testkit.Files("same.lua", "return 1", "edited.lua", "return 2", "renamed.lua", "return 3", "broken.lua", "oops"))
	later := Recompile(earlier, testkit.Files("same.lua", "return 1", "edited.lua", "return 4", "Renamed.lua", "return 3", "broken.lua", "oops"))
	for file, kept := range map[string]bool{"same.lua": true, "edited.lua": false, "renamed.lua": false} {
		if code := later.chunks[file].code; code == nil || (code == earlier.chunks[file].code) != kept {
			t.Errorf("%s should be kept: %v", file, kept)
		}
	}
	testkit.WantError(t, later.Check("broken"), "broken.lua:1")
}

// Stored scores name their rules by it, so it must never change.
func TestTheFingerprintIsOfTheTextAlone(t *testing.T) {
	const want = "225f4ca12f0815bb"
	for source, same := range map[string]bool{"return 1\n": true, "\uFEFFreturn 1\r\n": true, "return 2\n": false} {
		if got := Compile(testkit.Files("Main.lua", source)).Fingerprint(); (got == want) != same {
			t.Errorf("%q gives %s", source, got)
		}
	}
}
