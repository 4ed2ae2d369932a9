package rules

import (
	"fmt"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

func TestEachPlayerIsShownByTheNamesOfTheButtons(t *testing.T) {
	var out Output
	g := start(t, `
		game.declare { players = 3, aim = true, buttons = { { name = "fire" }, { name = "jump" } } }
		local second = input.players[2]
		function init() print(#input.players, input.players[1].joined, second.joined, second.aim_x, input.held.jump) end
		function update()
			local first = input.players[1]
			print(input.pressed.jump, input.held.fire, input.aim_y, first.pressed.jump, first.aim_y, first == input, first.players)
			print(second.joined, second.x, second.held.fire, second.held.primary, second.pointer.x, input.players[3].joined)
		end`, &out)
	testkit.Must(t, g.Step(input.NewStep("jump\ngone\nfire", input.Players{
		{AimY: -50, Pressed: input.DeclaredButton(0), Held: input.DeclaredButton(1)},
		{X: 100, Held: input.DeclaredButton(2) | input.PrimaryButton, Pointer: input.PointerAt(7, 8), Seat: input.Seat{Joined: true}},
	}), dt, &out))
	wantLines(t, out, "3\ttrue\tfalse\t0\tfalse", "true\tfalse\t-0.5\ttrue\t-0.5\tfalse\tnil", "true\t1\ttrue\ttrue\t7\tfalse")
}

func TestTheStateMayHoldAPlayerWhomAReloadTakesAway(t *testing.T) {
	const rules = `function init() state.pad = input.players and input.players[2] end
		function update() print(state.pad.joined, state.pad.x, state.pad.held.primary) end`
	var out Output
	g := start(t, "game.declare { players = 2 } "+rules, nil)
	step := input.NewStep("", input.Players{1: {X: 100, Seat: input.Seat{Joined: true}}})
	saved, err := g.Save()
	testkit.Must(t, err)
	for _, source := range []string{"game.declare { players = 4 } " + rules, rules} {
		next, _, err := g.Rules().Reload(vm.Compile(testkit.Main(source)), saved, nil)
		testkit.Must(t, err)
		testkit.Must(t, next.Step(step, dt, &out))
	}
	wantLines(t, out, "true\t1\tfalse", "false\t0\tfalse")
}

func TestDeclarationsOfInputAddUp(t *testing.T) {
	got := start(t, `
		game.declare { players = 4, aim = "Shoot", secondary = false, buttons = {
			{ name = "jump", title = "Jump", keys = { "z", "pad lb" }, mouse = "RIGHT", keys2 = { "return" }, pad = { "a", "Left" } } } }
		game.declare { players = 2, aim = false, buttons = { { name = "bomb" }, { name = "jump", keys2 = "M" } } }`, nil).Rules().Declared()
	const want = "{4 true [{jump Jump [Z Right click] [M] [Pad A Pad left Pad LB]} {bomb  [] [] []}] false true}"
	if fmt.Sprint(got.Input) != want || got.Aim != "Shoot" {
		t.Errorf("got %v, and the aim %q", got.Input, got.Aim)
	}
}

func TestWrongInputIsNamed(t *testing.T) {
	button := func(fields string) string { return `game.declare { buttons = { { name = "a", ` + fields + ` } } }` }
	bot := func(returned string) string {
		return `game.declare { players = 2, aim = true } function autoplay() return ` + returned + ` end`
	}
	for source, want := range map[string]string{
		`game.declare { players = 5 }`:                        "players must be a whole number from 1 to 4, but it is",
		`game.declare { players = 0/0 }`:                      "NaN",
		`game.declare { aim = 1 }`:                            "aim must be true, or a title",
		`game.declare { buttons = { "jump" } }`:               "buttons must be a list of tables",
		`game.declare { buttons = { jump = {} } }`:            "buttons.jump is",
		`game.declare { buttons = { {} } }`:                   "buttons[1].name must be a name",
		`game.declare { buttons = { { name = "a\nb" } } }`:    "buttons[1].name must be plain text",
		`game.declare { buttons = { { name = "primary" } } }`: `buttons[1].name cannot be "primary"`,
		button(`keys = { "Z", "Spcae" }`):                     `buttons[1].keys[2] is "Spcae", but no key has that name; did you mean "Space"?`,
		button(`keys = { 1 }`):                                "buttons[1].keys[1] must be a name",
		button(`keys = { Z = true }`):                         "buttons[1].keys must be a list",
		button(`keys = "escape"`):                             `buttons[1].keys is "escape", which the host keeps`,
		button(`pad = { "Start" }`):                           "which the host keeps",
		button(`pad = { "Z" }`):                               "no button of a gamepad has that name; the choices are A, B,",
		button(`mouse = { "wheel" }`):                         "no button of a mouse has that name",
		button(``) + ` game.binding("aim")`:                   `there is no control called "aim"`,
		button(``) + ` game.binding("a", 2)`:                  "the rules declare 1 player",
		bot(`{ players = { [3] = {} } }`):                     "there is no players[3], since the rules declare 2 players",
		bot(`{ players = { {}, 1 } }`):                        "players[2] must be a table",
		bot(`{ players = { [2] = { aim_x = 1/0 } } }`):        "players[2].aim_x must be a finite number",

		`for i = 1, 33 do game.declare { buttons = { { name = "b" .. i } } } end`: `no room for the button "b33"`,
	} {
		g, _, err := Start(vm.Compile(testkit.Main(source)), Setup{}, nil)
		if err == nil {
			_, err = g.Autoplay(nil)
		}
		testkit.WantError(t, err, want)
	}
}

func TestTheBotPlaysForAllAndItsPlayersStay(t *testing.T) {
	var out Output
	g := start(t, `
		game.declare { players = 3, aim = true, buttons = { { name = "fire" } } }
		function autoplay()
			if game.tick > 0 then return game.tick == 1 and {} or nil end
			return { aim_x = 0.5, players = { { x = 1 }, { y = -1, pressed = { fire = true } }, { x = 1, joined = false } } }
		end
		function update()
			local _, second, third = unpack(input.players)
			print(input.x, input.aim_x, second.joined, second.y, second.held.fire, third.joined, third.x)
		end`, nil)
	for range 3 {
		step, err := g.Autoplay(nil)
		testkit.Must(t, err)
		testkit.Must(t, g.Step(step, dt, &out))
	}
	const resting = "0\t0\ttrue\t0\tfalse\tfalse\t0"
	wantLines(t, out, "1\t0.5\ttrue\t-1\ttrue\tfalse\t0", resting, resting)
}

func TestEachControlOfEachPlayerHasAStandInThatLasts(t *testing.T) {
	declared := Declaration{Input: input.Scheme{HasAim: true}}
	// The numbers of the last two names are the same.
	for _, name := range []string{"jump", "fire", "slot97", "slot162"} {
		declared.Input.Buttons = append(declared.Input.Buttons, input.Button{Name: name})
	}
	seen := map[rune]bool{}
	for _, name := range declared.BindingNames() {
		for player := range input.MaxPlayers {
			seen[declared.StandIn(name, player)] = true
		}
	}
	if len(seen) != input.MaxPlayers*len(declared.BindingNames()) {
		t.Errorf("there are only %d", len(seen))
	}
	var out Output
	start(t, `game.declare { players = 2, buttons = { { name = "fire" } } } print(game.binding("fire", 2))`, &out)
	wantLines(t, out, string(declared.StandIn("fire", 1)))
}

func TestTheScriptsOfAnOldReplayCannotDeclareInput(t *testing.T) {
	files := testkit.Main(`game.declare { players = "me", aim = true, buttons = { { name = "jump" } } }
		print(input.players, input.aim_x, input.held.jump, (pcall(game.declare, { primary = false })))`)
	files[script.EditionFile] = []byte(script.FirstEditionMark)
	var out Output
	_, _, err := Start(vm.Compile(files), Setup{}, &out)
	testkit.Must(t, err)
	wantLines(t, out, "nil\tnil\tnil\tfalse")
}

func TestProofreadingKnowsWhatIsDeclared(t *testing.T) {
	for source, want := range map[string]string{
		`game.declare { players = 2, aim = true, buttons = { { name = "jump", kyes = { "Z" } } } }
		for i = 1, 2 do game.declare { buttons = { { name = "slot" .. i } } } end
		if game.mode == "other" then game.declare { buttons = { { name = "tag" } } } end
		function update()
			print(input.held.jump, input.pressed.slot2, input.held.tag, input.aim_x, input.held.jmup)
			for _, player in ipairs(input.players) do print(player.joined, player.held.jump, player.pressed.dash, player.jioned) end
		end
		function autoplay() return { held = { jump = true }, players = { [2] = { pressed = { jumpp = true } } } } end`: "kyes jioned jmup dash jumpp",

		`function update() print(input.aim_x, input.players[2], input.aim_y or 0, input.held.jump) end`: "jump aim_x players",
	} {
		g := start(t, source, nil)
		var names []string
		for _, warning := range Proofread(g.Rules().Program(), g.Rules().Declared()) {
			names = append(names, warning.Name)
			if warning.Name == "jmup" && !strings.HasSuffix(warning.Message, `did you mean "jump"?`) {
				t.Errorf("got %s", warning.Message)
			}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
