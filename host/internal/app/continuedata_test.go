package app

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/script"
)

// digger takes one tile every 10 ticks. Each earns its frame, times the worth in a data file, times an option.
const digger = `
	game.declare { options = { { name = "pace", default = 1, min = 1, max = 3 } } }
	local level, tuning = game.read_tiled("cave.tmj"), game.read_json("tuning.json")
	function init()
		state.ground, state.coins = level.layers.ground.map:copy(), game.saved.coins
	end
	function update()
		if game.tick == 20 then game.music("deep") end
		if game.tick % 10 ~= 0 then return end
		local column = game.tick / 10
		state.coins = state.coins + state.ground:get(column, 1) * tuning.worth * game.option("pace")
		state.ground:set(column, 1, 0)
		state.width = game.measure(state.coins)
		game.save("coins", state.coins)
	end
	function snapshot() return { { shape = "tiles", map = state.ground, sheet = "terrain" } } end`

// caveOf returns a map of 12 tiles that all have one frame.
func caveOf(frame int) string {
	return fmt.Sprintf(`{"orientation": "orthogonal", "width": 12, "height": 1, "tilewidth": 8, "tileheight": 8,
		"layers": [{"type": "tilelayer", "name": "ground", "width": 12, "height": 1,
			"data": [%[1]d, %[1]d, %[1]d, %[1]d, %[1]d, %[1]d, %[1]d, %[1]d, %[1]d, %[1]d, %[1]d, %[1]d]}],
		"tilesets": [{"firstgid": 1, "name": "terrain", "image": "terrain.png", "tilewidth": 8, "tileheight": 8, "tilecount": 2}]}`, frame)
}

func withRulesIn(t *testing.T, dir string) func(*Options) {
	reading := pack.Sources{Embedded: fstest.MapFS{"assets/none": {}}, Rules: pack.Folder{Dir: dir}}.Read()
	testkit.Must(t, reading.Err)
	return func(o *Options) { o.First = editOf(reading, &script.Program{}) }
}

func TestContinueTakesUpDataFilesThatHaveChangedSince(t *testing.T) {
	for name, hasResumePoint := range map[string]bool{"from the resume point": true, "from the replay alone": false} {
		t.Run(name, func(t *testing.T) {
			game := testkit.WriteAll(t, t.TempDir(), "main.lua", testkit.MainLua(digger), "cave.tmj", caveOf(1),
				"tuning.json", `{"worth": 3}`, "assets/terrain.png", testkit.PNG(t, 16, 8, color.White))
			player := testkit.WriteAll(t, t.TempDir(),
				"saved.json", `{"version": 1, "game": {"coins": 40}}`, "options.json", `{"version": 1, "game": {"pace": 2}}`)
			r := newRig(t, "", storingIn(player), withRulesIn(t, game))
			r.playTo(90)
			r.wantOnDisk("94")
			dir, run := r.crash()
			if !hasResumePoint {
				testkit.Must(t, os.Remove(profile.ResumePointOf(run)))
			}

			// The run keeps the map that is in its state, and the option that it began with.
			testkit.WriteAll(t, game, "cave.tmj", caveOf(2), "tuning.json", `{"worth": 50}`)
			testkit.Write(t, filepath.Join(dir, "options.json"), `{"version": 1, "game": {"pace": 3}}`)
			r = newRig(t, "", storingIn(dir), withRulesIn(t, game), onTitle)
			r.continueRun()
			r.choose("Resume")
			r.playTo(110)
			r.saving.catchUp()
			r.wantOnDisk("294") // Two more tiles have earned 1 × 50 × 2 each.
			tiles := r.shown.Game[0].Detail.Tiling.Map
			if tiles.At(0, 0) != 0 || tiles.At(11, 0) != 1 || r.heard.Music.Name != "deep" {
				t.Errorf("its first and last tiles are %d and %d, and its music is %q", tiles.At(0, 0), tiles.At(11, 0), r.heard.Music.Name)
			}
			r.wantVerified(run)
		})
	}
}
