package profile

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
)

func TestVersion1OfTheModsOpensAndOutlastsAMove(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "mods.json", string(read(t, "testdata", "v1", "mods.json")))
	inModsDir := func(name string) string { return filepath.Join(dir, "mods", name) }
	elsewhere := filepath.Join(t.TempDir(), "my mod")
	p := open(t, dir)
	other := open(t, dir)
	p.SwitchMod(UsualOrigin, inModsDir("sprint"), false)
	p.Flush()
	other.SwitchMod(UsualOrigin, elsewhere, true)
	other.SwitchMod(UsualOrigin, inModsDir("plums.zip"), true)
	other.Flush()
	p.wantTold(t)
	if got := open(t, dir).Mods(UsualOrigin); !slices.Equal(got, []string{inModsDir("big_basket.lua"), elsewhere, inModsDir("plums.zip")}) {
		t.Errorf("got %q", got)
	}
	if stored := string(read(t, dir, "mods.json")); strings.Contains(stored, dir) {
		t.Errorf("it holds its own folder: %s", stored)
	}
}
