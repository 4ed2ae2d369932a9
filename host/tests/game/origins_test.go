package game

import (
	"image"
	"image/color"
	"os"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/hit"
	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/trace"
	"windfall/host/tests/internal/gametest"
)

func TestEachThingOfTheShippedGameIsFoundInState(t *testing.T) {
	scripts := gametest.Append(gametest.Shipped(t), "main.lua", `require("tuning").practice = { wave = 3, boss = "boar", points = 1234 }`)
	g := gametest.Start(t, scripts, 3, gametest.Options{Bot: true})
	testkit.Must(t, g.Start(g.Run().Program(), rules.Setup{Seed: 3, Mode: "season"}))
	g.Step(300)
	drawing, err := g.Draw()
	testkit.Must(t, err)
	for content, want := range map[string]string{
		"basket": "state.basket.x", "season_boar_head": "state.boss_actor.pose.x", "heart": "state.lives", "Wave 3": "state.wave.number",
	} {
		index := slices.IndexFunc(drawing.Items, func(item scene.Item) bool { return strings.HasPrefix(item.Content, content) })
		origin := drawing.OriginOf(hit.Spot{Item: index})
		if len(origin.Paths) == 0 || origin.Paths[0].String() != want || !strings.HasPrefix(origin.MadeAt.File, "view/") {
			t.Errorf("%s comes from %v, want %s", content, origin, want)
		}
	}

	// The first object has fallen behind the basket.
	second := g.Summary().State.(map[string]any)["objects"].([]any)[1].(map[string]any)
	x, y := second["x"].(float64), second["y"].(float64)
	things := hit.NewPicture(scene.Scene{Game: drawing.Items, Alpha: 1}, gametest.Assets(t)).At(x, y)
	if got := drawing.OriginOf(things[0].Spot).Paths[0].String(); got != "state.objects[2]" {
		t.Errorf("a click on the second object finds %s", got)
	}
}

func TestABodyAndATileAreFoundInState(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "assets/ground.png", testkit.PNG(t, 16, 16, color.White), "main.lua", testkit.MainLua(`
		game.sprite("ground", { frame_width = 16, frame_height = 16 })
		function init()
			state.level = { map = game.tilemap(100, 10), bees = game.swarm() }
			state.level.map:set(53, 2, 1)
			state.level.bees:add { x = 900, y = 100 } state.level.bees:add { x = 1000, y = 100 }
		end
		function snapshot() return { { shape = "group", x = -800, items = {
			{ shape = "tiles", map = state.level.map, sheet = "ground" }, { shape = "circle", r = 5, swarm = state.level.bees },
		} } } end`))
	reading := pack.Sources{Embedded: os.DirFS(dir), Rules: pack.Folder{Dir: dir}}.Read()
	g := gametest.Start(t, reading.Scripts, 1, gametest.Options{})
	drawing, err := g.Draw()
	testkit.Must(t, err)
	picture := hit.NewPicture(scene.Scene{Game: drawing.Items, Alpha: 1}, reading.Assets)
	for at, want := range map[image.Point]string{{40, 20}: "state.level.map[2][53]", {200, 100}: "state.level.bees[2]"} {
		things := picture.At(float64(at.X), float64(at.Y))
		if len(things) != 1 || drawing.OriginOf(things[0].Spot).Paths[0].String() != want {
			t.Errorf("at %v are %d things, want only %s", at, len(things), want)
		}
	}
	if things := picture.At(200, 20); len(things) != 0 {
		t.Errorf("an empty cell has %d things", len(things))
	}
	for path, want := range map[string]string{
		"state.level.map[2][53]": "state.level.map:set(53, 2, 1)", "state.level.bees[2].x": "state.level.bees:set(2, { x = 1000 })",
		"state.level.bees[2]": "", "state.level": "state.level = ",
	} {
		parsed, err := trace.ParsePath(path)
		testkit.Must(t, err)
		if got := g.Run().Assignment(parsed); got != want {
			t.Errorf("%s is edited with %q", path, got)
		}
	}
}
