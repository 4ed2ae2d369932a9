package tiled

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
)

// What a level holds is tested from Lua, in host/tests/data.

func load(content []byte, named string) error {
	document, err := Parse(content)
	if err != nil {
		return err
	}
	other, otherErr := Parse([]byte(named))
	_, err = Load(File{"map", document}, func(string, File) (File, error) { return File{"named", other}, otherErr })
	return err
}

func TestALargeTemplateCannotBeUsedWithoutEnd(t *testing.T) {
	template := `{ "object": { "unused": [` + strings.Repeat("0,", 100_000) + `0] } }`
	instances := strings.Repeat(`{ "template": "a.tj" },`, MaxCopied/100_000) + "{}"
	level := `{ "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [{ "type": "objectgroup", "objects": [%s] }] }`
	testkit.WantError(t, load(fmt.Appendf(nil, level, instances), template), "takes more than 10000000 values")
	manual.WantLimit(t, "tiled-copied", MaxCopied)
}

func TestReferencesAreFoundInEachFormat(t *testing.T) {
	for content, want := range map[string]string{
		`{ "source":"..\/s\u00e4tze\/a.tsj", "template" : "b.tx", "image":"c.png" }`:   "../sätze/a.tsj b.tx c.png",
		`return { filename = "a.tsx", exportfilename="a.lua", ["source"] = "d.json" }`: "a.lua a.tsx",
		`<tileset><image source="a &amp; b.png"/></tileset>`:                           "a & b.png",
	} {
		if got := strings.Join(slices.Concat(References([]byte(content))), " "); got != want {
			t.Errorf("%s has %q, want %q", content, got, want)
		}
	}
}

// A map may come from a stranger, and is also read outside any VM, where a panic would end the game.
func FuzzLoad(f *testing.F) {
	const folder = "host/tests/data/testdata/tiled"
	maps, _ := filepath.Glob(filepath.Join(testkit.Repository(), folder, "levels", "*")) // The pattern is valid.
	for _, path := range maps {
		content, err := os.ReadFile(path)
		testkit.Must(f, err)
		f.Add(content, testkit.Read(f, folder+"/tilesets/terrain.tsx"))
	}
	f.Fuzz(func(t *testing.T, content []byte, named string) {
		if err := load(content, named); err != nil && err.Error() == "" {
			t.Error("the error has no words")
		}
	})
}
