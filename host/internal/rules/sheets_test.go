package rules

import (
	"fmt"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

const knightFacts = `{"width":32,"height":16,"density":2,"atlas":{"width":32,"height":16,
	"frames":[{"name":"stand","source":[0,0,16,16],"place":[0,0,16,16],"ms":100},{"name":"swing","source":[16,0,16,16],"place":[0,0,16,16],"ms":250}],
	"tags":[{"name":"attack","from":0,"to":1,"direction":"forward","repeats":1},{"name":"cut","from":1,"to":5,"direction":"forward"}],
	"slices":[{"name":"blade","keys":[{"frame":1,"bounds":[8,2,8,4],"pivot":[0,1]}]}]}}`

// startWithSprites has a hero of 64×32 pixels, a knight from Aseprite, and a sprite whose JSON is damaged.
func startWithSprites(source string, out *Output) (*Game, error) {
	files := testkit.Main(source)
	files[script.SpriteFacts.Path("hero")] = []byte(`{"width":64,"height":32,"density":1}`)
	files[script.SpriteFacts.Path("knight")] = []byte(knightFacts)
	files[script.SpriteFacts.Path("torn")] = []byte(`{"width":8,"height":8,"density":1,"atlas_problem":"torn.json:3: no good"}`)
	g, _, err := Start(vm.Compile(files), Setup{}, out)
	return g, err
}

func TestGameSpriteDescribesTheSheet(t *testing.T) {
	var out Output
	_, err := startWithSprites(`
		local hero, knight = game.sprite("Hero", { frame_width = 16, frame_height = 16 }), game.sprite "knight"
		print(hero.name, hero.frames, hero.frame_width, hero.frame_height, next(hero.tags))
		local attack, blade = knight.tags.attack, knight:slice("blade", "swing")
		print(knight.frames, knight.frame_width, attack.from, attack.to, attack.direction, attack.duration, attack.repeats, knight.tags.cut)
		print(knight:frame("attack", 0), knight:frame("attack", 0.1), knight:frame("attack", 9), knight:frame(nil, 0.36))
		print(knight:slice "blade", blade.x, blade.y, blade.w, blade.h, blade.pivot_x, blade.pivot_y)
		print(game.sprite("knight", { frame_width = 4 }).frames, game.sprite("torn", { frame_width = 4 }).frames)
		local lost = game.sprite("lost", { frame_width = 12 })
		print(lost.frames, lost.frame_height, lost:frame("run", 1), lost.tags.run.duration, lost:slice("feet", 7).w)`, &out)
	testkit.Must(t, err)
	wantLines(t, out, "Hero\t8\t16\t16\tnil", "2\t8\t1\t2\tforward\t0.35\t1\tnil", "1\t2\t2\t1", "nil\t2\t-2\t4\t2\t0\t-2.5", "4\t2", "1\t12\t1\t0.1\t12")
}

func TestOnlyADeclaredSpriteReadsItsFrameAndFlips(t *testing.T) {
	g, err := startWithSprites(`
		game.sprite("hero", { frame_width = 64 })
		game.sprite("HERO", { frame_width = 16, frame_height = 16 })
		game.sprite "lost"
		local class = { __index = { sprite = "Hero", frame = 8 } }
		function snapshot()
			return {
				{ sprite = "hero", frame = 6, flip_x = true, stretch_x = 2, x = 0, y = 0 }, setmetatable({ x = 0, y = 0 }, class),
				{ sprite = "knight", frame = {}, flip_x = true, x = 0, y = 0 },
				{ sprite = "lost", frame = 900, x = 0, y = 0 }, { sprite = "lost", frame = "any", x = 0, y = 0 },
			}
		end`, nil)
	testkit.Must(t, err)
	items := g.Items()
	if got := fmt.Sprint(items[0].Frame.Source, items[0].StretchX, items[1].Frame.Index, items[2].Frame, items[2].StretchX); got != "(16,16)-(32,32) -2 7 <nil> 1" {
		t.Errorf("got %s", got)
	}
}

func TestAWrongSheetOrFrameIsAFaultThatNamesIt(t *testing.T) {
	const declared = `game.sprite("hero", { frame_width = 16, frame_height = 16 }) local knight, map = game.sprite "knight", game.tilemap(40, 40) `
	shown := func(fields string) string {
		return `function snapshot() return { { x = 0, y = 0, ` + fields + ` } } end`
	}
	const range8 = `frame must be a whole number from 1 to 8 for the sprite "hero", but it is `
	const tiles = `shape = "tiles", map = map, sheet = "hero"`
	for source, want := range map[string]string{
		shown(`sprite = "hero", frame = 0`):                       range8 + "0",
		shown(`sprite = "hero", frame = -1`):                      range8 + "-1",
		shown(`sprite = "hero", frame = 9`):                       range8 + "9",
		shown(`sprite = "hero", frame = 1.5`):                     range8 + "1.5",
		shown(`sprite = "hero", frame = 0/0`):                     range8 + "NaN",
		shown(`sprite = "hero", frame = 1/0`):                     range8 + "inf",
		shown(`sprite = "hero", frame = "2"`):                     range8 + `"2"`,
		shown(`sprite = "hero", frame = 9, swarm = game.swarm()`): range8 + "9",
		shown(`sprite = "knight", frame = "swign"`):               `"knight" has no frame called "swign"; did you mean "swing"?`,
		shown(`sprite = "knight", frame = "attack"`):              "that is a tag",
		shown(`shape = "tiles", sheet = "hero"`):                  "map must be a tile map",
		shown(`shape = "tiles", map = map`):                       "sheet must be the name of a declared sprite",
		shown(`shape = "tiles", map = map, sheet = "heor"`):       `not been declared with game.sprite; did you mean "hero"?`,
		shown(tiles + `, tile_width = 0`):                         "tile_width must be from 1 to 16384, but it is 0",
		shown(tiles + `, swarm = game.swarm()`):                   "a swarm cannot be drawn as tiles",
		`map:set(33, 40, 9) ` + shown(tiles):                      `column 33, row 40 has frame 9, but the sprite "hero" has the frames 1 to 8`,
		`game.sprite("hero", { frame_width = 1.5 })`:              `game.sprite("hero"): frame_width must be a whole number from 1 to 16384, but it is 1.5`,
		`game.sprite("hero", { spacing = -1 })`:                   "spacing must be a whole number from 0",
		`game.sprite("hero", { frame_height = 33 })`:              "no frame of 64×33",
		`game.sprite { pixels = true }`:                           "takes a sprite's name first",
		`game.sprite "torn"`:                                      "torn.json:3: no good",
		`function init() game.sprite "hero" end`:                  "while the scripts load",
		`for i = 1, 10000 do game.sprite("s" .. i) end`:           "more than 10000 sprites",
		`knight:frame("atack", 0)`:                                `no tag called "atack"; did you mean "attack"?`,
		`knight:frame("cut", 0)`:                                  "has the frames 2 to 6, but only 2 were exported",
		`knight:frame("attack", 0/0)`:                             "the time must be a finite number",
		`knight.frame("attack", 0)`:                               "with a colon",
		`knight:slice("blad")`:                                    `did you mean "blade"?`,
		`game.sprite("hero"):frame("run", 0)`:                     "has no data from Aseprite",

		`function snapshot() local all = {} for i = 1, 10001 do all[i] = { ` + tiles + ` } end return all end`: "more than 10000 items",
	} {
		_, err := startWithSprites(declared+source, nil)
		testkit.WantError(t, err, want)
	}
	manual.WantLimit(t, "sprites-declared", maxSheets)
	manual.WantLimit(t, "tiles-items", maxTileItems)
}

func TestAMapIsCheckedAgainstTheSheetThatDrawsItNow(t *testing.T) {
	g, err := startWithSprites(`
		game.sprite("hero", { frame_width = 16, frame_height = 16 })
		game.sprite "knight"
		function init() state.map = game.tilemap(100, 100) state.map:set(70, 70, 8) end
		function update() state.map:set(70, 70, game.tick + 1) end
		function snapshot() return { { shape = "tiles", map = state.map, sheet = game.tick == 0 and "hero" or "knight" } } end`, nil)
	testkit.Must(t, err)
	testkit.Must(t, g.Step(input.Step{}, dt, nil))
	testkit.WantError(t, g.Step(input.Step{}, dt, nil), "column 70, row 70 has frame 3")
}

func TestProofreadingKnowsSheets(t *testing.T) {
	wantSlips(t, "main.lua", `
		local hero = game.sprite("hero", { frame_widht = 16 }) --> did you mean "frame_width"?
		local map = game.tilemap(1, 1)
		function init() end
		function update() end
		function snapshot()
			return {
				{ sprite = "hero", x = 1, y = 1, flipx = true }, --> did you mean "flip_x"?
				{ sprite = "Hero", x = 1, y = 1, frame = hero:frame("run", hero.tags.run.duration), flip_y = hero.frames > 1 },
				{ sprite = "apple", x = 1, y = 1, flipy = true },
				{ shape = "tiles", map = map, sheet = "hero", tile_widht = 8 }, --> did you mean "tile_width"?
			}
		end`)
}
