package window

import (
	"encoding/binary"
	"fmt"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/pack"
)

// musicFrames is the size of each of a stream's two buffers. One lasts longer than a slow frame usually does.
const musicFrames = 8192

// music is a sound that loops. It is streamed, because starting a sound again
// would leave a gap of up to a frame.
type music struct {
	name string
	// request numbers the wish for this music, so that a wave that was read for an earlier one is dropped.
	request int
	volume  float32
	wave    pack.Wave
	stream  rl.AudioStream
	// buffer is nil if nothing plays. next is the place in the wave, in bytes.
	buffer []int16
	next   int
}

func (s *speaker) setMusic(name string, volume float32) {
	if name != s.music.name {
		s.stopMusic()
		s.music.name = name
		if name != "" {
			s.loadMusic()
		}
	}
	s.music.volume = volume
	if s.music.buffer != nil {
		rl.SetAudioStreamVolume(s.music.stream, volume)
	}
}

func (s *speaker) loadMusic() {
	assets, name, request := s.assets, s.music.name, s.music.request
	size := func() int64 { return assets.DecodedSize(pack.Sounds, name) }
	s.queue.Start(size, func() func() {
		wave, err := assets.Sound(name)
		return func() {
			switch {
			case request != s.music.request:
			case err != nil:
				s.warn(fmt.Errorf("music %.60q: %w", name, err))
			case s.ready:
				s.startMusic(wave)
			}
		}
	})
}

func (s *speaker) startMusic(wave pack.Wave) {
	m := &s.music
	rl.SetAudioStreamBufferSizeDefault(musicFrames)
	m.stream = rl.LoadAudioStream(uint32(wave.Rate), 16, uint32(wave.Channels))
	if rl.IsAudioStreamValid(m.stream) {
		m.wave = wave
		m.buffer = make([]int16, musicFrames*wave.Channels)
		rl.SetAudioStreamVolume(m.stream, m.volume)
		rl.PlayAudioStream(m.stream)
	}
}

func (s *speaker) stopMusic() {
	if s.music.buffer != nil {
		rl.UnloadAudioStream(s.music.stream)
	}
	s.music = music{request: s.music.request + 1}
}

// feedMusic fills one buffer if one is free, which is enough: it is called at least once a frame.
func (s *speaker) feedMusic() {
	m := &s.music
	if m.buffer == nil || !rl.IsAudioStreamProcessed(m.stream) {
		return
	}
	for i := range m.buffer {
		m.buffer[i] = int16(binary.LittleEndian.Uint16(m.wave.PCM[m.next:]))
		m.next = (m.next + 2) % len(m.wave.PCM)
	}
	// raylib-go passes the slice's length as the number of frames, however many channels there are.
	rl.UpdateAudioStream(m.stream, m.buffer[:musicFrames])
}
