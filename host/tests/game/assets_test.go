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

const samplesPerStep = float64(mixRate) / session.StepsPerSecond

func (m *mix) wave(name string) wave {
	wave, known := m.waves[name]
	if !known {
		track, err := m.assets.Sound(name)
		testkit.Must(m.t, err)
		wave.rate = track.Rate
		wave.frames, err = track.First(track.Frames)
		testkit.Must(m.t, err)
		m.waves[name] = wave
	}
	return wave
}

// add mixes in a sound from a tick on, and repeats it for that many seconds. A pan would only turn one side down.
func (m *mix) add(sound scene.Sound, tick int, seconds float64) {
	wave := m.wave(sound.Name)
	framesPerSample := float64(sound.Pitch) * float64(wave.rate) / mixRate
	start, count := int(float64(tick)*samplesPerStep), int(seconds*mixRate)
	m.samples = append(m.samples, make([]float64, max(start+count-len(m.samples), 0))...)
	for i := range count {
		sample := wave.frames[int(float64(i)*framesPerSample)%len(wave.frames)][0]
		m.samples[start+i] += float64(sound.Volume) * float64(sample) / math.MaxInt16
	}
}

func (m *mix) addOnce(sound scene.Sound, tick int) {
	m.add(sound, tick, m.wave(sound.Name).seconds()/float64(sound.Pitch))
}

// addMusic mixes in a track up to a tick. It stays at full volume through the fade that follows, which is the worst case.
func (m *mix) addMusic(music scene.Cue, endTick int, fade float32) {
	m.add(music.Sound, music.Began, float64(endTick-music.Began)/session.StepsPerSecond+float64(fade))
}

func (w wave) seconds() float64 { return float64(len(w.frames)) / float64(w.rate) }

func newMix(t *testing.T) *mix {
	return &mix{t: t, assets: gametest.Assets(t), waves: map[string]wave{}}
}

// mixRun plays a run to its end with a bot, and returns all that it sounded.
func mixRun(t *testing.T, scripts pack.Scripts, mode string) (*mix, *gametest.Game) {
	m := newMix(t)
	var g *gametest.Game
	scripts = gametest.Append(scripts, "main.lua", gametest.NoPicture)
	g = gametest.Start(t, scripts, 1, gametest.Options{Mode: mode, Bot: true, Play: func(sound scene.Sound) {
		if g != nil {
			m.addOnce(sound, g.Progress().Tick)
		}
	}})
	music := g.Soundtrack().Music
	for g.Playing() {
		g.Step(1)
		if next := g.Soundtrack().Music; next.Name != music.Name {
			m.addMusic(music, next.Began, next.Fade)
			music = next
		}
	}
	m.addMusic(music, g.Progress().Tick, 0)
	return m, g
}

func (m *mix) wantAudibleAndUnclipped(what string, fewestSounds int) {
	peak := max(slices.Max(m.samples), -slices.Min(m.samples))
	m.t.Logf("%s: a peak of %.2f from %d sounds", what, peak, len(m.waves))
	if peak < 0.3 || peak > 0.95 || len(m.waves) < fewestSounds {
		m.t.Errorf("%s: a peak of %.2f from %d sounds", what, peak, len(m.waves))
	}
}

func TestAWholeGameAtFullVolumeIsAudibleAndNeverClips(t *testing.T) {
	t.Parallel()
	for _, bot := range []string{"autoplay", "player"} {
		m, _ := mixRun(t, gametest.WithBot(t, bot), "harvest")
		m.wantAudibleAndUnclipped(bot, 10)
	}
}

func TestAWholeSeasonAtFullVolumeIsAudibleAndNeverClips(t *testing.T) {
	t.Parallel()
	scripts := gametest.Append(gametest.Shipped(t), "main.lua", `require("tuning").lives = 99`)
	m, g := mixRun(t, scripts, "season")
	g.Want(gametest.Numbers{"wave.number": 12})
	m.wantAudibleAndUnclipped("season", 35)
	for _, name := range seasonMusic {
		if _, wasHeard := m.waves[name]; !wasHeard {
			t.Errorf("%s was never played", name)
		}
	}
}

var seasonMusic = []string{"season_summer", "season_autumn", "season_winter", "season_boss", "season_market"}

func TestTheSeasonsMusicIsLongAndLoopsWithNoClick(t *testing.T) {
	t.Parallel()
	for _, name := range seasonMusic {
		wave := newMix(t).wave(name)
		jump := func(from, to int) float64 {
			return math.Abs(float64(wave.frames[to][0]) - float64(wave.frames[from][0]))
		}
		// The jump across the seam should be like those of the music just around it.
		last, nearby := len(wave.frames)-1, 0.0
		for i := range wave.rate / 50 {
			nearby = max(nearby, jump(i, i+1), jump(last-i-1, last-i))
		}
		if seam := jump(last, 0); wave.seconds() < 40 || seam > nearby {
			t.Errorf("%s lasts %.1f s, and jumps by %.0f at its seam and by %.0f nearby", name, wave.seconds(), seam, nearby)
		}
	}
}
