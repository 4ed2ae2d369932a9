package window

import (
	"fmt"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/pack"
	"windfall/host/internal/scene"
)

const (
	// voices is how many times a sound can overlap itself.
	voices = 4
	// maxSounds bounds the memory used by a script that makes up a new name in every step.
	maxSounds = 1000
)

// speaker plays sounds. With no audio device it only checks that they exist.
type speaker struct {
	read  func(name string) (pack.Wave, error)
	warn  func(error)
	ready bool
	// A sound that cannot be played has no voices.
	sounds map[string]*sound
	music  music
}

type sound struct {
	voices []rl.Sound
	next   int
}

func openSpeaker(read func(name string) (pack.Wave, error), warn func(error)) *speaker {
	withoutStderr(rl.InitAudioDevice)
	return &speaker{read: read, warn: warn, ready: rl.IsAudioDeviceReady(), sounds: map[string]*sound{}}
}

func (s *speaker) close() {
	s.stopMusic()
	if s.ready {
		rl.CloseAudioDevice()
	}
}

// forget drops the stale sounds, so that they are loaded again when they are next played.
func (s *speaker) forget(isStale func(name string) bool) {
	for name, loaded := range s.sounds {
		if isStale(name) {
			loaded.unload()
			delete(s.sounds, name)
		}
	}
	if isStale(s.music.name) {
		s.stopMusic()
	}
}

func (s *sound) unload() {
	if len(s.voices) > 0 {
		for _, alias := range s.voices[1:] {
			rl.UnloadSoundAlias(alias)
		}
		rl.UnloadSound(s.voices[0])
	}
}

func (s *speaker) play(request scene.Sound) {
	found := s.sounds[request.Name]
	if found == nil && len(s.sounds) < maxSounds {
		found = s.load(request.Name)
		s.sounds[request.Name] = found
	}
	if found == nil || len(found.voices) == 0 {
		return
	}
	voice := found.voices[found.next]
	found.next = (found.next + 1) % len(found.voices)
	rl.SetSoundVolume(voice, request.Volume)
	rl.SetSoundPitch(voice, request.Pitch)
	rl.PlaySound(voice)
}

func (s *speaker) load(name string) *sound {
	wave, err := s.read(name)
	if err != nil {
		s.warn(fmt.Errorf("sound %.60q: %w", name, err))
	}
	if err != nil || !s.ready {
		return &sound{}
	}
	first := rl.LoadSoundFromWave(rl.NewWave(uint32(wave.Frames()), uint32(wave.Rate), 16, uint32(wave.Channels), wave.PCM))
	if !rl.IsSoundValid(first) {
		return &sound{}
	}
	loaded := &sound{voices: []rl.Sound{first}}
	for len(loaded.voices) < voices {
		loaded.voices = append(loaded.voices, rl.LoadSoundAlias(first))
	}
	return loaded
}
