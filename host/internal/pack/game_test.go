package pack

import (
	"image/color"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"windfall/host/internal/testkit"
)

func readWithGameFile(t *testing.T, content string) Reading {
	dir := testkit.WriteAll(t, t.TempDir(), "main.lua", "", "Game.JSON", content)
	return Sources{Embedded: fstest.MapFS{}, Rules: Folder{Dir: dir}}.Read()
}

func TestGameFilesAreReadAsPeopleSaveThem(t *testing.T) {
	for content, want := range map[string]Game{
		`{"name": "cave", "title": "Cave Hop", "version": "1.2"}`:                  {Name: "cave", Title: "Cave Hop", Version: "1.2"},
		"\uFEFF{\r\n\"Name\": \"洞窟 ホップ\"\r\n}":                                     {Name: "洞窟 ホップ", Title: "洞窟 ホップ"},
		"\xff\xfe{\x00\"\x00n\x00a\x00m\x00e\x00\"\x00:\x00\"\x00a\x00\"\x00}\x00": {Name: "a", Title: "a"},
		"{\"name\": \"cave\u0301\", \"icon\": 1}":                                  {Name: "cavé", Title: "cavé"},
		`{"name": "a", "Colors": {"Accent": "RED", "panel": "#0123",}}`: {
			Name: "a", Title: "a", Colors: Colors{Accent: color.NRGBA{R: 255, A: 255}, Panel: color.NRGBA{G: 0x11, B: 0x22, A: 255}},
		},
	} {
		if got := readWithGameFile(t, content); got.Err != nil || got.Game != want {
			t.Errorf("%q: got %+v, %v", content, got.Game, got.Err)
		}
	}
}

func TestAMistakeInAGameFileNamesItsLine(t *testing.T) {
	for content, want := range map[string]string{
		"{\n\"name\": \"a\"\n]":     "game.json:3: ",
		"[]":                        "game.json must hold an object",
		"{\n\"name\": 7}":           "game.json:2: name must be a string",
		"{\n\"name\": \"a/b\"}":     "game.json:2: a name is 1 to 64",
		"{\n\"name\": \"..\"}":      "game.json:2: a name is 1 to 64",
		"{\n\"name\": \"\"}":        "game.json:2: a name is 1 to 64",
		"{\n\"name\": \"caf\xe9\"}": "game.json:2: the name is not valid UTF-8",
		`{"name": "` + strings.Repeat("a", 65) + `"}`: "game.json:1: a name is 1 to 64",
		`{"name": "a", "title": "\u001b[2J"}`:         "game.json:1: a title is",
		`{"name": "a", "colors": "red"}`:              "game.json:1: colors must be like",
		`{"name": "a", "colors": {"text": "redd"}}`:   `game.json:1: the colour of text must be "#rrggbb" or a CSS name, but it is "redd"`,
		`{"name": "a", "colors": {"acent": "red"}}`:   `game.json:1: colors has only text, accent and panel, and no "acent"; did you mean "accent"?`,
		`{"name": "a", "version": "new"}`:             "game.json:1: version must be like",
	} {
		testkit.WantError(t, readWithGameFile(t, content).Err, want)
	}
	misspelt := readWithGameFile(t, "{\n\"nmae\": \"cave\"}")
	testkit.WantError(t, misspelt.Err, "the game needs a name")
	if len(misspelt.Warnings) != 1 || misspelt.Warnings[0].String() != `game.json:2: the unknown field "nmae" is ignored; did you mean "name"?` {
		t.Errorf("the warnings are %v", misspelt.Warnings)
	}
}

func TestAGameFileOutsideScriptsIsWarnedOf(t *testing.T) {
	rules, err := FindRules(Places{Chosen: testkit.WriteAll(t, t.TempDir(), "scripts/main.lua", "", "game.json", "{}")})
	testkit.Must(t, err)
	warnings := Sources{Embedded: fstest.MapFS{}, Rules: rules}.Read().Warnings
	if len(warnings) != 1 || !strings.Contains(warnings[0].Message, "move it into scripts/") {
		t.Errorf("the warnings are %v", warnings)
	}
}

func TestAnUnzippedGameHasItsAssetsInAnyLetterCase(t *testing.T) {
	picture := testkit.PNG(t, 2, 2, color.Black)
	for _, main := range []string{"main.lua", "Scripts/main.lua"} {
		dir := testkit.WriteAll(t, t.TempDir(), main, "", "Assets/hero.png", picture)
		rules, err := FindRules(Places{Chosen: dir})
		testkit.Must(t, err)
		assets := Sources{Embedded: fstest.MapFS{}, Rules: rules}.Read().Assets
		if _, _, err := assets.Sprite("hero"); err != nil {
			t.Errorf("with %s: %v", main, err)
		}
	}
}

func TestAZippedGameIsReadInEveryLayout(t *testing.T) {
	picture := testkit.PNG(t, 2, 2, color.Black)
	zip := filepath.Join(t.TempDir(), "Game.ZIP")
	var r reader
	for _, c := range []struct{ rules, assets, other string }{
		{"", "assets/", "README.txt"},
		{"./", "./assets/", "./"},
		{"cave/", "cave/Assets/", "__MACOSX/cave/._main.lua"},
		{"scripts/", "assets/", "windfall.exe"},
		{"cave 1.0/Scripts/", "cave 1.0/assets/", "cave 1.0/examples/other/main.lua"},
	} {
		testkit.Write(t, zip, testkit.Zip(t, c.other, "", c.rules+"main.lua", "-- "+c.rules, c.rules+"game.json", `{"name": "cave"}`, c.assets+"hero.png", picture))
		// One reader gets them all, as when a new version is saved over the zip during play.
		if r.Rules.Dir == "" {
			rules, err := FindRules(Places{Chosen: zip})
			testkit.Must(t, err)
			r.Sources = Sources{Embedded: fstest.MapFS{}, Rules: rules}
		}
		got := r.read(observeNothing)
		_, _, spriteErr := got.Assets.Sprite("hero")
		if got.Err != nil || got.Assets.Err != nil || spriteErr != nil || got.Game.Name != "cave" || len(got.Scripts) != 1 || got.Scripts.Main() != "-- "+c.rules {
			t.Errorf("%+v: got %q of %+v, with the errors %v, %v and %v", c, got.Scripts, got.Game, got.Err, got.Assets.Err, spriteErr)
		}
	}
}
