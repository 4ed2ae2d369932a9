// Package data follows data files and maps from the disk, through the scripts, to a replay.
package data

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
	"windfall/host/tests/internal/gametest"
)

func sourcesIn(dir string, mods ...string) pack.Sources {
	sources := gametest.Sources(mods...)
	sources.Rules = pack.Folder{Dir: dir}
	return sources
}

func programIn(t testing.TB, dir string, mods ...string) *script.Program {
	t.Helper()
	reading := sourcesIn(dir, mods...).Read()
	testkit.Must(t, reading.Err)
	return vm.Compile(reading.Scripts)
}

// writeGame writes a main.lua that has every callback, and other files.
func writeGame(t testing.TB, main string, pathsAndContents ...string) string {
	return testkit.WriteAll(t, t.TempDir(), append(pathsAndContents, "main.lua", testkit.MainLua(main))...)
}

// printed starts a run, and returns what it printed, or its fault.
func printed(t testing.TB, dir string, mods ...string) string {
	t.Helper()
	var out rules.Output
	if _, _, err := rules.Start(programIn(t, dir, mods...), rules.Setup{Mode: rules.DefaultMode}, &out); err != nil {
		return err.Error()
	}
	return strings.ReplaceAll(strings.Join(out.Lines, "\n"), "\t", " ")
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func wantPart(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got\n%s\nwant it to have\n%s", got, want)
	}
}

// recordedGame is a run that is written to a file.
type recordedGame struct {
	*gametest.Game
	path     string
	recorder *replay.Recorder
}

func startRecorded(t *testing.T, dir string) recordedGame {
	g := gametest.Start(t, programIn(t, dir).Files(), 1, gametest.Options{KeepHistory: true})
	path := filepath.Join(t.TempDir(), "a.replay")
	recorder, err := g.Run().History().RecordIn(path)
	testkit.Must(t, err)
	return recordedGame{g, path, recorder}
}

// verify ends the recording, and plays the file with nothing else at hand.
func (g recordedGame) verify(t *testing.T) {
	t.Helper()
	g.UpdateHistory()
	testkit.Must(t, g.recorder.Close())
	history, err := replay.Load(g.path, "a.replay")
	testkit.Must(t, err)
	run, err := timeline.Verify(history, func(int) error { return nil })
	testkit.Must(t, err)
	if run.Divergence() != nil || run.Progress() != g.Progress() {
		t.Fatalf("the replay diverged: %v", run.Divergence())
	}
}

func TestASavedFileReloadsRewindsAndReplays(t *testing.T) {
	dir := writeGame(t, `local read = game.read_json
		function init() state.x = 0 end
		function update() state.x = state.x + read("levels/" .. 1 .. ".json").speed end`, "levels/1.json", `{"speed": 1}`)
	g := startRecorded(t, dir)
	g.Step(40)

	testkit.Write(t, filepath.Join(dir, "levels/1.json"), "{\n\"speed\": 10,,\n}")
	testkit.WantError(t, g.Reload(programIn(t, dir)), "levels/1.json:2: this is not valid JSON", `2 | "speed": 10,,`, "called from main.lua:3")
	g.Step(10)
	testkit.Write(t, filepath.Join(dir, "levels/1.json"), `{"speed": 10}`)
	g.Step(10)
	testkit.Must(t, g.Reload(programIn(t, dir)))
	g.Step(10)
	g.Want(gametest.Numbers{"x": 160})
	if paths := g.Run().History().Edits[0].Paths(); !slices.Equal(paths, []string{"levels/1.json"}) || g.Run().ScoringNotes()&replay.Edited == 0 {
		t.Errorf("the edit is of %v, or does not count", paths)
	}

	g.verify(t)
	g.Playhead().Seek(35)
	g.Playhead().PlayOn()
	g.SetPaused(false)
	g.Step(2)
	g.Want(gametest.Numbers{"x": 37})
}

func TestEachCallGivesFreshTablesAtTheSameCost(t *testing.T) {
	dir := writeGame(t, `function init()
		game.read_json("a.json").list[1] = "changed"
		game.read_csv("a.csv")[1].n = "changed"
		print(game.read_json("a.json").list[1], game.read_csv("a.csv")[1].n, game.read_csv("a.csv", { text = true })[1].n .. "!")
	end`, "a.json", `{"list": [1]}`, "a.csv", "\uFEFFn\r\n2.0\r\n")
	wantText(t, printed(t, dir), "1 2 2.0!")
	wantPart(t, printed(t, writeGame(t, `while true do game.read_text("a.txt") end`, "a.txt", strings.Repeat("a", 1<<20))), "million instructions")
}

func TestAModReadsItsOwnFilesFirst(t *testing.T) {
	dir := writeGame(t, `function of_rules(name) return game.read_text(name) end
		function init() print(through_mod("a.txt"), pcall(of_rules, "own.txt")) end`, "a.txt", "rules", "b.txt", "rules", "maps/B.csv", "")
	files := []string{"m/main.lua", `function through_mod(name) return game.read_text(name) end
		print(game.read_text("A.txt"), game.read_text("b.txt"), game.read_text("own.txt"), of_rules("a.txt"), unpack(game.files("Maps")))`,
		"m/a.txt", "mod", "m/assets/own.txt", "own", "m/maps/a.csv", "", "m/maps/b.csv", "", "m/maps/deep/c.csv", ""}
	zipped := filepath.Join(t.TempDir(), "m.zip")
	testkit.Write(t, zipped, testkit.Zip(t, files...))
	for _, mod := range []string{filepath.Join(testkit.WriteAll(t, t.TempDir(), files...), "m"), zipped} {
		wantPart(t, printed(t, dir, mod), "mod rules own rules a.csv b.csv\nmod false main.lua:1: game.read_text: there is no file \"own.txt\"")
	}
}

func TestAModThatReadsNoDataLaysItsFilesOverTheGames(t *testing.T) {
	dir := writeGame(t, `function init()
		for _, name in ipairs(game.files("levels")) do print(name, game.read_text("levels/" .. name)) end
	end`, "levels/1.txt", "cave", "levels/2.txt", "hill")
	files := []string{"pack/mod.json", `{ "name": "pack" }`, "pack/levels/2.txt", "sea", "pack/levels/3.txt", "sky"}
	zipped := filepath.Join(t.TempDir(), "pack.zip")
	testkit.Write(t, zipped, testkit.Zip(t, files...))
	for _, mod := range []string{filepath.Join(testkit.WriteAll(t, t.TempDir(), files...), "pack"), zipped} {
		wantPart(t, printed(t, dir, mod), "1.txt cave\n2.txt sea\n3.txt sky")
		if programIn(t, dir, mod).CodeFingerprint() == programIn(t, dir).CodeFingerprint() {
			t.Error("other levels must have another score table")
		}
	}
}

func TestAMistakeWithADataFileNamesIt(t *testing.T) {
	for source, want := range map[string]string{
		`game.read_json("levle.json")`:                 `main.lua:1: game.read_json: there is no file "levle.json"; did you mean "level.json"?`,
		`game.read_json("level")`:                      `did you mean "level.json"?`,
		`game.read_json("lev" .. "le.json")`:           `there is no file "levle.json"`,
		`game.read_text("a/../../level.json")`:         `the path "a/../../level.json" leads out of the folder`,
		`game.read_text("C:\\level.json")`:             "leads out of the folder",
		`game.files("/")`:                              "leads out of the folder",
		`game.read_text({})`:                           "game.read_text: the path must be a string of at most 1000 bytes, but it is a table",
		`game.read_csv("a.csv")`:                       "a.csv:3: \"3\" is in column 2, which has no name",
		`game.read_csv("a.csv", { separator = ";;" })`: `game.read_csv: separator must be one character`,
		`game.read_csv("a.csv", { separator = '"' })`:  `separator must be one character`,
		`game.read_csv("a.csv", { header = 0 })`:       "header must be true or false, but it is 0",
		`game.read_csv("a.csv", { text = "a" })`:       "text must be true, or a list of names",
		`game.read_csv("a.csv", { decimal = 1 })`:      `decimal must be "." or ","`,
	} {
		wantPart(t, printed(t, writeGame(t, source, "level.json", "1", "a.csv", "a\n1\n2,3")), want)
	}
}

func TestCheckFindsFilesThatARunDoesNotReach(t *testing.T) {
	dir := writeGame(t, `function late(n)
		game.read_text("gone.txt")
		pcall(game.read_text, "optional.txt")
		game.read_json("levels/" .. n .. ".json")
		game.read_csv("a.csv", { seperator = ";" })
	end`, "levels/2.json", "[\n1,]", "a.csv", "a")
	findings := gametest.Findings(t, sourcesIn(dir), 5)
	all := strings.Join(findings, "\n")
	wantPart(t, all, `main.lua:2: game.read_text: there is no file "gone.txt"`)
	wantPart(t, all, "levels/2.json:2: JSON allows no comma before a closing ]")
	wantPart(t, all, `did you mean "separator"?`)
	if len(findings) != 3 {
		t.Errorf("got %s", all)
	}
}

func TestNothingIsAttachedToWhatWasReleased(t *testing.T) {
	mods, err := filepath.Glob(filepath.Join(testkit.Repository(), "host/testdata/mods/*"))
	testkit.Must(t, err)
	all := []pack.Sources{gametest.Sources(), sourcesIn(filepath.Join(testkit.Repository(), "host/testdata/released/scripts"))}
	for _, mod := range slices.DeleteFunc(mods, func(path string) bool { return !pack.LooksLikeMod(path) }) {
		all = append(all, gametest.Sources(mod))
	}
	for _, sources := range all {
		for path := range sources.Read().Scripts {
			if script.IsAttached(path) {
				t.Errorf("%v with %v has %s", sources.Rules, sources.Named, path)
			}
		}
	}
}

func TestCheckTellsOnceOfAFileThatStopsTheLoading(t *testing.T) {
	for _, main := range []string{`game.read_json("gone.json")`, `game.read_json("a.json")`} {
		if findings := gametest.Findings(t, sourcesIn(writeGame(t, main, "a.json", "[")), 1); len(findings) != 1 {
			t.Errorf("got %q", findings)
		}
	}
}
