package profile

import (
	"path/filepath"
	"strings"
	"testing"

	"windfall/host/internal/text"
)

func TestEveryNameHasASafeFolderOfItsOwn(t *testing.T) {
	top := t.TempDir()
	games := filepath.Join(top, gamesFolder)
	if got := NamedGameDir(top, "cave-hop_2"); got != filepath.Join(games, "cave-hop_2") {
		t.Errorf("a plain name has the folder %s", got)
	}
	long := strings.Repeat("𠮷", 63)
	names := []string{
		"cave-hop", "Cave-Hop", "Cave Hop", "cave hop", "cave-hop.", "cave:hop", "cavé", "cave", "洞窟ホップ", "..", "../runs", `a\b`, "?",
		"con", "CON", "nul.txt", "com1", "com¹", long + "a", long + "b", filepath.Base(NamedGameDir(top, "Cave Hop")),
	}
	taken := map[string]string{}
	for _, name := range names {
		dir := NamedGameDir(top, name)
		folder := text.Fold(filepath.Base(dir))
		isSafe := filepath.Dir(dir) == games && len(folder) <= 255 && !strings.ContainsAny(folder, `<>:"/\|?*. `) && !deviceName.MatchString(folder)
		if other, isTaken := taken[folder]; isTaken || !isSafe {
			t.Errorf("%q has the folder %s, which is unsafe or is that of %q", name, dir, other)
		}
		taken[folder] = name
	}
}
