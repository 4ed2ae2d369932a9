package window

import (
	"errors"
	"time"
	"unsafe"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/audio"
	"windfall/host/internal/mixer"
	"windfall/host/internal/pack"
	"windfall/host/internal/scene"
	"windfall/host/internal/text"
)

// A second takes raylib about 400 KB, however small its file. So a sound is streamed
// if it is longer than maxClipLength, or would bring those that are loaded over maxLoadedLength.
const (
	maxClipLength   = 10 * time.Second
	maxLoadedLength = 10 * time.Minute
)

// sound is one that has been asked to play once. If it cannot be played, it has no clip and is not streamed.
type sound struct {
	clip       *clip
	isStreamed bool
	// waiting has the requests that came while it was loading, and is nil after that.
	waiting []scene.Sound
}

// clip is a sound that raylib holds whole, and so starts with no delay.
type clip struct {
	length time.Duration
	// voices is empty if there is no device.
	voices []rl.Sound
	next   int
}

func (c *clip) play(request scene.Sound) {
	if len(c.voices) == 0 {
		return
	}
	voice := c.voices[c.next]
	c.next = (c.next + 1) % len(c.voices)
	rl.SetSoundVolume(voice, request.Volume)
	rl.SetSoundPitch(voice, request.Pitch)
	// In this version of raylib a pan goes from -1 to 1, and a sound begins with 0.
	rl.SetSoundPan(voice, request.Pan)
	rl.PlaySound(voice)
}

// load plays a sound as soon as that is ready, which for a short one is within milliseconds.
func (s *speaker) load(request scene.Sound) {
	assets, name := s.assets, request.Name
	entry := &sound{waiting: []scene.Sound{request}}
	s.sounds[text.Fold(name)] = entry
	size := func() int64 { return assets.DecodedSize(pack.Sounds, name) }
	s.queue.Start(size, func() func() {
		var loaded sound
		track, err := assets.Sound(name)
		if err == nil {
			loaded, err = s.prepare(track)
		}
		return func() { s.finishLoading(name, entry, loaded, err) }
	})
}

// prepare runs on another goroutine.
func (s *speaker) prepare(track *audio.Track) (sound, error) {
	if track.Seconds() > maxClipLength.Seconds() {
		return sound{isStreamed: true}, nil
	}
	loaded := &clip{length: time.Duration(track.Seconds() * float64(time.Second))}
	if s.loadedLength.Add(int64(loaded.length)) > int64(maxLoadedLength) {
		s.unload(loaded)
		return sound{isStreamed: true}, nil
	}
	frames, err := track.First(track.Frames)
	if err != nil {
		s.unload(loaded)
		return sound{}, err
	}
	if s.ready {
		loaded.voices = loadVoices(frames, track.Rate)
	}
	return sound{clip: loaded}, nil
}

func (s *speaker) finishLoading(name string, entry *sound, loaded sound, err error) {
	if s.sounds[text.Fold(name)] != entry {
		s.unload(loaded.clip) // The file has changed meanwhile.
		return
	}
	if err != nil && !errors.Is(err, audio.ErrChanged) {
		s.warnings.Add(name, err)
	}
	waiting := entry.waiting
	*entry = loaded
	for _, request := range waiting {
		s.start(entry, request)
	}
}

// loadVoices resamples the whole sound, which is slow. Any goroutine may call it, since raylib locks its list of sounds.
func loadVoices(frames []audio.Frame, rate int) []rl.Sound {
	samples := unsafe.Slice((*byte)(unsafe.Pointer(&frames[0])), len(frames)*int(unsafe.Sizeof(frames[0])))
	first := rl.LoadSoundFromWave(rl.NewWave(uint32(len(frames)), uint32(rate), 16, 2, samples))
	if !rl.IsSoundValid(first) {
		return nil
	}
	made := []rl.Sound{first}
	for len(made) < mixer.Overlaps {
		made = append(made, rl.LoadSoundAlias(first))
	}
	return made
}

// unload frees a clip, unless it is nil.
func (s *speaker) unload(c *clip) {
	if c == nil {
		return
	}
	s.loadedLength.Add(-int64(c.length))
	if len(c.voices) > 0 {
		for _, alias := range c.voices[1:] {
			rl.UnloadSoundAlias(alias)
		}
		rl.UnloadSound(c.voices[0])
	}
}
