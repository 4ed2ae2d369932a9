package docs

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/tests/internal/gametest"
)

const knightData = `{ "frames": [
	{ "frame": { "x": 0, "y": 0, "w": 16, "h": 16 } }, { "frame": { "x": 16, "y": 0, "w": 16, "h": 16 } }, { "frame": { "x": 32, "y": 0, "w": 16, "h": 16 } }
	], "meta": {
	"frameTags": [ { "name": "run", "from": 0, "to": 1 }, { "name": "attack", "from": 2, "to": 2, "repeat": "1" } ],
	"slices": [ { "name": "blade", "keys": [ { "frame": 2, "bounds": { "x": 8, "y": 0, "w": 8, "h": 4 }, "pivot": { "x": 0, "y": 0 } } ] } ] } }`

func withSheets(t *testing.T, main string) pack.Scripts {
	strip := testkit.PNG(t, 64, 16, color.White)
	sources := gametest.Sources()
	sources.Rules = pack.Folder{Dir: testkit.WriteAll(t, t.TempDir(), "main.lua", main,
		"assets/hero.png", strip, "assets/terrain.png", strip, "assets/knight.png", strip, "assets/knight.json", knightData)}
	return sources.Read().Scripts
}

func TestTheManualsSheetsAnimate(t *testing.T) {
	g := gametest.Start(t, withSheets(t, manual.Example(t, "sprites-hero")), 1, gametest.Options{})
	g.Input.X = -100
	g.Step(24)
	if hero := g.Scene().Game[0]; hero.Frame.Index != 3 || hero.StretchX != -1 {
		t.Errorf("the hero is %+v", hero)
	}

	g = gametest.Start(t, withSheets(t, manual.Example(t, "sprites-knight")), 1, gametest.Options{})
	g.Input.Pressed.Primary = true
	g.Step(1)
	g.Input.Pressed.Primary = false
	if items := g.Scene().Game; len(items) != 2 || items[1].Current.X != 656 {
		t.Errorf("the attack is %+v", items)
	}
	g.Step(14)
	if items := g.Scene().Game; len(items) != 1 || items[0].Frame.Index != 1 {
		t.Errorf("the run is %+v", items)
	}

	g = gametest.Start(t, withSheets(t, manual.Example(t, "tiles-game")), 1, gametest.Options{})
	if tile := g.Scene().Game[0].Detail.Tiling.Map.At(4, 18); tile.Frame() != 2 {
		t.Errorf("the tile is %v", tile)
	}
}

func TestTheReferenceAndTheTypesHaveAllOfASheet(t *testing.T) {
	_, actual := startAndCollect(t, withSheets(t, testkit.MainLua(`
		local function spy(class, values)
			return setmetatable({}, { __index = function(_, key) print(class, key) return values[key] end })
		end
		local knight = game.sprite("knight", spy("SheetOptions", {}))
		for class, t in pairs { Sheet = knight, SheetTag = knight.tags.attack, SheetSlice = knight:slice("blade", 3) } do
			for name in pairs(t) do print(class, name) end
		end
		function snapshot()
			return {
				spy("FrameItem", { sprite = "knight", x = 0, y = 0 }),
				spy("TilesItem", { shape = "tiles", map = game.tilemap(1, 1), sheet = "knight" }),
			}
		end`)))
	types := testkit.Read(t, "host/internal/starter/windfall.lua")
	for _, class := range []string{"SheetOptions", "SheetTag", "SheetSlice"} {
		wantSame(t, "the fields of the type "+class, fieldsOf(t, types, class), actual[class])
	}
	wantSame(t, "the type of a sheet", append(fieldsOf(t, types, "SpriteSheet"), firstGroups(`function SpriteSheet:(\w+)`, types)...), actual["Sheet"])
	documented := strings.Join(manual.Listed(t, "sprites-sheet").Names(), " ")
	wantSame(t, "the manual's sheet", firstGroups(`sheet[.:](\w+)`, documented), actual["Sheet"])
	wantSame(t, "the manual's options", manual.Listed(t, "sprites-options").Names(), actual["SheetOptions"])

	common := fieldsOf(t, types, "Item")
	own := func(fields []string) []string {
		return slices.DeleteFunc(fields, func(field string) bool { return slices.Contains(common, field) })
	}
	for class, list := range map[string]string{"FrameItem": "sprites-item-fields", "TilesItem": "tiles-item-fields"} {
		read := own(actual[class])
		wantSame(t, "the fields of the type "+class, own(fieldsOf(t, types, class)), read)
		wantAmong(t, "the fields that the host reads of a "+class, read, manual.Listed(t, list).Names())
	}
}
