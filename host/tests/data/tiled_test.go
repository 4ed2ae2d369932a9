package data

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/tiled"
	"windfall/host/tests/internal/gametest"
)

// writeTiledGame is writeGame, with the files that Tiled exported.
func writeTiledGame(t testing.TB, main string, pathsAndContents ...string) string {
	dir := t.TempDir()
	testkit.Must(t, os.CopyFS(dir, os.DirFS("testdata/tiled")))
	return testkit.WriteAll(t, dir, append(pathsAndContents, "main.lua", testkit.MainLua(main))...)
}

func exported(t testing.TB, path string) string {
	return testkit.Read(t, "host/tests/data/testdata/tiled/"+path)
}

func TestEveryExportOfAMapGivesTheSameLevel(t *testing.T) {
	withJSONTileset := strings.ReplaceAll(exported(t, "levels/endless.tmj"), "terrain.tsx", "terrain.tsj")
	asInTiled19 := strings.NewReplacer(`"type":"start"`, `"class":"start"`, `"type":"coin"`, `"class":"coin"`).Replace(exported(t, "levels/cave.tmj"))
	for _, files := range []string{
		"cave.tmj cave.lua cave_zlib.json cave_zlib.lua class.json",
		"endless.tmj endless.lua endless_gzip.json endless_base64.lua tsj.json",
	} {
		first := ""
		for file := range strings.FieldsSeq(files) {
			main := fmt.Sprintf(`function init() state.level = game.read_tiled("levels/%s") end`, file)
			dir := writeTiledGame(t, main, "levels/tsj.json", withJSONTileset, "levels/class.json", asInTiled19)
			hash := fmt.Sprint(gametest.Start(t, programIn(t, dir).Files(), 1, gametest.Options{}).Summary().Hash)
			if first == "" {
				first = hash
			}
			if hash != first {
				t.Errorf("%s gives another level than the first of %s", file, files)
			}
		}
	}
}

// wantPrints runs a script whose comments say what it prints.
func wantPrints(t *testing.T, source string) {
	t.Helper()
	wantText(t, printed(t, writeTiledGame(t, source)), statedOutput(source))
}

func TestALevelHasWhatTheMapHas(t *testing.T) {
	wantPrints(t, `local level = game.read_tiled("levels/cave.tmj")
		print(level.width, level.height, level.tile_width, level.tile_height, level.background) --> 10 6 16 16 #102030
		local p = level.properties
		print(p.gravity, p.title, p.fog, p.boss, p.next, p.spawn.x) --> 9.5 Höhle "1" \ x #ff000080 2 two.tmj 3
		local map = level.layers.ground.map
		print(map:get(1, 6), map:get(10, 5), map:get(1, 1), level.layers.ground.properties.solid) --> 1 10 0 true
		print(map:get(6, 5), map:flips(6, 5)) --> 5 true false true
		local rock = level.tiles[1]
		print(rock.type, rock.properties.friction, #rock.properties.note, rock.objects[1].y, rock.objects[2].points[6]) --> rock 0.5 9 8 4.5
		print(level.tiles[2], level.tiles[10].properties.value, level.tiles[7].animation[2].frame, level.tiles[7].animation[2].seconds) --> nil 5 8 0.25
		print(level.tilesets.props.first_frame, level.tilesets.things.last_frame, level.tilesets.terrain.properties.theme) --> 9 17 cave & moss
		local plants = level.layers.plants
		print(plants.group, plants.x, plants.y, plants.opacity, plants.color, plants.parallax_x, plants.parallax_y) --> scenery 5 -2 0.5 #ff8080 1 0.25
		print(#level.layer_list, #level.items, #level.layers.scenery.items, level.layers.secret.visible, #level.layers.secret.items) --> 5 4 1 false 1
		print(#game.read_tiled("levels/cave.tmj", { hide = { "things", "sky" } }).items) --> 2
		for _, o in ipairs(level.layers.things.objects) do
			print(o.name, o.type, o.shape, o.x, o.y, o.width, o.height, o.frame or o.text or o.points and #o.points)
		end
		--> hero start point 24 40 0 0 nil
		--> door exit rect 128 32 16 32 nil
		-->   ellipse 8 8 20 10 nil
		--> ramp  polygon 40 60 0 0 6
		--> patrol  line 50 10 0 0 4
		--> gold coin tile 32 0 16 16 10
		--> turned  tile 80 4 32 16 2
		--> tree  tile 140 28 16 32 13
		--> box  tile 84 2 24 12 17
		--> slime enemy tile 112 44 16 16 3
		--> sign  text 0 0 60 20 Hello
		local objects = level.layers.things.objects
		print(objects[6].flip_x, objects[6].properties.value, objects[10].properties.lives, objects[10].properties.speed) --> true 5 3 30
		print(objects[2].angle == math.pi / 2, objects[2].properties.locked) --> true false`)
}

func TestAnInfiniteMapIsMovedToItsFirstCell(t *testing.T) {
	wantPrints(t, `local level = game.read_tiled("levels/endless.tmj")
		local map, hero = level.layers.ground.map, level.layers.things.objects[1]
		print(level.width, level.height, level.origin_x, level.origin_y, level.layers.empty.map:size()) --> 48 32 256 256 48 32
		print(map:get(hero.x / 16 + 1, hero.y / 16 + 1), map:get(34, 19)) --> 2 3`)
}

func TestAMapIsFoundByAComputedNameInAZippedMod(t *testing.T) {
	mod := filepath.Join(t.TempDir(), "m.zip")
	testkit.Write(t, mod, testkit.Zip(t,
		"main.lua", `for _, name in ipairs(game.files("maps")) do
			local level = game.read_tiled("maps/" .. name)
			print(name, level.tiles[1].type, level.tilesets.terrain.sheet.name)
		end`,
		"maps/a.lua", exported(t, "levels/endless.lua"), "maps/B.tmj", "\uFEFF"+strings.ReplaceAll(exported(t, "levels/endless.tmj"), "\n", "\r\n"),
		"Terrain.tsx", exported(t, "tilesets/terrain.tsx"), "assets/art/terrain.png", exported(t, "assets/terrain.png")))
	wantText(t, printed(t, writeGame(t, ""), mod), "a.lua rock art/terrain\nB.tmj rock art/terrain")
}

func TestAMistakeInAMapSaysWhatToDo(t *testing.T) {
	changed := func(file, old, replacement string) string {
		if !strings.Contains(exported(t, file), old) {
			t.Fatalf("%s does not have %s", file, old)
		}
		return strings.Replace(exported(t, file), old, replacement, 1)
	}
	for want, content := range map[string]string{
		"the map is isometric, and only orthogonal maps are read": changed("levels/cave.tmj", `"orientation":"orthogonal",`+"\n \"prop", `"orientation":"isometric","prop`),
		`the layer "ground" is compressed with zstd`:              changed("levels/cave_zlib.lua", "zlib", "zstd"),
		`the layer "ground" has damaged data`:                     changed("levels/cave_zlib.lua", "zlib", "gzip"),
		`the layer "ground" should have 60 tiles`:                 changed("levels/cave.tmj", `"data":[0, `, `"data":[`),
		"has -1 in place of a tile's number":                      changed("levels/cave.tmj", `"data":[0`, `"data":[-1`),
		"tile number 99, which is in none of the tilesets":        changed("levels/cave.tmj", `"data":[0`, `"data":[99`),
		"object 8 has tile number 16, which is in none":           changed("levels/cave.tmj", `"gid":13`, `"gid":16`),
		`it needs "../tilesets/gone.tsx", which is not in`:        changed("levels/cave.lua", "terrain.tsx", "gone.tsx"),
		"tilesets/broken.tsx:2: this is not valid XML":            changed("levels/cave.lua", "terrain.tsx", "broken.tsx"),
		"the map spans 100000×6 tiles":                            changed("levels/cave.lua", "width = 10", "width = 100000"),
		`but the sprite "crate" has only 1`:                       changed("levels/cave.lua", "trees.png\",", "crate.png\", tileheight = 12,"),
		"levels/a.json:5: this is not a table of plain data":      changed("levels/cave.lua", `"orthogonal"`, "f()"),
		"the JSON ends too soon":                                  exported(t, "levels/cave.tmj")[:500],
		"a .tmx map is not read; in Tiled, choose File > Export":  exported(t, "levels/cave.tmx"),
		"levels/a.json: this is not a map from Tiled":             "[1]",
	} {
		dir := writeTiledGame(t, `game.read_tiled("levels/a.json")`, "levels/a.json", content, "tilesets/broken.tsx", "<tileset>\n</tile>")
		wantPart(t, printed(t, dir), want)
	}
	wantPart(t, printed(t, writeTiledGame(t, `game.read_tiled("cave" .. ".tmx")`)), "a .tmx map is not read")
	wantPart(t, printed(t, writeTiledGame(t, `game.read_tiled("levels/cave.lua", { hide = { "thing" } })`)), `did you mean "things"?`)
	manual.WantLimit(t, "tiled-cells", tiled.MaxCells)
	manual.WantLimit(t, "tiled-tilesets", tiled.MaxTilesets)
}

func TestCheckPassesALevelAndNamesItsMissingPicture(t *testing.T) {
	dir := writeTiledGame(t, `local level = game.read_tiled("levels/cave.lua", { pixels = true })
		function snapshot() return { level.items, { sprite = "terrain", frame = 2, x = 0, y = 0 } } end
		function later(name) return game.read_tiled("levels/" .. name .. ".lua") end`)
	wantText(t, strings.Join(gametest.Findings(t, sourcesIn(dir), 40), "\n"), "")
	testkit.Must(t, os.Remove(filepath.Join(dir, "assets/props.png")))
	wantPart(t, strings.Join(gametest.Findings(t, sourcesIn(dir), 2), "\n"), `sprite "props": there is no such`)
}

func TestASavedMapChangesUnderTheHero(t *testing.T) {
	level := exported(t, "levels/cave.tmj")
	dir := writeTiledGame(t, manual.Example(t, "tiled-game"), "level.tmj", level)
	g := startRecorded(t, dir)
	g.Input.Y = 100
	g.Step(30)
	g.Want(gametest.Numbers{"hero.y": 62.5})
	testkit.Write(t, filepath.Join(dir, "level.tmj"), strings.Replace(level, "2147483653", "0", 1))
	testkit.Must(t, g.Reload(programIn(t, dir)))
	g.Step(30)
	g.Want(gametest.Numbers{"hero.y": 79})
	g.verify(t)
}

func TestAMapThatTheGameChangesKeepsItsHolesThroughASave(t *testing.T) {
	const count = `
		local dig = update
		function update()
			dig()
			state.empty = 0
			for column = 1, 10 do state.empty = state.empty + (state.ground:get(column, 6) == 0 and 1 or 0) end
			state.corner = state.ground:get(1, 1)
		end`
	level := exported(t, "levels/cave.tmj")
	dir := writeTiledGame(t, manual.Example(t, "tiled-holes")+count, "level.tmj", level)
	wantText(t, strings.Join(gametest.Findings(t, sourcesIn(dir), 100), "\n"), "")
	g := startRecorded(t, dir)
	g.Input.Pressed.Primary = true
	g.Step(40)
	testkit.Write(t, filepath.Join(dir, "level.tmj"), strings.Replace(level, `"data":[0`, `"data":[4`, 1))
	testkit.Must(t, g.Reload(programIn(t, dir)))
	g.Step(40)
	g.Want(gametest.Numbers{"empty": 1, "corner": 4})
	g.verify(t)
}

func TestTheExamplesOfTiledPrintWhatTheySay(t *testing.T) {
	for _, example := range manual.LuaExamples(t, "tiled") {
		wantText(t, printed(t, writeTiledGame(t, example, "level.tmj", exported(t, "levels/cave.tmj"))), statedOutput(example))
	}
}

func TestTheReferenceAndTheTypesHaveEveryFieldOfALevel(t *testing.T) {
	dir := writeTiledGame(t, `local level = game.read_tiled("levels/cave.tmj")
		local function list(what, tables) for _, t in pairs(tables) do for name in pairs(t) do print(what, name) end end end
		list("Level", { level }) list("LevelLayer", level.layers) list("LevelObject", level.layers.things.objects)
		list("LevelTile", level.tiles) list("LevelTileset", level.tilesets)`)
	types := testkit.Read(t, "host/internal/starter/windfall.lua")
	documented := map[string][]string{
		"Level":        manual.Listed(t, "tiled-level").Names(),
		"LevelLayer":   manual.Listed(t, "tiled-layer").Names(),
		"LevelObject":  manual.Listed(t, "tiled-object").Names(),
		"LevelTile":    manual.Listed(t, "tiled-tile").Names(),
		"LevelTileset": manual.Listed(t, "tiled-tileset").Names(),
	}
	for line := range strings.Lines(printed(t, dir)) {
		class, field, _ := strings.Cut(strings.TrimSpace(line), " ")
		_, block, _ := strings.Cut(types, "---@class "+class+"\n")
		block, _, _ = strings.Cut(strings.ReplaceAll(block, "?", ""), "\n\n")
		wantPart(t, block, "---@field "+field+" ")
		if !slices.Contains(documented[class], field) {
			t.Errorf("the manual lacks %s", line)
		}
	}
}

// writeLargeMap writes a game with a map of 1,000×1,000 tiles, as text in one of the two formats.
func writeLargeMap(t testing.TB, file string) string {
	data := strings.Repeat("101, 102, 103, 0, 2147483653, ", 200_000-1) + "1, 2, 3, 4, 8"
	tileset := `firstgid=1, tilewidth=16, tileheight=16, tilecount=200, image="large.png"`
	content := `return { tiledversion="1.11.0", orientation="orthogonal", width=1000, height=1000, tilewidth=16, tileheight=16,
		tilesets={{` + tileset + `}}, layers={{ type="tilelayer", name="ground", width=1000, height=1000, data={` + data + `} }} }`
	if strings.HasSuffix(file, ".tmj") {
		content = `{ "orientation":"orthogonal", "width":1000, "height":1000, "tilewidth":16, "tileheight":16,
			"tilesets":[{ "firstgid":1, "tilewidth":16, "tileheight":16, "tilecount":200, "image":"large.png" }],
			"layers":[{ "type":"tilelayer", "name":"ground", "width":1000, "height":1000, "data":[` + data + `] }] }`
	}
	return writeGame(t, `local level = game.read_tiled("`+file+`") print(level.layers.ground.map:get(1000, 1000))
		function snapshot() return level.items end`, file, content)
}

func TestALargeMapCostsAFurtherVMNoMoreThanASmallOne(t *testing.T) {
	for _, file := range []string{"large.tmj", "large.lua"} {
		var out rules.Output
		game, saved, err := rules.Start(programIn(t, writeLargeMap(t, file)), rules.Setup{Mode: rules.DefaultMode}, &out)
		testkit.Must(t, err)
		wantText(t, strings.Join(out.Lines, ""), "8")
		allocations := testing.AllocsPerRun(1, func() {
			_, err := game.Rules().Restore(saved)
			testkit.Must(t, err)
		})
		if allocations > 5000 {
			t.Errorf("restoring a game with %s makes %v allocations", file, allocations)
		}
	}
}

func BenchmarkLargeMap(b *testing.B) {
	for _, file := range []string{"large.tmj", "large.lua"} {
		dir := writeLargeMap(b, file)
		start := func() (*rules.Game, rules.Checkpoint) {
			game, saved, err := rules.Start(programIn(b, dir), rules.Setup{Mode: rules.DefaultMode}, nil)
			testkit.Must(b, err)
			return game, saved
		}
		b.Run(file+"/first", func(b *testing.B) {
			for b.Loop() {
				start()
			}
		})
		b.Run(file+"/restore", func(b *testing.B) {
			game, saved := start()
			for b.Loop() {
				_, err := game.Rules().Restore(saved)
				testkit.Must(b, err)
			}
		})
	}
}
