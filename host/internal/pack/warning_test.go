package pack

import (
	"fmt"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
)

func TestOddFilesAreUsedWithAWarning(t *testing.T) {
	for _, c := range []struct{ file, content, want string }{
		{"mod.json", "{\n\"need\": []}", `[m] mod.json:2: the unknown field "need" is ignored; did you mean "needs"?`},
		{"mod.json", "{\r\n\r\n\"author\": \"Ren\xE9\"}", "[m] mod.json:3: this line is not valid UTF-8"},
		{"main.lua", "-- é\r-- caf\xE9\r-- \xFF", "[m] main.lua:2: this line is not valid UTF-8"},
		{"main.lua", "\xFF\xFE-\x00-\x00\xE9\x00", ""},
		{"mod.json", `{"description": "Plums"}`, ""},
	} {
		reading := sourcesIn(testkit.WriteAll(t, t.TempDir(), "m/"+c.file, c.content), "m").Read()
		testkit.Must(t, reading.Err)
		var got string
		for _, warning := range reading.Warnings {
			got += warning.String()
		}
		if len(reading.Warnings) > 1 || !strings.HasPrefix(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%q gave %q, want %q", c.content, got, c.want)
		}
	}
}

func TestNoNumberOfUnknownFieldsRefusesAMod(t *testing.T) {
	fields := `"version": "2"`
	for i := range 3 * maxWarnings {
		fields += fmt.Sprintf(`, "extra%d": 0`, i)
	}
	reading := sourcesIn(withManifests(t, "m", fields), "m").Read()
	testkit.Must(t, reading.Err)
	if len(reading.Warnings) != maxWarnings+1 || reading.Mods[0].Version != "2" {
		t.Fatalf("got %d warnings and the version %q", len(reading.Warnings), reading.Mods[0].Version)
	}
	if last := reading.Warnings[maxWarnings].String(); !strings.Contains(last, "more than 100 warnings") {
		t.Errorf("the last warning is %q", last)
	}
}

func TestADescriptionStandsInForAbout(t *testing.T) {
	for fields, want := range map[string]string{`"description": "Plums"`: "Plums", `"description": "Long", "about": "Short"`: "Short"} {
		if got := sourcesIn(withManifests(t, "m", fields), "m").Read().Mods[0].About; got != want {
			t.Errorf("%s gave %q", fields, got)
		}
	}
}

func TestAnAssetInAnotherFormatIsNamed(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(),
		"m/assets/photo.png", "GIF89a", "m/assets/Hero@2x.BMP", "", "m/assets/twice.png.png", pngOf(t, 1, 1), "m/assets/blank.png", "",
		"m/assets/song.wav", "fLaC\x00\x00\x00\x22", "m/assets/sfx/jump.flac", "",
		"m/assets/cat.run.gif", "", "m/assets/bat.gif", "", "m/assets/bat.m4a", "", "m/assets/bat.txt", "", "m/assets/owl.png.webp", "",
		"m/assets/bare", "", "m/assets/sky@1x.png", "", "m/assets/long.wav", "RF64\xFF\xFF\xFF\xFFWAVE")
	assets := sourcesIn(dir, "m").Read().Assets
	for name, want := range map[string]string{
		"photo":    "photo.png is not a PNG or JPEG file, but GIF with the wrong extension",
		"hero":     "there is [m] assets/Hero@2x.BMP, but only .png, .jpg and .jpeg files are read",
		"twice":    "twice.png.png has its extension twice",
		"blank":    "blank.png is empty",
		"cat.run":  "cat.run.gif, but only",
		"cat.walk": "no such .png",
		"bat":      "bat.gif, but only",
		"bat.gif":  "bat.gif, but only",
		"owl":      "owl.png.webp, but only",
		"bare":     "assets/bare, but only",
		"sky":      "sky@1x.png, but only @2x",
	} {
		_, _, err := assets.Sprite(name)
		testkit.WantError(t, err, want)
	}
	for name, want := range map[string]string{
		"song":     "is not a WAV file, but FLAC",
		"sfx/jump": "jump.flac, but only .wav",
		"bat":      "bat.m4a, but only .wav, .ogg and .mp3 files are read",
		"hero":     "no such .wav",
		"long":     "in a rare format",
	} {
		_, err := assets.Sound(name)
		testkit.WantError(t, err, want)
	}
}

func TestAManifestMayHaveCommentsAndLastCommas(t *testing.T) {
	const content = `// "site" is below.
		{ "name": "a", /* Was "b". */ "version": "1.2",
		  "site": ["https://example.org",], }`
	const warning = `:3: the unknown field "site"`
	mod, warnings, err := parseManifest([]byte(content), "m")
	if err != nil || mod.Name != "a" || len(warnings) != 1 || !strings.Contains(warnings[0].String(), warning) {
		t.Errorf("the mod is %+v, with %v and %v", mod, warnings, err)
	}
	game, warnings, err := parseGame([]byte(content))
	if err != nil || game.Version != "1.2" || len(warnings) != 1 || !strings.Contains(warnings[0].String(), warning) {
		t.Errorf("the game is %+v, with %v and %v", game, warnings, err)
	}
}
