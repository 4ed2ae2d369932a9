package pack

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
)

func gameContents(t *testing.T, path string) (Contents, error) {
	rules, err := FindRules(Places{Chosen: path})
	testkit.Must(t, err)
	reading := Sources{Embedded: fstest.MapFS{}, Rules: rules}.Read()
	testkit.Must(t, reading.Err)
	return rules.GameContents(reading.Scripts)
}

func wantNames(t *testing.T, files map[string][]byte, want string) {
	t.Helper()
	if got := strings.Join(slices.Sorted(maps.Keys(files)), " "); got != want {
		t.Errorf("got the files %s\nwant %s", got, want)
	}
}

func TestAModsContentsHaveNoLitter(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(),
		"main.lua", `game.read_text("ships.log")`, "ships.log", "", "levels/1.dat", "", "assets/OFL.txt", "", "assets/hero.png", "",
		".types/windfall.lua", "", ".git/HEAD", "", ".DS_Store", "", "#main.lua#", "", "drafts/"+IgnoreMarker, "", "drafts/old.lua", "",
		"main.lua~", "", "main.lua.BAK", "", "assets/Thumbs.db", "", "assets/hero.aseprite", "", "best.replay", "", "debug.log", "", "old.zip", "",
	)
	rules := Folder{Dir: testkit.WriteAll(t, t.TempDir(), "main.lua", "")}
	reading := Sources{Embedded: fstest.MapFS{}, Rules: rules, Selection: Selection{Named: []string{dir}}}.Read()
	testkit.Must(t, reading.Err)
	contents, err := ReadMod(dir).Contents(reading.Scripts)
	testkit.Must(t, err)
	wantNames(t, contents.Files, "assets/OFL.txt assets/hero.png levels/1.dat main.lua ships.log")
	if got := strings.Join(contents.LeftOut, " "); got != "assets/Thumbs.db assets/hero.aseprite best.replay debug.log main.lua.BAK main.lua~ old.zip" {
		t.Errorf("it left out %s", got)
	}
}

func TestAGamesContentsHaveOneLayout(t *testing.T) {
	split := []string{"cave/Scripts/main.lua", "", "cave/Assets/a.png", "", "cave/LICENSE", "", "cave/windfall.exe", "", "cave/docs/README.md", ""}
	flat := testkit.WriteAll(t, t.TempDir(), "main.lua", "", "assets/a.png", "", "LICENSE", "", "lib/README.md", "")
	for path, want := range map[string]string{
		testkit.WriteAll(t, t.TempDir(), split...):                                                        "LICENSE assets/a.png scripts/main.lua",
		filepath.Join(testkit.WriteAll(t, t.TempDir(), "cave.zip", testkit.Zip(t, split...)), "cave.zip"): "LICENSE assets/a.png scripts/main.lua",
		flat: "scripts/LICENSE scripts/assets/a.png scripts/lib/README.md scripts/main.lua",
	} {
		contents, err := gameContents(t, path)
		testkit.Must(t, err)
		wantNames(t, contents.Files, want)
		wantNames(t, contents.Notes(), "LICENSE")
	}
}

func TestContentsFollowOnlyTheLinksThatStayInside(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege on Windows")
	}
	dir := testkit.WriteAll(t, t.TempDir(), "game/main.lua", "", "game/a.txt", "inside", "diary.txt", "outside")
	testkit.Must(t, os.Symlink("a.txt", filepath.Join(dir, "game/b.txt")))
	testkit.Must(t, os.Symlink("../diary.txt", filepath.Join(dir, "game/c.txt")))
	contents, err := gameContents(t, filepath.Join(dir, "game"))
	testkit.Must(t, err)
	wantNames(t, contents.Files, "scripts/a.txt scripts/b.txt scripts/main.lua")
	if string(contents.Files["scripts/b.txt"]) != "inside" || !slices.Equal(contents.LeftOut, []string{"c.txt"}) {
		t.Errorf("got %q, and left out %v", contents.Files, contents.LeftOut)
	}
}

func TestContentsThatAreTooLargeAreRefused(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "main.lua", "", "a.txt", "1", "trailer.mov", "")
	testkit.Must(t, os.Truncate(filepath.Join(dir, "trailer.mov"), maxContentsBytes))
	_, err := gameContents(t, dir)
	testkit.WantError(t, err, "trailer.mov", "more than 1 GiB", IgnoreMarker)
	manual.WantLimit(t, "export-gib", maxContentsBytes>>30)
	manual.WantLimit(t, "export-files", MaxFiles)
}

func TestAModsTopFolderMayEndInLua(t *testing.T) {
	mod := ReadMod(testkit.WriteAll(t, t.TempDir(), "bump.lua/main.lua", ""))
	if mod.Err != nil || mod.Name != "bump.lua" {
		t.Errorf("got %q, %v", mod.Name, mod.Err)
	}
}

func TestAClonesContentsLeaveOutTheProgramThatMakesTheAssets(t *testing.T) {
	contents, err := gameContents(t, filepath.Join(testkit.Repository(), "scripts"))
	testkit.Must(t, err)
	if contents.Files["assets/catch.wav"] == nil || contents.Files["assets/generate/main.go"] != nil {
		t.Errorf("got the files %v", slices.Sorted(maps.Keys(contents.Files)))
	}
}
