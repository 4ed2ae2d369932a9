package profile

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
)

// settingsWithLine has the given line as its fourth, between values that are not the defaults.
func settingsWithLine(line string) string {
	return "{\n  \"version\": 1,\n  \"effects_volume\": 35,\n  " + line + "\n  \"dead_zone\": 5\n}\n"
}

func TestOneWrongSettingIsNamedByItsLineAndTheRestIsKept(t *testing.T) {
	want := defaultSettings()
	want.EffectsVolume = 35
	want.DeadZone = 5
	for line, message := range map[string]string{
		`"music_volume": "loud",`:          `"loud" is ignored in music_volume: it must be a number`,
		`"music_volume": [50],`:            `[50] is ignored in music_volume: it must be a number`,
		`"music_volume": 50%,`:             `"50%" is ignored in music_volume: it must be a number`,
		`"music_volume": 12,5,`:            `"12,5" is ignored in music_volume: it must be a number`,
		`"music_volume": ,`:                `"" is ignored in music_volume: it must be a number`,
		`"fullscreen": 1,`:                 `1 is ignored in fullscreen: it must be true or false`,
		`"fullscreen": True,`:              `"True" is ignored in fullscreen: it must be true or false`,
		`"when_away": "dance",`:            `"dance" is ignored in when_away: it must be "pause", "loop", "bot" or "play"`,
		`"when_away": 3,`:                  `3 is ignored in when_away: it must be text`,
		`"game_sped": 70,`:                 `70 is ignored in game_sped: did you mean "game_speed"?`,
		`"bindings": {"rihgt": ["L"]},`:    `["L"] is ignored in bindings.rihgt: did you mean "right"?`,
		`"bindings": [],`:                  `[] is ignored in bindings: it must be an object`,
		`"bindings": {"left": "Q"},`:       `"Q" is ignored in bindings.left: it must be a list`,
		`"bindings": {"left": [7]},`:       `7 is ignored in bindings.left: it must be text`,
		`"bindings": {"left": ["Spcae"]},`: `"Spcae" is ignored in bindings.left: no key has that name; did you mean "Space"?`,
	} {
		content := settingsWithLine(line)
		dir := testkit.WriteAll(t, t.TempDir(), "settings.json", strings.ReplaceAll(content, "\n", "\r\n"))
		p := open(t, dir)
		p.wantTold(t, "settings.json:4: "+message)
		if !reflect.DeepEqual(p.Settings(), want) {
			t.Errorf("%s gives %+v", line, p.Settings())
		}
	}
}

func TestAWrongKeySparesTheOthersOfItsControl(t *testing.T) {
	content := settingsWithLine(`"bindings": {"left": ["Q", "Nope", "Pad LB"], "up": ["I"]},`)
	got := open(t, testkit.WriteAll(t, t.TempDir(), "settings.json", content)).Settings().Bindings
	if !slices.Equal(got[input.Left], []input.Key{'Q', input.PadLB}) || !slices.Equal(got[input.Up], []input.Key{'I'}) {
		t.Errorf("got %v", got)
	}
}

func TestANoteAndAnotherLetterCaseAreNoMisspellings(t *testing.T) {
	content := settingsWithLine(`"note": "mine", "Music_Volume": 5, "bindings": {"jump": ["Z"]},`)
	open(t, testkit.WriteAll(t, t.TempDir(), "settings.json", content)).wantTold(t)
}

func TestCommentsAndALastCommaArePassedOver(t *testing.T) {
	content := "// Mine.\n{\"version\": 1, /* quiet */ \"music_volume\": 5,\n}"
	p := open(t, testkit.WriteAll(t, t.TempDir(), "settings.json", content))
	p.wantTold(t)
	if got := p.Settings().MusicVolume; got != 5 {
		t.Errorf("got %d", got)
	}
}

func TestAFileWithAWrongValueStaysUntilASaveAndIsThenCopied(t *testing.T) {
	content := settingsWithLine(`"game_speed": "fast",`)
	dir := testkit.WriteAll(t, t.TempDir(), "settings.json", content)
	path := filepath.Join(dir, "settings.json")
	open(t, dir).Close()
	if string(read(t, path)) != content {
		t.Error("opening changed the file")
	}

	// A save that fails must not leave a copy, or each try would add one.
	testkit.Must(t, os.Chmod(path, 0o444))
	p := open(t, dir)
	p.changeBoth()
	testkit.Must(t, os.Chmod(path, 0o644))
	p.Close()
	p.wantTold(t, "settings.json:4:", "cannot be saved", "The old one is settings.json.damaged-1")
	if string(read(t, path+".damaged-1")) != content {
		t.Error("the copy differs")
	}
	p = open(t, dir)
	p.wantTold(t)
	if got := p.Settings(); got.MusicVolume != 30 || got.EffectsVolume != 35 {
		t.Errorf("got %+v", got)
	}
}

func TestOtherDamageIsNamedByItsLine(t *testing.T) {
	p := open(t, testkit.WriteAll(t, t.TempDir(), "settings.json", settingsWithLine(`"music_volume": 5`)))
	p.wantTold(t, "settings.json is damaged (line 5: ")
}

func TestAWrongValueSparesTheOtherScoresAndMods(t *testing.T) {
	scores := strings.Replace(string(read(t, "testdata", "v1", "scores.json")), `"at": "`, `"at": "last `, 1)
	scores = strings.Replace(scores, `"scores": [`, `"scores": ["oops",`, 1)
	mods := `{"version": 1, "on": {"game": [4, "plums"]}}`
	dir := testkit.WriteAll(t, t.TempDir(), "scores.json", scores, "mods.json", mods)
	p := open(t, dir)
	if got := p.Scores(); len(got) != 2 {
		t.Errorf("got %+v", got)
	}
	if got := p.Mods(UsualOrigin); !slices.Equal(got, []string{filepath.Join(ModsDir(dir), "plums")}) {
		t.Errorf("got %q", got)
	}
	p.wantTold(t, `scores.json:3: "oops" is ignored in scores: it must be an object`, "in scores.at: it must be a time", "mods.json:1: 4 is ignored in on.game")
}

func TestPastTenWrongValuesTheRestAreCounted(t *testing.T) {
	content := settingsWithLine(`"bindings": {"left": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]},`)
	told := Open(testkit.WriteAll(t, t.TempDir(), "settings.json", content)).TakeProblems()
	if len(told) != 11 || told[10].Message != "settings.json has 2 more wrong values" {
		t.Errorf("told %q", told)
	}
}
