package game

import (
	"fmt"
	"strings"
	"testing"

	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

func TestWhatAKindOrAWaveLacksIsNamedAtOnce(t *testing.T) {
	for source, want := range map[string]string{
		`require("kinds").fig = { role = "fruit" }`:            "kinds.fig needs the key radius",
		`table.insert(require("tuning").waves, { speed = 1 })`: "tuning.waves[7] needs the key gap",
	} {
		_, _, err := rules.Start(gametest.Compile(gametest.Shipped(t, gametest.WriteMod(t, source))), rules.Setup{Mode: rules.DefaultMode}, nil)
		testkit.WantError(t, err, want)
		wantModNamed(t, err)
	}
}

// wantModNamed holds that a fault is in the mod called m, or else lists it.
func wantModNamed(t *testing.T, err error) {
	t.Helper()
	if message := fmt.Sprint(err); !strings.HasPrefix(message, "[m] m.lua:") && !strings.Contains(message, "mods in use: m") {
		t.Errorf("the mod is not named in %s", message)
	}
}

func TestAMistakeIsPointedOutAtItsLine(t *testing.T) {
	const preamble = `local tuning, events, kinds, perks, path = require "tuning", require "events", require "kinds", require "perks", require "path"` + "\n"
	for mistake, want := range map[string]string{
		`tuning.basket.sped = 1`:                                       `"sped"; did you mean "speed"?`,
		`tuning.basket.lives = 1`:                                      `"lives"; the choices are capacity, dash,`,
		`tuning.live = 1`:                                              `did you mean "lives"?`,
		`tuning.baskett = { speed = 1 }`:                               `did you mean "basket"?`,
		`tuning.waves[2].burr = 1`:                                     `key of tuning.waves[2] called "burr"; did you mean "burrs"?`,
		`tuning.perks.magnet.rnage = 1`:                                `did you mean "range"?`,
		`tuning.kinds.apple.valeu = 1`:                                 `did you mean "value"?`,
		`kinds.apple.colour = "red"`:                                   `did you mean "color"?`,
		`kinds.apple.role = "fruits"`:                                  `did you mean "fruit"?`,
		`kinds.apple.sound = "coins"`:                                  `did you mean "coin"?`,
		`events.on("cacth", print)`:                                    `did you mean "catch"?`,
		`perks.x = { on = { cach = print } }`:                          `did you mean "catch"?`,
		`perks.x = { icon = "perk_wid" }`:                              `did you mean "perk_wide"?`,
		`table.insert(tuning.waves[6].patterns, "zigzga")`:             `did you mean "zigzag"?`,
		`events.on("rest", function() path.anywhere("aple", 1) end)`:   `did you mean "apple"?`,
		`require("modes").add { name = "harvest", wave = 2 }`:          `did you mean "waves"?`,
		`perks.x = { bank = print }`:                                   `key of perks.x called "bank"; the choices are family, icon, is_offered,`,
		`events.on("catch", function(catch) catch.points = 1 end)`:     `event catch called "points"; the choices are object, value`,
		`function never() game.shaek(1) end`:                           `field of game called "shaek"; did you mean "shake"?`,
		`function never() return input.pressed.up end`:                 `"up"; the choices are primary, secondary`,
		`events.on("drop", function(object) object.opactiy = 0.5 end)`: `did you mean "opacity"?`,
		`events.on("measure", function(basket) basket.widht = 9 end)`:  `basket.widht is set but never read; did you mean "width"?`,
		`events.on("draw", function(l) table.insert(l.hud, { text = 1, x = 1, y = 1, colour = "red" }) end)`: `did you mean "color"?`,
		`events.on("draw", function() state.basket.safe = 1 end)`:                                            `state.basket.safe is changed while the picture is made`,
		`events.on("finish", function(result) result.titel = "a" end)`:                                       `did you mean "title"?`,
		`events.on("catch", function(catch) catch.valeu = 1 end)`:                                            `did you mean "value"?`,
		`events.on("input", function(input) print(input.pressed.jump) end)`:                                  `"jump"; the choices are primary, secondary`,
		`function never() require("objects").drop { kind = "apple", x = 1, scael = 2 } end`:                  `did you mean "scale"?`,
		`state.n = 0`:               `state.n is set while the scripts load`,
		`require "effect"`:          `did you mean "effects"?`,
		`require "chilli"`:          `name that under needs`,
		`events:on("catch", print)`: `with a dot`,
		`events.on("draw", function(l) l.hud[1] = { shape = "rect", x = 1, y = 1, width = 1, h = 1 } end)`: `w must be a finite number`,
		`events.on("step", function() require("effects").burst({}, 1) end)`:                                `a place must have an x and a y`,
		`game.speed = 2 function never(t) return game.speed, t.game.widht, game.level end`:                 "",
		`tuning.mine, kinds.apple.juice, tuning.waves[2].seconds = { a = 1 }, 2, 3`:                        "",
	} {
		t.Run(mistake, func(t *testing.T) {
			t.Parallel()
			ticks := 5
			if strings.HasPrefix(mistake, "events.on") {
				ticks = 250 // The event has to happen.
			}
			findings := gametest.FindingsIn(t, "harvest", gametest.Sources(gametest.WriteMod(t, preamble+mistake)), ticks)
			if want == "" && findings == nil {
				return
			}
			if len(findings) != 1 || want == "" || !strings.Contains(findings[0], "[m] m.lua:2") || !strings.Contains(findings[0], want) {
				t.Errorf("got %q, want %q", findings, want)
			}
		})
	}
}
