package pack

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
)

func TestLinksThatStayInsideAreFollowedAndOtherFilesDoNoHarm(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "LICENSE", "", "out/secret.lua", "",
		"m/main.lua", "", "m/lib-1.2/util.lua", "", "m/art/dot.png", pngOf(t, 2, 2), "m/assets/notes.txt", "")
	inMod := func(name string) string { return filepath.Join(dir, "m", name) }
	for link, target := range map[string]string{
		"LICENSE":         "../LICENSE",
		"dangling":        "nowhere",
		"result":          filepath.Join(dir, "nowhere"),
		"circle":          "circle",
		"lib-1.2/top":     inMod("."),
		"vendor":          "../out",
		"absolute.lua":    inMod("main.lua"),
		"out_and_in.lua":  "../m/main.lua",
		"lib":             inMod("lib-1.2"),
		"assets/plum.png": inMod("art/dot.png"),
	} {
		testkit.Must(t, os.Symlink(target, inMod(link)))
	}

	reading := sourcesIn(dir, "m").Read()
	testkit.Must(t, reading.Err)
	want := []string{"absolute.lua", "lib-1.2/util.lua", "lib/util.lua", "main.lua", "out_and_in.lua"}
	if got := slices.Sorted(maps.Keys(reading.Mods[0].scripts)); !slices.Equal(got, want) {
		t.Errorf("the scripts are %q", got)
	}
	_, _, err := reading.Assets.Sprite("plum")
	testkit.Must(t, err)
	if len(reading.Warnings) != 1 || !strings.Contains(reading.Warnings[0].Message, "vendor leads out") {
		t.Errorf("the warnings are %v", reading.Warnings)
	}
}
