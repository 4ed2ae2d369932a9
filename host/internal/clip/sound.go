package clip

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"

	"windfall/host/internal/loading"
	"windfall/host/internal/mixer"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/session"
	"windfall/host/internal/timeline"
)

const (
	soundRate = 48_000
	// loudness is that of the default settings, for which games are mixed.
	loudness = 0.64
)

// writeSound writes what is heard in the clip, as pairs of little-endian 32-bit floats.
func (c Clip) writeSound(ctx context.Context, out io.Writer) error {
	p, err := c.newPlayback(ctx)
	if err != nil {
		return err
	}
	music, effects := mixer.NewOffline(soundRate, c.Assets.Sound), mixer.NewOffline(soundRate, c.Assets.Sound)
	defer music.Close()
	defer effects.Close()
	warnings := loading.Warnings{Kind: "sound", Warn: c.Warn}
	sum := make([]mixer.Frame, soundRate/timeline.StepsPerSecond)
	part := make([]mixer.Frame, len(sum))
	file := bufio.NewWriter(out)

	// The sounds of a step begin with the picture that the step leads to.
	var latest rules.Output
	for p.tick() < c.To {
		soundtrack := session.SoundtrackAt(p.run.Cues(), p.tick())
		music.SetMusic(soundtrack.Music, loudness)
		effects.SetLoops(soundtrack.Loops, loudness)
		playAll(effects, latest.Sounds)
		music.Mix(sum)
		effects.Mix(part)
		addClamped(sum, part)
		if err := binary.Write(file, binary.LittleEndian, sum); err != nil {
			return err
		}
		for _, problem := range append(music.TakeProblems(), effects.TakeProblems()...) {
			warnings.Add(problem.Name, problem.Err)
		}
		latest, err = p.step()
		if err != nil {
			return err
		}
		c.Progress(c.shareAt(p.tick()))
	}
	return file.Flush()
}

func (c Clip) shareAt(tick int) float64 { return float64(tick-c.From) / float64(c.To-c.From) }

func playAll(effects *mixer.Mixer, sounds []scene.Sound) {
	for _, sound := range sounds {
		sound.Volume *= loudness
		effects.Play(sound)
	}
}

func addClamped(sum, part []mixer.Frame) {
	for i := range sum {
		for side := range sum[i] {
			sum[i][side] = min(max(sum[i][side]+part[i][side], -1), 1)
		}
	}
}
