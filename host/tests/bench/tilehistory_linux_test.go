package bench

import (
	"fmt"
	"path/filepath"
	"runtime"
	"testing"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/tests/internal/gametest"
	"windfall/host/tests/internal/measure"
)

// noisyMap gives the shipped game a map of 1,000×1,000 tiles that cannot be packed, and changes one of them every so many
// steps. It has random numbers of its own, so the game itself goes as it does without the map.
const noisyMap = `
	local game_init, game_update = init, update
	function init()
		game_init()
		state.map = game.tilemap(1000, 1000)
		local noise = 1
		for row = 1, 1000 do
			for column = 1, 1000 do
				noise = noise * 16807 %% 2147483647
				state.map:set(column, row, noise %% 200)
			end
		end
	end
	function update(dt)
		game_update(dt)
		if game.tick %% %d == 0 then state.map:set(game.tick %% 997 + 1, game.tick %% 991 + 1, 201) end
	end`

// hourOfHistory returns all the memory of an hour of endless, the map's own included, and the size of its file.
func hourOfHistory(b *testing.B, extraSource string) (memoryMiB, fileBytes float64) {
	g := gametest.Start(b, gametest.Shipped(b), 1, gametest.Options{Bot: true, KeepHistory: true})
	program := vm.Compile(gametest.Append(gametest.Shipped(b), "main.lua", extraSource))
	before := liveMiB()
	testkit.Must(b, g.Start(program, rules.Setup{Seed: 1, Mode: "endless"}))
	path := filepath.Join(b.TempDir(), "run.replay")
	recorder, err := g.Run().History().RecordIn(path)
	testkit.Must(b, err)
	g.Step(3600 * session.StepsPerSecond)
	testkit.Must(b, recorder.Close())
	memoryMiB = liveMiB() - before
	runtime.KeepAlive(g)

	history, err := replay.Load(path, path)
	testkit.Must(b, err)
	return memoryMiB, float64(history.Size())
}

func BenchmarkTileHistory(b *testing.B) {
	for b.Loop() {
		memory, file := hourOfHistory(b, "")
		for name, stepsBetweenChanges := range map[string]int{"still": 1e9, "dug": 5 * session.StepsPerSecond} {
			memoryWith, fileWith := hourOfHistory(b, fmt.Sprintf(noisyMap, stepsBetweenChanges))
			measure.Report(b, 100*(memoryWith/memory-1), name+"-memory-percent", -10, 10)
			measure.Report(b, 100*(fileWith/file-1), name+"-file-percent", -10, 10)
		}
	}
}
