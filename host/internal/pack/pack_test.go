package pack

import (
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"windfall/host/internal/sheet"
	"windfall/host/internal/testkit"
)

func TestFindRulesFollowsTheContractsOrder(t *testing.T) {
	places := Places{ExecutableDir: t.TempDir(), WorkingDir: t.TempDir(), Embedded: fstest.MapFS{}}
	want := func(dir string) {
		t.Helper()
		if got, err := FindRules(places); err != nil || got.Dir != dir {
			t.Errorf("got %v, %v; want %q", got, err, dir)
		}
	}
	working := filepath.Join(places.WorkingDir, "scripts")
	beside := filepath.Join(places.ExecutableDir, "scripts")
	testkit.Write(t, filepath.Join(working, "deploy.sh"), "")
	want("")
	testkit.Write(t, filepath.Join(working, "Main.lua"), "")
	want(working)
	testkit.Write(t, filepath.Join(beside, "main.lua"), "")
	want(beside)
	places.Chosen = working
	want(working)
}

func TestScriptsOverALimitOrOutsideTheFolderAreRefused(t *testing.T) {
	dir := t.TempDir()
	outside := filepath.Join(t.TempDir(), "secret.lua")
	testkit.Write(t, outside, "secret")
	testkit.Write(t, filepath.Join(dir, "main.lua"), "inside")
	testkit.Must(t, os.Symlink("main.lua", filepath.Join(dir, "alias.lua")))
	if scripts, err := (Folder{Dir: dir}).ReadScripts(); err != nil || string(scripts["alias.lua"]) != "inside" {
		t.Errorf("got %q, %v", scripts, err)
	}

	testkit.Must(t, os.Symlink(outside, filepath.Join(dir, "link.lua")))
	_, err := Folder{Dir: dir}.ReadScripts()
	testkit.WantError(t, err, "link.lua", "must stay inside the folder")

	testkit.Write(t, filepath.Join(dir, "big.lua"), strings.Repeat("-", maxScriptBytes+1))
	_, err = Folder{Dir: dir}.ReadScripts()
	testkit.WantError(t, err, "big.lua is larger than 4 MiB")
}

func pngOf(t *testing.T, w, h int) string { return testkit.PNG(t, w, h, color.Black) }

func TestSpritesAreFoundByNameAndLaterFoldersWin(t *testing.T) {
	root := t.TempDir()
	embedded := fstest.MapFS{"assets/a.png": {Data: []byte(pngOf(t, 1, 1))}, "assets/b.png": {Data: []byte(pngOf(t, 2, 2))}}
	testkit.Write(t, filepath.Join(root, "assets", "B@2x.PNG"), pngOf(t, 3, 3))
	testkit.Write(t, filepath.Join(root, "scripts", "assets", "my fruit", "c.png"), pngOf(t, 4, 4))
	testkit.Write(t, filepath.Join(root, "assets", "cut.png"), pngOf(t, 9, 9)[:50])
	testkit.Write(t, filepath.Join(root, "assets", "wide.png"), pngOf(t, sheet.MaxSide+1, 1))
	testkit.Write(t, filepath.Join(root, "outside.png"), pngOf(t, 1, 1))
	assets := Sources{Embedded: embedded, Rules: Folder{Dir: filepath.Join(root, "scripts")}}.Read().Assets
	testkit.Must(t, assets.Err)

	for name, want := range map[string][2]int{"A": {1, 1}, "b": {3, 2}, "my fruit/c": {4, 1}} {
		pixels, density, err := assets.Sprite(name)
		testkit.Must(t, err)
		if got := [2]int{pixels.Rect.Dx(), int(density)}; got != want {
			t.Errorf("%s has the width and density %v, want %v", name, got, want)
		}
	}
	for name, want := range map[string]string{"../outside": "no such .png", "a.png": "leave .png out", "cut": "cut.png is damaged", "wide": "limit is 16384"} {
		_, _, err := assets.Sprite(name)
		testkit.WantError(t, err, want)
	}
}
