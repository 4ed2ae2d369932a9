package export

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"image/color"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"windfall/host/internal/bundle"
	"windfall/host/internal/pack"
	"windfall/host/internal/testkit"
)

// echoProgram stands in for Windfall's, and is small.
const echoProgram = "#!/bin/sh\necho \"$0\" \"$@\"\nexit\n"

func programFor(os string) bundle.Program {
	return bundle.Program{Content: []byte(echoProgram), System: bundle.System{OS: os, Arch: "arm64"}}
}

func embedded(t *testing.T) fs.FS {
	return fstest.MapFS{
		"scripts/main.lua":  {},
		"scripts/game.json": {Data: []byte(`{"name": "windfall"}`)},
		"assets/icon.png":   {Data: []byte(testkit.PNG(t, 4, 4, color.Black))},
	}
}

func readGame(t *testing.T, places pack.Places) (pack.Sources, pack.Reading) {
	rules, err := pack.FindRules(places)
	testkit.Must(t, err)
	sources := pack.Sources{Embedded: embedded(t), Rules: rules}
	reading := sources.Read()
	testkit.Must(t, reading.Err)
	return sources, reading
}

func newSource(t *testing.T, more ...string) string {
	dir := testkit.WriteAll(t, t.TempDir(), "main.lua", "-- first", "game.json", `{"name": "cave", "title": "Cave <Hop> & Co", "version": "1.2"}`)
	return testkit.WriteAll(t, dir, more...)
}

func prepare(t *testing.T, source, out string, programs ...bundle.Program) (*Output, error) {
	sources, reading := readGame(t, pack.Places{Chosen: source})
	game, err := NewGame(sources, reading, "")
	if err != nil {
		return nil, err
	}
	game.NoRewind = true
	return Prepare(game, programs, out)
}

func mustExport(t *testing.T, source, out string, programs ...bundle.Program) *Output {
	t.Helper()
	output, err := prepare(t, source, out, programs...)
	testkit.Must(t, err)
	testkit.Must(t, output.Write())
	return output
}

// filesOf reads every file, by its path.
func filesOf(t *testing.T, fsys fs.FS) map[string]string {
	files := map[string]string{}
	testkit.Must(t, fs.WalkDir(fsys, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(fsys, path)
		files[path] = string(content)
		return err
	}))
	return files
}

func filesOfZip(t *testing.T, path string) map[string]string {
	archive, err := zip.OpenReader(path)
	testkit.Must(t, err)
	defer archive.Close()
	return filesOf(t, archive)
}

func wantNames(t *testing.T, files map[string]string, want string) {
	t.Helper()
	if got := strings.Join(slices.Sorted(maps.Keys(files)), " "); got != want {
		t.Errorf("got the files %s\nwant %s", got, want)
	}
}

// readExported reads a game as its program does.
func readExported(t *testing.T, executable string) pack.Reading {
	t.Helper()
	game, err := FindStandalone(executable)
	testkit.Must(t, err)
	if game == nil || game.Settings != (Settings{Program: "cave", Title: "Cave <Hop> & Co", Version: "1.2", NoRewind: true}) {
		t.Fatalf("the program has %+v", game)
	}
	_, reading := readGame(t, pack.Places{Exported: game.Zip, WorkingDir: testkit.Repository()})
	return reading
}

func TestTheProgramAloneHoldsTheGame(t *testing.T) {
	source := newSource(t, "assets/hero.png", testkit.PNG(t, 2, 2, color.White), "LICENSE", "mine")
	output := mustExport(t, source, t.TempDir(), programFor("linux"))
	testkit.Must(t, os.RemoveAll(source))
	archived := filesOfZip(t, output.Archives[0])
	wantNames(t, archived, "cave/LICENSE cave/NOTICES.txt cave/START.txt cave/cave")
	if !strings.HasPrefix(archived["cave/cave"], echoProgram) || !strings.Contains(archived["cave/NOTICES.txt"], "The Go Authors") {
		t.Errorf("got %.200q", archived)
	}

	moved := filepath.Join(t.TempDir(), "renamed")
	testkit.Must(t, os.Rename(output.Program, moved))
	reading := readExported(t, moved)
	if _, _, err := reading.Assets.Sprite("hero"); err != nil || reading.Scripts.Main() != "-- first" {
		t.Errorf("got %q, %v", reading.Scripts, err)
	}
}

func TestOnlyAnExportedProgramHasAGame(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "plain", echoProgram, "with a zip", echoProgram+testkit.Zip(t, "main.lua", ""),
		"damaged", echoProgram+testkit.Zip(t, settingsFile, "{"))
	for _, name := range []string{"plain", "with a zip"} {
		if game, err := FindStandalone(filepath.Join(dir, name)); game != nil || err != nil {
			t.Errorf("%s: got %v, %v", name, game, err)
		}
	}
	_, err := FindStandalone(filepath.Join(dir, "damaged"))
	testkit.WantError(t, err, "is damaged; download it again")
}

func TestAMacGetsAnAppWithTheProgramUntouched(t *testing.T) {
	red := color.RGBA{R: 255, A: 255}
	output := mustExport(t, newSource(t, "assets/icon.png", testkit.PNG(t, 16, 8, red)), filepath.Join(t.TempDir(), "my games"), programFor("darwin"))
	const contents = "cave/cave.app/Contents/"
	archived := filesOfZip(t, output.Folder+"-macos-arm64.zip")
	if archived[contents+"MacOS/cave"] != echoProgram {
		t.Error("the program was changed, which breaks its signature")
	}
	inApp := filepath.Join(output.Folder, "cave.app/Contents/MacOS/cave")
	if main := readExported(t, inApp).Scripts.Main(); main != "-- first" {
		t.Errorf("got %q", main)
	}

	var info struct {
		Strings []string `xml:"dict>string"`
	}
	testkit.Must(t, xml.Unmarshal([]byte(archived[contents+"Info.plist"]), &info))
	if !slices.Contains(info.Strings, "Cave <Hop> & Co") || !slices.Contains(info.Strings, "cave") {
		t.Errorf("Info.plist has %q", info.Strings)
	}

	icns := []byte(archived[contents+"Resources/icon.icns"])
	icon, err := png.Decode(bytes.NewReader(icns[16:]))
	testkit.Must(t, err)
	if int(binary.BigEndian.Uint32(icns[4:])) != len(icns) || int(binary.BigEndian.Uint32(icns[12:])) != len(icns)-8 {
		t.Errorf("the icon begins with %q", icns[:16])
	}
	if color.RGBAModel.Convert(icon.At(0, 128)) != red || color.RGBAModel.Convert(icon.At(0, 127)) != (color.RGBA{}) {
		t.Errorf("a wide icon is not in the middle of %v", icon.Bounds())
	}

	if runtime.GOOS != "windows" {
		said, err := exec.Command(output.Program, "two words").Output()
		if err != nil || string(said) != inApp+" two words\n" {
			t.Errorf("the launcher gave %q, %v", said, err)
		}
	}
}

func TestAnExportReplacesItsOwnFilesAndKeepsTheRest(t *testing.T) {
	source := newSource(t, "CREDITS", "")
	out := filepath.Join(source, "build")
	mustExport(t, source, out, programFor("linux"), programFor("darwin"))
	testkit.Write(t, filepath.Join(out, "cave/manual.pdf"), "mine")
	testkit.Write(t, filepath.Join(source, "main.lua"), "-- second")
	testkit.Must(t, os.Remove(filepath.Join(source, "CREDITS")))

	output := mustExport(t, source, out, programFor("linux"))
	wantNames(t, filesOf(t, os.DirFS(output.Folder)), ".windfall-export .windfall-ignore NOTICES.txt START.txt cave manual.pdf")
	wantNames(t, filesOfZip(t, output.Program), "export.json scripts/game.json scripts/main.lua")
	if main := readExported(t, output.Program).Scripts.Main(); main != "-- second" {
		t.Errorf("got %q", main)
	}
	if older := output.OlderArchives(); !slices.Equal(older, []string{output.Folder + "-macos-arm64.zip"}) {
		t.Errorf("the older archives are %v", older)
	}
}

func TestAnExportOverwritesNothingOfTheUsers(t *testing.T) {
	for _, c := range []struct {
		isSecond    bool
		file, named string
	}{
		{false, "cave/main.lua", "cave is not as"},
		{false, "cave", "cave"},
		{false, "cave-linux-arm64.zip", "cave-linux-arm64.zip is not as"},
		{true, "cave/START.txt", "START.txt is not as"},
		{true, "cave/LICENSE", "LICENSE is not as"},
		{true, "cave/.windfall-export", "cave is not as"},
		{true, "cave-linux-arm64.zip", "cave-linux-arm64.zip is not as"},
	} {
		out := t.TempDir()
		if c.isSecond {
			mustExport(t, newSource(t), out, programFor("linux"))
		}
		// The user's file comes while the check is running.
		source := newSource(t, "LICENSE", "the game's")
		output, err := prepare(t, source, out, programFor("linux"))
		testkit.Must(t, err)
		testkit.Write(t, filepath.Join(out, c.file), "mine")
		before := filesOf(t, os.DirFS(out))

		testkit.WantError(t, output.Write(), c.named)
		_, err = prepare(t, source, out, programFor("linux"))
		testkit.WantError(t, err, c.named)
		if !maps.Equal(filesOf(t, os.DirFS(out)), before) {
			t.Errorf("%+v: something was written", c)
		}
	}
}

func TestAnExportThatFailedHalfwayCanBeRunAgain(t *testing.T) {
	dir := t.TempDir()
	version := func(words string) folder {
		return folder{dir: dir, files: bundle.PlainFiles(testkit.Files("a", words, "b", words, "c", words, "d/e", words))}
	}
	testkit.Must(t, version("first").write())
	testkit.Must(t, os.RemoveAll(filepath.Join(dir, "d")))
	testkit.Write(t, filepath.Join(dir, "d"), "in the way")
	testkit.WantError(t, version("second").write(), "cannot write")
	testkit.Must(t, os.Remove(filepath.Join(dir, "d")))
	testkit.Must(t, version("third").checkTargets())
}

func TestAGameNeedsANameAndAWholeIcon(t *testing.T) {
	for want, source := range map[string]string{
		"needs a name":                  testkit.WriteAll(t, t.TempDir(), "main.lua", "-- a game"),
		"has no main.lua":               t.TempDir(),
		"the name of the built-in game": newSource(t, "game.json", `{"name": "windfall"}`),
		"the game's icon":               newSource(t, "assets/icon.png", "no picture"),
	} {
		_, err := prepare(t, source, t.TempDir(), programFor("linux"))
		testkit.WantError(t, err, want)
	}
}

func TestAFileNameSuitsEverySystem(t *testing.T) {
	for name, want := range map[string]string{
		"Cave Hop 2": "Cave Hop 2", "洞窟": "洞窟", "console": "console", "v1.2": "v1.2",
		"Who? Me: *": "Who_ Me_ _", "-rf": "_rf", ".io": "_io", "The end.": "The end_", "CON": "_CON", "nul.txt": "_nul.txt", "Assets": "_Assets",
	} {
		if got := FileName(name); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}
