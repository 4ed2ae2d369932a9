package game

import (
	"math"
	"slices"
	"testing"
	"time"

	"windfall/host/internal/audio"
	"windfall/host/internal/pack"
	"windfall/host/internal/paint"
	"windfall/host/internal/scene"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

func TestAWholeGameHasAllItsSpritesAndNoneMovesAt4K(t *testing.T) {
	t.Parallel()
	painter := paint.New(8192, func(err error) { t.Error(err) })
	painter.UseAssets(gametest.Assets(t), func(string) bool { return true })
	g := gametest.Start(t, gametest.Append(gametest.Shipped(t), "main.lua", `require("tuning").wave.seconds = 10`), 1, gametest.Options{Bot: true})
	hills := map[*paint.Texture]bool{}
	for g.Playing() {
		g.Step(10)
		view := g.Scene()
		view.Overlay = []scene.Item{scene.Picture("logo", 0, 0, 1), scene.Picture("hills", 0, 0, 1)}
		frame := painter.Paint(view, 3)
		for frame.Unfinished {
			time.Sleep(time.Millisecond)
			frame = painter.Paint(view, 3)
		}
		hills[frame.Batches[len(frame.Batches)-1].Texture] = true
	}
	g.Want(gametest.Numbers{"wave.number": 6})
	if len(hills) != 1 {
		t.Errorf("the hills were in %d textures", len(hills))
	}
}

// mix is sound as a device would add it up, at full volume.
type mix struct {
	t       *testing.T
	assets  pack.Assets
	waves   map[string]wave
	samples []float64
}

type wave struct {
	rate   int
	frames []audio.Frame
}

const mixRate = 16_000

// add mixes in a sound at a time, and returns the time at which it ends.
func (m *mix) add(sound scene.Sound, seconds float64) float64 {
	wave, known := m.waves[sound.Name]
	if !known {
		track, err := m.assets.Sound(sound.Name)
		testkit.Must(m.t, err)
		wave.rate = track.Rate
		wave.frames, err = track.First(track.Frames)
		testkit.Must(m.t, err)
		m.waves[sound.Name] = wave
	}
	framesPerSample := float64(sound.Pitch) * float64(wave.rate) / mixRate
	at := int(seconds * mixRate)
	for frame := 0.0; int(frame) < len(wave.frames) && at < len(m.samples); frame += framesPerSample {
		sample := wave.frames[int(frame)][0]
		m.samples[at] += float64(sound.Volume) * float64(sample) / math.MaxInt16
		at++
	}
	return seconds + float64(len(wave.frames))/framesPerSample/mixRate
}

func TestAWholeGameAtFullVolumeIsAudibleAndNeverClips(t *testing.T) {
	t.Parallel()
	const seconds = 220
	for _, bot := range []string{"autoplay", "human"} {
		m := &mix{t: t, assets: gametest.Assets(t), waves: map[string]wave{}, samples: make([]float64, seconds*mixRate)}
		var g *gametest.Game
		g = gametest.Start(t, gametest.WithBot(t, bot), 1, gametest.Options{Bot: true, Play: func(sound scene.Sound) {
			if g != nil {
				m.add(sound, float64(g.Progress().Tick)/session.StepsPerSecond)
			}
		}})
		g.Step(seconds * session.StepsPerSecond)
		at := 0.0
		for at < seconds {
			at = m.add(scene.Sound{Name: g.Declared().Music, Volume: 1, Pitch: 1}, at)
		}
		peak := max(slices.Max(m.samples), -slices.Min(m.samples))
		t.Logf("%s: a peak of %.2f", bot, peak)
		if peak < 0.3 || peak > 0.95 || len(m.waves) < 10 {
			t.Errorf("%s: a peak of %.2f from %d sounds", bot, peak, len(m.waves))
		}
	}
}
