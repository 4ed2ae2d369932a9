package game

import (
	"reflect"
	"testing"

	"windfall/host/tests/internal/gametest"
)

func TestTheCacheNeverChangesThePictureOfASeason(t *testing.T) {
	t.Parallel()
	const short = `local tuning = require "tuning" tuning.practice = { wave = 4, perks = { "steeple" } } require("pace").seconds = function() return 8 end `
	options := gametest.Options{Mode: "season", Bot: true}
	cached := gametest.Start(t, gametest.Append(gametest.Shipped(t), "main.lua", short), 1, options)
	plain := gametest.Start(t, gametest.Append(gametest.Shipped(t), "main.lua", short+gametest.Uncached), 1, options)
	for range 800 {
		cached.Step(1)
		plain.Step(1)
		if !reflect.DeepEqual(cached.Run().Items(), plain.Run().Items()) {
			t.Fatalf("the pictures differ at tick %d", plain.Progress().Tick)
		}
	}
}
