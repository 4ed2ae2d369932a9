package rules

import (
	"errors"
	"reflect"
	"testing"

	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
)

const declaresModes = `
	game.declare { music = "a", primary = "Jump", modes = { { name = "easy" }, { name = "today", daily = true } } }
	game.declare { music = "b", modes = { { name = "easy", title = "Easy", about = "Slow" } } }
	function init() print(game.mode, game.seed) end`

func TestLaterDeclarationsAddToEarlierOnes(t *testing.T) {
	g, _, err := Start(vm.Compile(testkit.Main(declaresModes)), Setup{Mode: DefaultMode}, nil)
	testkit.Must(t, err)
	want := Declaration{Music: "b", Primary: "Jump", Modes: []Mode{
		{Name: "easy", Title: "Easy", About: "Slow"}, {Name: "today", Title: "today", Daily: true},
	}}
	if got := g.rules.Declared(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestALaterDeclarationCanChooseTheDefaultMode(t *testing.T) {
	var out Output
	g, _, err := Start(vm.Compile(testkit.Main(declaresModes+` game.declare { default_mode = "today" }`)), Setup{Seed: 7, Mode: DefaultMode}, &out)
	testkit.Must(t, err)
	wantLines(t, out, "today\t7")
	if got := g.rules.Declared().modeNames(); !reflect.DeepEqual(got, []string{"today", "easy"}) {
		t.Errorf("the modes are %q", got)
	}
	_, _, err = Start(vm.Compile(testkit.Main(declaresModes+` game.declare { default_mode = "todya" }`)), Setup{Mode: DefaultMode}, nil)
	testkit.WantError(t, err, `did you mean "today"`)
}

func TestTheModeDecidesTheSeed(t *testing.T) {
	program := vm.Compile(testkit.Main(declaresModes))
	for setup, want := range map[Setup]string{
		{Seed: 7, Mode: DefaultMode, DailySeed: 20261225}: "easy\t7",
		{Seed: 7, Mode: "TODAY", DailySeed: 20261225}:     "today\t20261225",
		{Seed: 7, Mode: "today"}:                          "today\t7",
	} {
		var out Output
		_, _, err := Start(program, setup, &out)
		testkit.Must(t, err)
		wantLines(t, out, want)
	}
	_, _, err := Start(program, Setup{Mode: "hard"}, nil)
	testkit.WantError(t, err, `"hard"; they have easy, today`)
	if !errors.Is(err, ErrNoSuchMode) {
		t.Errorf("%v is not ErrNoSuchMode", err)
	}
}

func TestMistakesInWhatTheMenusAreToldAreNamed(t *testing.T) {
	for source, want := range map[string]string{
		`game.declare { modes = { "easy" } }`:                                             "modes must be a list of tables",
		`game.declare { modes = { { title = "Easy" } } }`:                                 "modes[1].name",
		`game.declare { music = {} }`:                                                     "music",
		`for i = 1, 101 do game.declare { modes = { { name = "m" .. i } } } end`:          "more than 100 modes",
		`function init() game.declare {} end`:                                             "while the scripts load",
		`game.binding("jump")`:                                                            `but got "jump"`,
		`game.shake(0 / 0)`:                                                               "game.shake: the distance",
		`function snapshot() return { hide_in = "fog", { text = "", x = 0, y = 0 } } end`: "hide_in",
	} {
		_, _, err := Start(vm.Compile(testkit.Main(source)), Setup{Mode: DefaultMode}, nil)
		testkit.WantError(t, err, want)
	}
}

func TestHidingReachesAllOfAListAndNothingElse(t *testing.T) {
	g := start(t, `function snapshot()
		local item = { text = "", x = 0, y = 0 }
		return { item, { hide_in = "title", item, { hide_in = "reduced_motion", item } }, item }
	end`, nil)
	items := g.Items()
	for i, want := range []scene.HideFlags{0, scene.OnTitle, scene.OnTitle | scene.ReducedMotion, 0} {
		if items[i].HiddenIn != want {
			t.Errorf("item %d is hidden in %b, want %b", i, items[i].HiddenIn, want)
		}
	}
}
