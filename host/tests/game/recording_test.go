package game

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

// A mouse that never rests is the costliest thing to record. Here it comes on top of the bot's own steering.
func TestSixWavesWithARestlessMouseAdd100KBToTheScripts(t *testing.T) {
	t.Parallel()
	const seed = 5 // This is one of the costlier games.
	scripts := gametest.Append(gametest.Shipped(t), "main.lua", gametest.NoPicture)
	bot := gametest.Start(t, scripts, seed, gametest.Options{Bot: true, KeepHistory: true})
	bot.Step(20_000)
	random := rand.New(rand.NewPCG(1, 1))
	inputs := bot.Run().History().Inputs.All()
	pointer := input.Pointer{}
	g := gametest.Start(t, scripts, seed, gametest.Options{KeepHistory: true, Input: func() (next input.Step) {
		pointer.X += int16(random.NormFloat64() * 15)
		pointer.Y += int16(random.NormFloat64() * 5)
		next = inputs[0]
		inputs = inputs[1:]
		next.Pointer = pointer
		return next
	}})
	path := filepath.Join(t.TempDir(), "run.replay")
	recorder, err := g.Run().History().RecordIn(path)
	testkit.Must(t, err)
	g.Step(20_000)
	testkit.Must(t, recorder.Close())
	history, err := replay.Load(path, path)
	testkit.Must(t, err)
	g.Want(gametest.Numbers{"wave.number": 6})
	scriptsSize := sizeOfAnEmptyReplay(t)
	t.Log(history.Size(), "bytes, of which the scripts take", scriptsSize)
	if !history.Finished || int64(history.Size())-scriptsSize > 100_000 {
		t.Errorf("%d ticks take %d bytes", history.End().Tick, history.Size())
	}
}

func sizeOfAnEmptyReplay(t *testing.T) int64 {
	path := filepath.Join(t.TempDir(), "empty.replay")
	recorder, err := gametest.Start(t, gametest.Shipped(t), 1, gametest.Options{KeepHistory: true}).Run().History().RecordIn(path)
	testkit.Must(t, err)
	testkit.Must(t, recorder.Close())
	info, err := os.Stat(path)
	testkit.Must(t, err)
	return info.Size()
}
