package pack

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"windfall/host/internal/literal"
	"windfall/host/internal/testkit"
)

const (
	numbersFixture = "host/internal/pack/testdata/numbers-v1/" + NumbersFile
	tunedRules     = `local look = { ink = "#fff", on = true } waves = { { speed = 1 }, { speed = 2 } }`
)

func readWithMods(t *testing.T, mods ...string) Reading {
	rules := testkit.WriteAll(t, t.TempDir(), "main.lua", tunedRules)
	return Sources{Embedded: os.DirFS(rules), Rules: Folder{Dir: rules}, Selection: Selection{Named: mods}}.Read()
}

func TestAModChangesTheNumbersOfTheRulesAndOfOtherMods(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(),
		"tuned.zip", testkit.Zip(t, "tuned/"+NumbersFile, testkit.Read(t, numbersFixture)),
		"later/"+NumbersFile, `{ "files": { "main.lua": { "look.ink": "#abc" } } } // It wins.`,
		"plums/main.lua", "WEIGHT = 1")
	tuned := filepath.Join(dir, "tuned.zip")
	reading := readWithMods(t, tuned, filepath.Join(dir, "plums"), filepath.Join(dir, "later"))
	testkit.Must(t, reading.Err)
	got := fmt.Sprintf("%s | %s", reading.Scripts["main.lua"], reading.Scripts["[plums] main.lua"])
	if want := `local look = { ink = "#abc", on = false } waves = { { speed = 1 }, { speed = -1.50 } } | WEIGHT = 0x20`; got != want {
		t.Errorf("got %s", got)
	}
	if warnings := readWithMods(t, tuned).Warnings; len(warnings) > 0 {
		t.Errorf("without the other mod, it warns of %v", warnings)
	}
}

func TestAWrongNumberInAModIsNamedAndSpoilsNoOther(t *testing.T) {
	mod := testkit.WriteAll(t, filepath.Join(t.TempDir(), "m"), NumbersFile,
		`{ "files": { "gone.lua": { "a": 1 }, "main.lua": { "b": 1, "look.on": 1, "waves[1].speed": "1 } error() x = {", "waves[2].speed": 3 } } }`)
	reading := readWithMods(t, mod)
	testkit.WantError(t, fmt.Errorf("%v", reading.Warnings), "[m] mod.numbers.json: a in gone.lua is not changed: there is no such script",
		"b in main.lua is not changed: no such value", "true or false", "waves[1].speed in main.lua is not changed: a number is")
	if got := string(reading.Scripts["main.lua"]); got != strings.Replace(tunedRules, "2", "3", 1) {
		t.Errorf("got %s", got)
	}
	for content, want := range map[string]string{`{ "version": 2 }`: "only version 1", `{ "files": [] }`: "an object for each script", "{": NumbersFile + ":1"} {
		testkit.Write(t, filepath.Join(mod, NumbersFile), content)
		testkit.WantError(t, readWithMods(t, mod).Err, want)
		testkit.WantError(t, KeepNumbers(mod, literal.Values{}), want)
	}
}

func TestKeptNumbersJoinThoseOfTheMod(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "mods", "mine")
	key := func(path string) literal.Key { return literal.Key{File: "main.lua", Path: path} }
	testkit.Must(t, KeepNumbers(dir, literal.Values{key("look.ink"): "#000", key("waves[2].speed"): "-1.50", {File: "[plums] main.lua", Path: "WEIGHT"}: "0x20"}))
	testkit.Must(t, KeepNumbers(dir, literal.Values{key("look.ink"): "#102030", key("look.on"): "false"}))
	if got, _ := os.ReadFile(filepath.Join(dir, NumbersFile)); string(got) != testkit.Read(t, numbersFixture) {
		t.Errorf("got %s", got)
	}
}

func TestRewritingKeepsALinkAModeAndAnotherProgramsSave(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege there")
	}
	dir := testkit.WriteAll(t, t.TempDir(), "real.lua", "first")
	target, link := filepath.Join(dir, "real.lua"), filepath.Join(dir, "link.lua")
	testkit.Must(t, os.Symlink("real.lua", link))
	testkit.Must(t, os.Chmod(target, 0o750))
	appendMine := func(content []byte) ([]byte, error) {
		if string(content) == "first" {
			testkit.Write(t, target, "theirs")
		}
		return append(content, " and mine"...), nil
	}
	testkit.Must(t, Rewrite(link, appendMine))
	content, _ := os.ReadFile(target)
	entries, _ := os.ReadDir(dir)
	info, _ := os.Stat(target)
	if string(content) != "theirs and mine" || len(entries) != 2 || entries[0].Type() != os.ModeSymlink || info.Mode() != 0o750 {
		t.Errorf("the file has %q and the mode %v, and the folder %v", content, info.Mode(), entries)
	}

	testkit.Must(t, os.Chmod(target, 0o444))
	testkit.WantError(t, Rewrite(link, appendMine), "permission denied")
}
