package profile

import (
	"fmt"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
)

func TestTheKeysOfDeclaredControlsAndOtherPlayersOpenWhole(t *testing.T) {
	content := testkit.Read(t, "host/internal/profile/testdata/v1/with-players/settings.json")
	p := open(t, testkit.WriteAll(t, t.TempDir(), "settings.json", content))
	p.wantTold(t)
	got := p.Settings()
	const want = "[Pad up Q] [map[bomb:[W] jump:[Space]] map[aim_left:[7] zoom:[Z]] map[zoom:[J]]]"
	if fmt.Sprint(got.Bindings[input.Up], got.Players) != want {
		t.Errorf("got %+v", got)
	}
}

func TestTheManualsSettingsOpenWithNoComplaint(t *testing.T) {
	p := open(t, testkit.WriteAll(t, t.TempDir(), "settings.json", manual.Example(t, "files-settings")))
	p.wantTold(t)
	if got := p.Settings(); got.MusicVolume != 40 || got.WhenAway != AwayLoop || got.EffectsVolume != 80 {
		t.Errorf("got %+v", got)
	}
}

func TestAWrongKeyOfAPlayerSpoilsOnlyItself(t *testing.T) {
	content := `{"version": 1, "players": [{"jump": ["spcae", "q", "F5"], "dash": "X"}, 7, null, {"jump": ["pad y"]}]}`
	p := open(t, testkit.WriteAll(t, t.TempDir(), "settings.json", content))
	problems := fmt.Sprint(p.TakeProblems())
	scheme := input.Scheme{Players: 4, Buttons: []input.Button{{Name: "jump"}}}
	settings := p.Settings()
	keymap := settings.Keymap(scheme)
	if got := fmt.Sprint(keymap[0][input.FirstDeclared], keymap[3][input.FirstDeclared]); got != "[Pad B Q] [Pad Y]" {
		t.Errorf("got %s", got)
	}
	testkit.WantError(t, fmt.Errorf("%s", problems), `did you mean "Space"?`, "players.dash")
}
