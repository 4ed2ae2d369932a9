package mixer

import (
	"windfall/host/internal/audio"
	"windfall/host/internal/scene"
)

const (
	// leastFade is the seconds that any start or stop takes. One that took no time would click.
	leastFade = 0.01
	// glide is the seconds that a change of volume, pitch or pan takes.
	glide = 0.05
	// sliceFrames are mixed with one pitch, and with gains that change in a straight line.
	sliceFrames = 64
)

// voice is one playing of a sound.
type voice struct {
	key    key
	stream *stream
	// isLeaving is set while it fades out, and isOver once it has nothing more to give.
	isLeaving, isOver bool
	hasBegun          bool
	// wasReported is set once the stream's failure has been handed on.
	wasReported bool

	fade               fade
	volume, pitch, pan ramp
	// setting is the player's volume, which must not wait for a slow change of the voice's own.
	setting ramp

	// window has four frames in a row. The place that is heard lies phase of the way from the second to the third.
	window [4]audio.Frame
	phase  float64
	unread []audio.Frame
}

// key tells one playing from another.
type key struct {
	name, id string
	// began is a tick, or negative for a sound that plays once.
	began int
}

func keyOf(cue scene.Cue) key { return key{cue.Name, cue.ID, cue.Began} }

func newVoice(key key, stream *stream, sound scene.Sound, setting float32) *voice {
	return &voice{
		key: key, stream: stream, setting: steady(float64(setting)),
		volume: steady(float64(sound.Volume)), pitch: steady(float64(sound.Pitch)), pan: steady(float64(sound.Pan)),
		// Three frames must be read before the first is second in the window.
		phase: 3,
	}
}

func (v *voice) adjust(sound scene.Sound, volumeSeconds float64) {
	v.volume.moveTo(float64(sound.Volume), max(volumeSeconds, glide))
	v.pitch.moveTo(float64(sound.Pitch), glide)
	v.pan.moveTo(float64(sound.Pan), glide)
}

func (v *voice) enter(seconds float64) {
	v.isLeaving = false
	v.fade.begin(1, seconds)
}

func (v *voice) leave(seconds float64) {
	v.isLeaving = true
	v.fade.begin(0, seconds)
}

// isGone reports whether a voice will never be heard again.
func (v *voice) isGone() bool {
	return v.isLeaving && (v.fade.share.isDone() || !v.hasBegun || v.isOver)
}

func (v *voice) gains() (left, right float32) {
	const fullScale = 1 << 15
	gain := v.fade.gain() * v.volume.value() * v.setting.value() / fullScale
	panLeft, panRight := panGains(v.pan.value())
	return float32(gain * panLeft), float32(gain * panRight)
}

// addTo mixes the voice into out. With holdsFade, its fade stands still meanwhile.
func (v *voice) addTo(out []Frame, rate float64, holdsFade bool) {
	for len(out) > 0 && !v.isOver {
		slice := out[:min(sliceFrames, len(out))]
		out = out[len(slice):]
		seconds := float64(len(slice)) / rate

		left, right := v.gains()
		step := v.pitch.value() * float64(v.stream.rate) / rate
		if !holdsFade {
			v.fade.share.advance(seconds)
		}
		v.volume.advance(seconds)
		v.setting.advance(seconds)
		v.pitch.advance(seconds)
		v.pan.advance(seconds)
		endLeft, endRight := v.gains()
		leftSlope, rightSlope := (endLeft-left)/float32(len(slice)), (endRight-right)/float32(len(slice))

		for i := range slice {
			if !v.catchUp() {
				break
			}
			slice[i][0] += v.level(0) * (left + leftSlope*float32(i))
			slice[i][1] += v.level(1) * (right + rightSlope*float32(i))
			v.phase += step
		}
	}
}

// catchUp moves the window to the place that is heard. It returns false if the stream is behind, or over.
func (v *voice) catchUp() bool {
	for ; v.phase >= 1; v.phase-- {
		if len(v.unread) == 0 && !v.takeChunk() {
			return false
		}
		v.window = [4]audio.Frame{v.window[1], v.window[2], v.window[3], v.unread[0]}
		v.unread = v.unread[1:]
	}
	return true
}

func (v *voice) takeChunk() bool {
	select {
	case chunk, isOpen := <-v.stream.chunks:
		v.unread = chunk
		v.isOver = !isOpen
		return isOpen
	default:
		return false
	}
}

// level is a Catmull-Rom curve through the window. A straight line would dull and roughen high notes.
func (v *voice) level(channel int) float32 {
	a, b := float32(v.window[0][channel]), float32(v.window[1][channel])
	c, d := float32(v.window[2][channel]), float32(v.window[3][channel])
	t := float32(v.phase)
	return b + t/2*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a)))
}
