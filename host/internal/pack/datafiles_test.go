package pack

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

func programIn(t *testing.T, dir string, mods ...string) *script.Program {
	t.Helper()
	reading := Sources{Embedded: fstest.MapFS{}, Rules: Folder{Dir: dir}, Selection: Selection{Named: mods}}.Read()
	testkit.Must(t, reading.Err)
	return vm.Compile(reading.Scripts)
}

// attachedData lists the data files, with those that have no content in brackets.
func attachedData(program *script.Program) string {
	names := program.AttachmentNames(script.DataFile)
	for i, name := range names {
		if program.Attachment(script.DataFile, name).Problem != "" {
			names[i] = "(" + name + ")"
		}
	}
	return strings.Join(names, " ")
}

func TestOnlyWhatAScriptMayReadIsAttached(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "a.json", "1", "b.csv", "", "diary.txt", "", "story.ink", "", "README.txt", "", "out.json", "", ".luarc.json", "",
		"game.json", `{"name":"x"}`, "Levels/1.json", "", "Levels/notes.txt", "", "assets/c.json", "")
	for source, want := range map[string]string{
		`local files, item = {}, { sprite = "a" } print(files.read_json, item.sprite) -- game.read_json(x)`: "",
		`game.read_json(".\\A.JSON") game.read_json("c.json")`:                                              "a.json assets/c.json",
		`game.read_text("story.ink") game.read_json("game.json")`:                                           "game.json story.ink",
		`game.read_json("levels/" .. n .. ".json")`:                                                         "Levels/1.json",
		`game.read_text(n .. ".ink")`:                                                                       "story.ink",
		`game.read_json(name)`:                                                                              "Levels/1.json a.json assets/c.json",
		`local function load(name) return game.read_csv(name) end load("readme.txt")`:                       "Levels/notes.txt README.txt b.csv diary.txt",
		`game.files("levels/")`:                                                                             "(Levels/1.json) (Levels/notes.txt)",
		`game.read_text(".luarc.json") game.read_text("../a.json") game.read_text()`:                        "",
	} {
		testkit.Write(t, filepath.Join(dir, "main.lua"), source)
		if got := attachedData(programIn(t, dir)); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", source, got, want)
		}
	}
}

func TestRulesThatReadNothingAreOnlyTheirScripts(t *testing.T) {
	const main = `local g = game helper(game) x = item.sprite .. item.font`
	dir := testkit.WriteAll(t, t.TempDir(), "main.lua", main, "level.json", "{", "assets/a.png", "", "assets/a.json", "")
	testkit.Must(t, os.Truncate(filepath.Join(dir, "level.json"), maxAttachmentBytes+1))
	got, want := programIn(t, dir), vm.Compile(testkit.Files("main.lua", main))
	if len(got.Files()) != 1 || got.Fingerprint() != want.Fingerprint() || got.CodeFingerprint() != want.CodeFingerprint() {
		t.Errorf("the program has %d files, or other fingerprints", len(got.Files()))
	}
}

func TestADataFileCountsByItsText(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "main.lua", `game.read_text("a.txt")`, "a.txt", "a\nb")
	first := programIn(t, dir)
	for content, isSame := range map[string]bool{"\uFEFFa\r\nb": true, "\xff\xfea\x00\n\x00b\x00": true, "a\nc": false} {
		testkit.Write(t, filepath.Join(dir, "a.txt"), content)
		now := programIn(t, dir)
		if (now.Fingerprint() == first.Fingerprint()) != isSame || (now.CodeFingerprint() == first.CodeFingerprint()) != isSame || (len(now.Changes(first)) == 0) != isSame {
			t.Errorf("%q changed %v", content, now.Changes(first))
		}
	}
}

func TestADataFileThatCannotBeReadIsOnlyItsProblem(t *testing.T) {
	outside := testkit.WriteAll(t, t.TempDir(), "secret.txt", "secret")
	dir := testkit.WriteAll(t, t.TempDir(), "main.lua", `game.read_text(name)`, "huge.txt", "", "twin.txt", "", "TWIN.txt", "")
	testkit.Must(t, os.Truncate(filepath.Join(dir, "huge.txt"), maxAttachmentBytes+1))
	testkit.Must(t, os.Symlink(filepath.Join(outside, "secret.txt"), filepath.Join(dir, "link.txt")))
	program := programIn(t, dir)
	for name, want := range map[string]string{"huge.txt": "larger than 16 MiB", "link.txt": "a link leads out", "twin.txt": "differ only in letter case"} {
		if file := program.FindData("", name); file.Content != nil || !strings.Contains(file.Problem, want) || strings.Contains(file.Problem, dir) {
			t.Errorf("%s has the problem %q", name, file.Problem)
		}
	}
	manual.WantLimit(t, "data-file-mib", maxAttachmentBytes>>20)
	manual.WantLimit(t, "data-total-mib", maxAttachmentTotal>>20)
}

func TestAComputedPathLeavesOutOurOwnOutput(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "main.lua", `game.read_csv(name) game.files()`, "frames.csv", "", "a.csv", "")
	sources := Sources{Embedded: fstest.MapFS{}, Rules: Folder{Dir: dir}, Outputs: []string{filepath.Join(dir, "frames.csv")}}
	if got := attachedData(vm.Compile(sources.Read().Scripts)); got != "a.csv (main.lua)" {
		t.Errorf("got %s", got)
	}
}

func TestAssetsBesideTheScriptsHoldDataToo(t *testing.T) {
	top := testkit.WriteAll(t, t.TempDir(), "scripts/main.lua", `game.read_text(name)`,
		"assets/a.txt", "beside", "assets/b.txt", "beside", "scripts/assets/b.txt", "inside", "private.txt", "")
	program := programIn(t, filepath.Join(top, "scripts"))
	if attachedData(program) != "assets/a.txt assets/b.txt" || string(program.FindData("", "b.txt").Content) != "inside" {
		t.Errorf("got %s", attachedData(program))
	}
}
