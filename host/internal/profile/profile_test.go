package profile

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
)

// opened is a profile with what it has told the player.
type opened struct {
	*Profile
	told []string
}

// open returns a profile that has finished writing by the time that the test's folders are removed.
func open(t *testing.T, dir string) *opened {
	p := Open(dir)
	t.Cleanup(p.Close)
	return &opened{Profile: p}
}

// wantTold takes a part of each message, in order.
func (o *opened) wantTold(t *testing.T, parts ...string) {
	t.Helper()
	for _, problem := range o.TakeProblems() {
		o.told = append(o.told, problem.Message)
	}
	if !slices.EqualFunc(o.told, parts, strings.Contains) {
		t.Errorf("told %q, want %q", o.told, parts)
	}
}

// recordNow waits until the score's save has been tried.
func (o *opened) recordNow(score Score) {
	o.Record(score)
	o.Flush()
}

// changeBoth changes the settings and the scores, and waits until their saves have been tried.
func (o *opened) changeBoth() {
	o.ChangeSettings(func(s *Settings) { s.MusicVolume = 30 })
	o.recordNow(scoreOf("harvest", 7))
}

func (o *opened) wantBothChanged(t *testing.T) {
	t.Helper()
	if o.Settings().MusicVolume != 30 || !slices.ContainsFunc(o.Scores(), scoreOf("harvest", 7).Is) {
		t.Errorf("got %+v and %+v", o.Settings(), o.Scores())
	}
}

func scoreOf(mode string, points int) Score {
	return Score{Table: Table{Rules: "abc", Mode: mode}, Points: float64(points), At: time.Unix(1e9, 0).UTC()}
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	testkit.Must(t, err)
	return content
}

func TestVersionOneOpensWholeHoweverItWasSaved(t *testing.T) {
	wantSettings := Settings{
		Version: 1, MusicVolume: 50, EffectsVolume: 100, Speed: 95, Fullscreen: true, ReducedMotion: true,
		WhenAway: AwayPause, DeadZone: 25, Choices: input.Choices{Bindings: input.DefaultBindings()},
	}
	wantSettings.Bind(input.Scheme{}, input.Slot{Control: input.Primary}, 'J')
	at := func(second, millisecond int) time.Time {
		return time.Date(2026, 12, 25, 9, 2, second, millisecond*1e6, time.UTC)
	}
	wantScores := Scores{
		{Table{"a6c9c378ab525058", "daily", true, "", ""}, 10, "Wave 1  ·  1 caught  ·  best streak 1", 20261225, 360, at(25, 698), nil, true},
		{Table{"a6c9c378ab525058", "harvest", false, "", ""}, 0, "Wave 1  ·  0 caught  ·  best streak 0", 698487400, 360, at(9, 647), nil, true},
	}
	for name, resave := range map[string]func([]byte) []byte{
		"as written": slices.Clone[[]byte],
		"BOM, CRLF": func(b []byte) []byte {
			return append([]byte("\uFEFF"), bytes.ReplaceAll(b, []byte("\n"), []byte("\r\n"))...)
		},
		"UTF-16": func(b []byte) []byte {
			b, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(b)
			return b
		},
	} {
		dir := filepath.Join(t.TempDir(), "my files")
		for _, file := range []string{"settings.json", "scores.json"} {
			testkit.Write(t, filepath.Join(dir, file), string(resave(read(t, "testdata", "v1", file))))
		}
		p := open(t, dir)
		p.wantTold(t)
		if !reflect.DeepEqual(p.Settings(), wantSettings) || !reflect.DeepEqual(p.Scores(), wantScores) {
			t.Errorf("%s: got %+v and %+v", name, p.Settings(), p.Scores())
		}
	}
}

func TestValuesEditedByHandComeBackIntoRange(t *testing.T) {
	dir := t.TempDir()
	testkit.Write(t, filepath.Join(dir, "settings.json"),
		`{"Version": 1, "music_volume": 1e3, "game_speed": 0, "dead_zone": 12.4, "bindings": {"LEFT": ["q"], "right": []}}`)
	want := defaultSettings()
	want.MusicVolume = 100
	want.Speed = MinSpeed
	want.DeadZone = 12
	want.Bindings[input.Left] = []input.Key{'Q'}
	if got := open(t, dir).Settings(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestWhenAwayTakesAnyLetterCase(t *testing.T) {
	for field, want := range map[string]WhenAway{
		`"when_away": "loop"`:  AwayLoop,
		`"when_away": "Bot"`:   AwayBot,
		`"WHEN_AWAY": "PLAY"`:  AwayPlay,
		`"when_away": "pause"`: AwayPause,
		`"when_away": null`:    AwayPause,
		`"fullscreen": true`:   AwayPause,
	} {
		dir := testkit.WriteAll(t, t.TempDir(), "settings.json", `{"version": 1, `+field+`}`)
		p := open(t, dir)
		p.changeBoth()
		p.wantTold(t)
		if got := p.Settings().WhenAway; got != want {
			t.Errorf("%s gives %q, want %q", field, got, want)
		}
		if saved := string(read(t, dir, "settings.json")); !strings.Contains(saved, `"when_away": "`+string(want)+`"`) {
			t.Errorf("%s is saved as %s", field, saved)
		}
	}
}

func TestADamagedFileIsSetAsideAndNeverOverwritten(t *testing.T) {
	dir := t.TempDir()
	whole := string(read(t, "testdata", "v1", "scores.json"))
	damaged := []string{"", "\x00\x00\x00", whole[:len(whole)/2], "null", "[]", `{"scores": []}`}
	for _, content := range damaged {
		testkit.Write(t, filepath.Join(dir, "scores.json"), content)
		p := open(t, dir)
		p.wantTold(t, "It was set aside as scores.json.damaged-")
		p.changeBoth()
		p.wantTold(t, "It was set aside as scores.json.damaged-")
		open(t, dir).wantBothChanged(t)
	}
	for i, content := range damaged {
		if got := read(t, dir, "scores.json.damaged-"+string(rune('1'+i))); string(got) != content {
			t.Errorf("%q was kept as %q", content, got)
		}
	}
}

func TestDamageWhileTheGameRunsLosesNothingThatItKnew(t *testing.T) {
	dir := t.TempDir()
	p := open(t, dir)
	p.changeBoth()
	testkit.Write(t, filepath.Join(dir, "scores.json"), "oops")
	p.recordNow(scoreOf("harvest", 8))
	p.wantTold(t, "set aside")
	if scores := open(t, dir).Scores(); len(scores) != 2 {
		t.Errorf("got %+v", scores)
	}
}

func TestANewerFileIsLeftUntouched(t *testing.T) {
	const newer = `{"version": 99, "scores": "of another shape", "music_volume": {}}`
	dir := t.TempDir()
	for _, file := range []string{"settings.json", "scores.json"} {
		testkit.Write(t, filepath.Join(dir, file), newer)
	}
	p := open(t, dir)
	p.changeBoth()
	p.wantBothChanged(t)
	p.Close()
	p.wantTold(t, "settings.json is from a newer Windfall", "scores.json is from a newer Windfall")
	if string(read(t, dir, "settings.json")) != newer || string(read(t, dir, "scores.json")) != newer {
		t.Error("a file was changed")
	}
}

func TestWhatCannotBeSavedIsKeptUntilItCan(t *testing.T) {
	dir := t.TempDir()
	open(t, dir).recordNow(scoreOf("endless", 1))
	scores := filepath.Join(dir, "scores.json")
	before := read(t, scores)
	testkit.Must(t, os.Chmod(scores, 0o444))
	p := open(t, dir)
	p.changeBoth()
	p.recordNow(scoreOf("harvest", 8))
	p.wantTold(t, "scores.json cannot be saved (it is read-only)")
	p.wantBothChanged(t)
	if !bytes.Equal(read(t, scores), before) {
		t.Error("the file was changed")
	}

	testkit.Must(t, os.Chmod(scores, 0o644))
	p.Close()
	if got := open(t, dir).Scores(); len(got) != 3 {
		t.Errorf("got %+v", got)
	}
}

func TestCopiesOfTheGameLoseNothingOfEachOthers(t *testing.T) {
	dir := t.TempDir()
	one := open(t, dir)
	other := open(t, dir)
	var both sync.WaitGroup
	for i, p := range []*opened{one, other} {
		both.Go(func() {
			for n := range TableSize / 2 {
				p.Record(scoreOf("harvest", 100*i+n))
			}
		})
	}
	both.Wait()
	one.ChangeSettings(func(s *Settings) { s.Speed = 60 })
	other.ChangeSettings(func(s *Settings) { s.Fullscreen = true })
	one.Close()
	other.Close()
	if p := open(t, dir); len(p.Scores()) != TableSize || len(one.Scores()) != TableSize || p.Settings().Speed != 60 || !p.Settings().Fullscreen {
		t.Errorf("got %+v and %+v", p.Settings(), p.Scores())
	}
}

func TestATableKeepsItsBestAndCrowdsOutNoOther(t *testing.T) {
	p := open(t, "")
	p.Record(scoreOf("endless", 1))
	for points := range 3 * TableSize {
		p.Record(scoreOf("harvest", points*7%30))
	}
	table := p.Scores().In(scoreOf("harvest", 0).Table)
	if len(p.Scores()) != TableSize+1 || table[0].Points != 29 || table[TableSize-1].Points != 20 {
		t.Errorf("got %+v", p.Scores())
	}
}
