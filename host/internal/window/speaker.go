package window

import (
	"fmt"
	"sync/atomic"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/loading"
	"windfall/host/internal/mixer"
	"windfall/host/internal/pack"
	"windfall/host/internal/scene"
	"windfall/host/internal/text"
)

// maxSounds bounds the sounds that are known, and the work of mixing them.
const maxSounds = 1000

// speaker plays sounds, which it loads in the background. With no audio device it only checks that they can be played.
type speaker struct {
	assets        pack.Assets
	queue         *loading.Queue
	warnings      loading.Warnings
	musicWarnings loading.Warnings
	ready         bool
	// sounds has those that exist and were asked to play once, by their folded names.
	sounds map[string]*sound
	// loadedLength is the sum of the lengths of those that raylib holds. The goroutines that load add to it.
	loadedLength atomic.Int64
	// Effects has the loops, and the sounds that are too long to load.
	music, effects *output
}

func openSpeaker(warn func(error)) *speaker {
	withoutStderr(rl.InitAudioDevice)
	s := &speaker{
		queue:         loading.NewQueue(),
		warnings:      loading.Warnings{Kind: "sound", Warn: warn},
		musicWarnings: loading.Warnings{Kind: "music", Plural: "pieces of music", Warn: warn},
		ready:         rl.IsAudioDeviceReady(),
		sounds:        map[string]*sound{},
	}
	var rate int
	if s.ready {
		rate = deviceRate()
	}
	s.music = openOutput(rate, musicBuffer)
	s.effects = openOutput(rate, effectsBuffer)
	return s
}

func (s *speaker) close() {
	s.queue.Close() // A sound that is loading needs the device.
	s.music.close()
	s.effects.close()
	if s.ready {
		rl.CloseAudioDevice()
	}
}

// useAssets drops the stale sounds, so that they are loaded again when they are next played.
func (s *speaker) useAssets(assets pack.Assets, isStale func(name string) bool) {
	s.assets = assets
	s.warnings.Forget(isStale)
	s.musicWarnings.Forget(isStale)
	for name, loaded := range s.sounds {
		if isStale(name) {
			s.unload(loaded.clip)
			delete(s.sounds, name)
		}
	}
	s.music.Use(assets.Sound, isStale)
	s.effects.Use(assets.Sound, isStale)
}

// update starts what has finished loading, and warns of what has failed. Call it at least once a frame.
func (s *speaker) update() {
	s.queue.Collect()
	for _, problem := range s.music.TakeProblems() {
		s.musicWarnings.Add(problem.Name, problem.Err)
	}
	for _, problem := range s.effects.TakeProblems() {
		s.warnings.Add(problem.Name, problem.Err)
	}
}

// SetSoundtrack makes the music and the loops that play match those that are wanted.
func (w *Window) SetSoundtrack(wanted scene.Soundtrack) {
	music, effects := w.speaker.music, w.speaker.effects
	music.SetMusic(wanted.Music, wanted.MusicVolume)
	music.wake()
	effects.SetLoops(wanted.Loops, wanted.LoopVolume)
	effects.wake()
}

func (s *speaker) play(request scene.Sound) {
	assets, name := s.assets, request.Name
	found := s.sounds[text.Fold(name)]
	switch {
	case found != nil:
		s.start(found, request)
	case !assets.Has(pack.Sounds, name):
		s.warnings.AddMissing(s.queue, name, func() error {
			_, err := assets.Sound(name)
			return err
		})
	case len(s.sounds) == maxSounds:
		s.warnings.Add(name, fmt.Errorf("it is not played, because %d different sounds are in use, which is the limit", maxSounds))
	default:
		s.load(request)
	}
}

func (s *speaker) start(found *sound, request scene.Sound) {
	switch {
	case found.waiting != nil && len(found.waiting) < mixer.Overlaps:
		found.waiting = append(found.waiting, request)
	case found.clip != nil:
		found.clip.play(request)
	case found.isStreamed && s.ready:
		if s.effects.Play(request) {
			s.warnings.Add(request.Name, fmt.Errorf("it cuts off another, because %d long sounds are playing, which is the limit", mixer.MaxPlaying))
		}
		s.effects.wake()
	}
}
