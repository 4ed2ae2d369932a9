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
	shelved := func(name string) string { return filepath.Join(dir, "mods", name) }
	elsewhere := filepath.Join(t.TempDir(), "my mod")
	p, other := open(dir), open(dir)
	p.SwitchMod(UsualOrigin, shelved("sprint"), false)
	other.SwitchMod(UsualOrigin, elsewhere, true)
	other.SwitchMod(UsualOrigin, shelved("plums.zip"), true)
	p.wantTold(t)
	if got := open(dir).Mods(UsualOrigin); !slices.Equal(got, []string{shelved("big_basket.lua"), elsewhere, shelved("plums.zip")}) {
		t.Errorf("got %q", got)
	}
	if stored := string(read(t, dir, "mods.json")); strings.Contains(stored, dir) {
		t.Errorf("it holds its own folder: %s", stored)
	}
}
