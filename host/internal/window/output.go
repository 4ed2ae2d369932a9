package window

import (
	"time"
	"unsafe"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/mixer"
)

// A stream has two buffers of this length. A change is heard one or two of them later, and the
// goroutine that fills them may be late by nearly one. Music can wait longer than a loop can.
const (
	musicBuffer   = 100 * time.Millisecond
	effectsBuffer = 40 * time.Millisecond
)

// output carries a mixer's sound to the device. It has a goroutine of its own, so a slow frame is not heard.
// The device could call the mixer itself, but it would then wait for Go's collector, and all sound with it.
type output struct {
	*mixer.Mixer
	wakeUp chan struct{}
	// closing is closed to end the goroutine, which then closes closed.
	closing, closed chan struct{}
}

// openOutput is given the device's rate, or 0 if there is no device. The mixer then only finds problems.
func openOutput(rate int, buffer time.Duration) *output {
	o := &output{Mixer: mixer.New(rate), wakeUp: make(chan struct{}, 1), closing: make(chan struct{}), closed: make(chan struct{})}
	if rate == 0 {
		close(o.closed)
		return o
	}
	frames := make([]mixer.Frame, int(buffer.Seconds()*float64(rate)))
	rl.SetAudioStreamBufferSizeDefault(int32(len(frames)))
	stream := rl.LoadAudioStream(uint32(rate), 32, 2)
	go func() {
		defer close(o.closed)
		if !rl.IsAudioStreamValid(stream) {
			return
		}
		defer rl.UnloadAudioStream(stream)
		for {
			select {
			case <-o.wakeUp:
				o.play(stream, frames, buffer)
			case <-o.closing:
				return
			}
		}
	}()
	return o
}

// play feeds the stream until the mixer has nothing more, and then stops it, since raylib would go on mixing its silence.
// It may use raylib from its goroutine, because raylib locks its list of sounds.
func (o *output) play(stream rl.AudioStream, frames []mixer.Frame, buffer time.Duration) {
	// raylib-go passes the slice's length as the number of frames, however many channels there are.
	levels := unsafe.Slice(&frames[0][0], len(frames))
	rl.PlayAudioStream(stream)
	defer rl.StopAudioStream(stream)
	// Once two silent buffers have been taken, all that came before them has been heard.
	for silentBuffers := 0; silentBuffers < 2; {
		rest := buffer / 6
		for silentBuffers < 2 && !o.IsLoading() && rl.IsAudioStreamProcessed(stream) {
			if o.IsIdle() {
				silentBuffers++
			} else {
				silentBuffers = 0
			}
			o.Mix(frames)
			rl.UpdateAudioStream(stream, levels)
			rest = buffer / 2
		}
		select {
		case <-time.After(rest):
		case <-o.closing:
			return
		}
	}
}

// wake must follow whatever may have given the mixer a voice.
func (o *output) wake() {
	if o.IsIdle() {
		return
	}
	select {
	case o.wakeUp <- struct{}{}:
	default:
	}
}

func (o *output) close() {
	o.Close()
	close(o.closing)
	<-o.closed
}

// deviceRate is found from a sound, because raylib converts each to that rate and has no other way to tell it.
func deviceRate() int {
	probe := rl.LoadSoundFromWave(rl.NewWave(64, 48000, 16, 1, make([]byte, 2*64)))
	if !rl.IsSoundValid(probe) {
		return 0
	}
	defer rl.UnloadSound(probe)
	return int(probe.Stream.SampleRate)
}
