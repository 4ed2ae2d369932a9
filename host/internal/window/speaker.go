package window

import (
	"fmt"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/loading"
	"windfall/host/internal/pack"
	"windfall/host/internal/scene"
	"windfall/host/internal/text"
)

const (
	// voices is how many times a sound can overlap itself.
	voices = 4
	// maxSounds bounds the memory of the sounds that are loaded, and the work of mixing them.
	maxSounds = 1000
)

// speaker plays sounds, which it loads in the background. With no audio device it only checks that they exist.
type speaker struct {
	assets   pack.Assets
	queue    *loading.Queue
	warn     func(error)
	warnings loading.Warnings
	ready    bool
	// sounds has those that exist, by their folded names.
	sounds map[string]*sound
	music  music
}

type sound struct {
	// A sound that cannot be played has no voices.
	voices []rl.Sound
	next   int
	// waiting has the requests that came while it was loading, and is nil after that.
	waiting []scene.Sound
}

func openSpeaker(warn func(error)) *speaker {
	withoutStderr(rl.InitAudioDevice)
	return &speaker{
		queue: loading.NewQueue(), warn: warn, warnings: loading.Warnings{Kind: "sound", Warn: warn},
		ready: rl.IsAudioDeviceReady(), sounds: map[string]*sound{},
	}
}

func (s *speaker) close() {
	s.queue.Close() // A sound that is loading needs the device.
	s.stopMusic()
	if s.ready {
		rl.CloseAudioDevice()
	}
}

// useAssets drops the stale sounds, so that they are loaded again when they are next played.
func (s *speaker) useAssets(assets pack.Assets, isStale func(name string) bool) {
	s.assets = assets
	s.warnings.Forget(isStale)
	for name, loaded := range s.sounds {
		if isStale(name) {
			unloadVoices(loaded.voices)
			delete(s.sounds, name)
		}
	}
	if isStale(s.music.name) {
		s.stopMusic()
	}
}

// update starts what has finished loading, and keeps the music going. Call it at least once a frame.
func (s *speaker) update() {
	s.queue.Collect()
	s.feedMusic()
}

func (s *speaker) play(request scene.Sound) {
	assets, name := s.assets, request.Name
	found := s.sounds[text.Fold(name)]
	switch {
	case found != nil:
		found.play(request)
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

func (s *sound) play(request scene.Sound) {
	if s.waiting != nil && len(s.waiting) < voices {
		s.waiting = append(s.waiting, request)
	}
	if len(s.voices) == 0 {
		return
	}
	voice := s.voices[s.next]
	s.next = (s.next + 1) % len(s.voices)
	rl.SetSoundVolume(voice, request.Volume)
	rl.SetSoundPitch(voice, request.Pitch)
	rl.PlaySound(voice)
}

// load plays a sound as soon as that is ready, which for a short one is within milliseconds.
func (s *speaker) load(request scene.Sound) {
	assets, name, hasDevice := s.assets, request.Name, s.ready
	loaded := &sound{waiting: []scene.Sound{request}}
	s.sounds[text.Fold(name)] = loaded
	size := func() int64 { return assets.DecodedSize(pack.Sounds, name) }
	s.queue.Start(size, func() func() {
		var made []rl.Sound
		wave, err := assets.Sound(name)
		if err == nil && hasDevice {
			made = loadVoices(wave)
		}
		return func() { s.finishLoading(name, loaded, made, err) }
	})
}

func (s *speaker) finishLoading(name string, loaded *sound, made []rl.Sound, err error) {
	if s.sounds[text.Fold(name)] != loaded {
		unloadVoices(made) // The file has changed meanwhile.
		return
	}
	if err != nil {
		s.warnings.Add(name, err)
	}
	waiting := loaded.waiting
	*loaded = sound{voices: made}
	for _, request := range waiting {
		loaded.play(request)
	}
}

// loadVoices resamples the whole wave, which is slow. Any goroutine may call it, since raylib locks its list of sounds.
func loadVoices(wave pack.Wave) []rl.Sound {
	first := rl.LoadSoundFromWave(rl.NewWave(uint32(wave.Frames()), uint32(wave.Rate), 16, uint32(wave.Channels), wave.PCM))
	if !rl.IsSoundValid(first) {
		return nil
	}
	made := []rl.Sound{first}
	for len(made) < voices {
		made = append(made, rl.LoadSoundAlias(first))
	}
	return made
}

func unloadVoices(made []rl.Sound) {
	if len(made) > 0 {
		for _, alias := range made[1:] {
			rl.UnloadSoundAlias(alias)
		}
		rl.UnloadSound(made[0])
	}
}
