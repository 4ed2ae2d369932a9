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
	// curveFrames is how many frames of a sound decide one that is heard.
	curveFrames = 4
)

// voice is one playing of a sound.
type voice struct {
	key    key
	stream *stream
	// isLeaving is set while it fades out, and isOver once it has nothing more to give.
	isLeaving, isOver bool
	hasBegun          bool
	// waits is set if a stream that is behind is waited for.
	waits bool
	// wasReported is set once the stream's failure has been handed on.
	wasReported bool

	fade               fade
	volume, pitch, pan ramp
	// setting is the player's volume, which must not wait for a slow change of the voice's own.
	setting ramp

	// frames are the latest chunk, after the last few of the one before. What is heard
	// is drawn through four of them from place on, and lies between the middle two.
	frames []Frame
	place  float64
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
		frames: make([]Frame, 1, chunkFrames+curveFrames),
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
		step := v.pitch.value() * float64(v.stream.rate.Load()) / rate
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
			if v.needsChunk() && !v.takeChunks() {
				break
			}
			first := int(v.place)
			near, t := (*[curveFrames]Frame)(v.frames[first:]), float32(v.place-float64(first))
			slice[i][0] += left * curve(near[0][0], near[1][0], near[2][0], near[3][0], t)
			slice[i][1] += right * curve(near[0][1], near[1][1], near[2][1], near[3][1], t)
			left += leftSlope
			right += rightSlope
			v.place += step
		}
	}
}

func (v *voice) needsChunk() bool { return int(v.place)+curveFrames > len(v.frames) }

// takeChunks returns false if the stream is behind, or over.
func (v *voice) takeChunks() bool {
	for v.needsChunk() {
		chunk, isOpen := v.nextChunk()
		v.isOver = !isOpen
		if chunk == nil {
			return false
		}
		passed := min(int(v.place), len(v.frames))
		v.place -= float64(passed)
		v.frames = append(v.frames[:0], v.frames[passed:]...)
		for _, frame := range chunk {
			v.frames = append(v.frames, Frame{float32(frame[0]), float32(frame[1])})
		}
	}
	return true
}

// nextChunk returns nil if there is none.
func (v *voice) nextChunk() (chunk []audio.Frame, isOpen bool) {
	if v.waits {
		chunk, isOpen = <-v.stream.chunks
		return chunk, isOpen
	}
	select {
	case chunk, isOpen = <-v.stream.chunks:
		return chunk, isOpen
	default:
		return nil, true
	}
}

// curve is the Catmull-Rom spline, t of the way from b to c. A straight line would dull and roughen high notes.
func curve(a, b, c, d, t float32) float32 {
	return b + t/2*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a)))
}
