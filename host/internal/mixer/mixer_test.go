package mixer

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"windfall/host/internal/audio"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
)

const rate = 8000

// rig is a mixer whose sounds a test makes up.
type rig struct {
	*Mixer
	t *testing.T
	// files maps names to contents. The sound "slow" is not found until loaded is closed.
	files  sync.Map
	loaded chan struct{}
}

func newRig(t *testing.T) *rig {
	r := &rig{Mixer: New(rate), t: t, loaded: make(chan struct{})}
	r.files.Store("left", testkit.SteadyWAV(0.1, 0.5, 0))
	r.files.Store("right", testkit.SteadyWAV(0.1, 0, 0.5))
	r.files.Store("slow", testkit.SteadyWAV(0.1, 0, 0.5))
	r.files.Store("both", testkit.SteadyWAV(0.1, 0.5, 0.5))
	// The level of this one tells the seconds into it, in tenths.
	r.files.Store("clock", testkit.WAV(rate, 10, func(at float64) (float64, float64) { return at / 10, 0 }))
	r.Use(r.open, nil)
	t.Cleanup(r.Close)
	return r
}

func (r *rig) open(name string) (*audio.Track, error) {
	if name == "slow" {
		<-r.loaded
	}
	file, found := r.files.Load(name)
	if !found {
		return nil, errors.New("no such sound")
	}
	return audio.Open(name, strings.NewReader(file.(string)), int64(len(file.(string))))
}

// hear waits for the decoding before each piece, so the result does not depend on the machine's speed.
func (r *rig) hear(seconds float64) []Frame {
	out := make([]Frame, int(seconds*rate))
	for piece := range slices.Chunk(out, 256) {
		for _, v := range r.voices {
			for !v.stream.isReady() && !r.isHeldBack(v) {
				time.Sleep(100 * time.Microsecond)
			}
		}
		r.Mix(piece)
	}
	return out
}

func (r *rig) isHeldBack(v *voice) bool {
	select {
	case <-r.loaded:
		return false
	default:
		return v.key.name == "slow"
	}
}

func (r *rig) wantAfter(seconds, left, right float64) {
	r.t.Helper()
	heard := r.hear(seconds)
	if got := heard[len(heard)-1]; math.Abs(float64(got[0])-left) > 0.002 || math.Abs(float64(got[1])-right) > 0.002 {
		r.t.Errorf("heard %v, want %.3f and %.3f", got, left, right)
	}
}

func cue(name string, began int, fade float32) scene.Cue {
	return scene.Cue{Sound: scene.Sound{Name: name, Volume: 1, Pitch: 1}, Began: began, Fade: fade}
}

// wantNoClick allows the steps of the quickest fade.
func wantNoClick(t *testing.T, frames []Frame) {
	t.Helper()
	for i := 1; i < len(frames); i++ {
		for side := range 2 {
			if step := math.Abs(float64(frames[i][side] - frames[i-1][side])); step > 0.015 {
				t.Fatalf("frame %d jumps from %v to %v", i, frames[i-1], frames[i])
			}
		}
	}
}

func TestACrossFadeKeepsItsPowerEvenIfTheMusicChangesBack(t *testing.T) {
	r := newRig(t)
	r.SetMusic(cue("left", 0, 0), 1)
	r.wantAfter(0.1, 0.5, 0)
	r.SetMusic(cue("right", 1, 2), 1)
	heard := r.hear(0.5)
	if got := heard[len(heard)-1]; math.Abs(float64(got[1])-0.5*math.Sin(math.Pi/8)) > 0.002 {
		t.Errorf("a quarter of the way, heard %v", got)
	}
	for range 60 {
		r.SetMusic(cue("left", 0, 1), 1)
		heard = append(heard, r.hear(0.02)...)
	}
	wantNoClick(t, heard)
	for i, frame := range heard {
		if level := math.Hypot(float64(frame[0]), float64(frame[1])); math.Abs(level-0.5) > 0.001 {
			t.Fatalf("frame %d is %v", i, frame)
		}
	}
	r.wantAfter(0.01, 0.5, 0)
	r.SetMusic(cue("", 2, 1), 1)
	r.wantAfter(0.5, 0.5*math.Sqrt(0.5), 0)
	r.wantAfter(0.6, 0, 0)
	if !r.IsIdle() || len(r.voices) > 0 {
		t.Errorf("%d voices are left", len(r.voices))
	}
}

func TestTheOldMusicPlaysOnWhileTheNewLoads(t *testing.T) {
	r := newRig(t)
	r.SetMusic(cue("left", 0, 0), 1)
	r.hear(0.1)
	r.SetMusic(cue("slow", 1, 1), 1)
	r.wantAfter(2, 0.5, 0)
	close(r.loaded)
	r.wantAfter(0.5, 0.5*math.Sqrt(0.5), 0.5*math.Sqrt(0.5))
}

func TestMusicStartsAtItsPositionAndIsThenLeftAlone(t *testing.T) {
	r := newRig(t)
	music := cue("clock", 0, 0)
	music.Position = 23
	r.SetMusic(music, 1)
	r.wantAfter(1, 0.4, 0)
	music.Position = 1
	r.SetMusic(music, 1)
	r.wantAfter(1, 0.5, 0)
	music.Began = 5
	r.SetMusic(music, 1)
	r.wantAfter(1, 0.2, 0)
}

func TestTheMusicsVolumeTakesItsFadeAndThePlayersDoesNot(t *testing.T) {
	r := newRig(t)
	music := cue("left", 0, 0)
	r.SetMusic(music, 1)
	music.Volume, music.Fade = 0, 2
	r.SetMusic(music, 1)
	r.wantAfter(0.9, 0.275, 0)
	r.SetMusic(music, 0.5)
	r.wantAfter(0.1, 0.125, 0)
}

func TestATrackRepeatsToTheFrame(t *testing.T) {
	// The first is decoded once, and the others for each lap.
	for _, name := range []string{"22050-mono.ogg", "44100-stereo.ogg", "44100-stereo.mp3"} {
		r := newRig(t)
		r.files.Store(name, testkit.Read(t, "host/internal/audio/testdata/"+name))
		track, err := r.open(name)
		testkit.Must(t, err)
		want, err := track.First(track.Frames)
		testkit.Must(t, err)
		r.Mixer.rate = float64(track.Rate)
		r.SetMusic(cue(name, 0, 0), 1)
		heard := r.hear(4.5 * float64(track.Rate) / rate)
		for i := 1000; i < len(heard); i++ {
			if got := heard[i][0] * (1 << 15); got != float32(want[i%len(want)][0]) {
				t.Fatalf("%s: frame %d is %v, want %v", name, i, got, want[i%len(want)][0])
			}
		}
	}
}

func TestAnotherRateAndAPitchGiveTheRightNote(t *testing.T) {
	r := newRig(t)
	r.files.Store("note", testkit.WAV(11025, 1, func(at float64) (float64, float64) { return math.Sin(2*math.Pi*400*at) / 2, 0 }))
	loop := cue("note", 0, 0)
	loop.Pitch = 1.5
	r.SetLoops([]scene.Cue{loop}, 1)
	for i, frame := range r.hear(2)[200:] {
		if want := math.Sin(2*math.Pi*600*float64(i+200)/rate) / 2; math.Abs(float64(frame[0])-want) > 0.001 {
			t.Fatalf("frame %d is %v, want %v", i+200, frame[0], want)
		}
	}
}

func TestLoopsStartChangeAndStopWithNoClick(t *testing.T) {
	r := newRig(t)
	first, second := cue("both", 0, 0), cue("both", 0, 0)
	second.ID, second.Pan, second.Volume = "2", 1, 0.5
	leftOnly := first
	leftOnly.Pan = -1
	const atOneSide = 1 / 0.6875
	heard := []Frame{{}}
	for _, step := range []struct {
		loops       []scene.Cue
		left, right float64
	}{
		{[]scene.Cue{first}, 0.5, 0.5},
		{[]scene.Cue{leftOnly}, 0.5 * atOneSide, 0},
		{[]scene.Cue{leftOnly, second}, 0.5 * atOneSide, 0.25 * atOneSide},
		{[]scene.Cue{second}, 0, 0.25 * atOneSide},
		{nil, 0, 0},
	} {
		r.SetLoops(step.loops, 1)
		heard = append(heard, r.hear(0.2)...)
		r.wantAfter(0.001, step.left, step.right)
	}
	wantNoClick(t, heard)
}

func TestAProblemIsToldOnceAndASavedFileIsHeard(t *testing.T) {
	r := newRig(t)
	var problems []Problem
	for range 3 {
		r.SetMusic(cue("new", 0, 0), 1)
		r.wantAfter(0.1, 0, 0)
		problems = append(problems, r.TakeProblems()...)
	}
	if len(problems) != 1 || problems[0].Name != "new" {
		t.Errorf("got %v", problems)
	}
	for _, level := range []float64{0.25, 0.5} {
		r.files.Store("new", testkit.SteadyWAV(0.1, level, 0))
		r.Use(r.open, func(name string) bool { return name == "new" })
		r.SetMusic(cue("new", 0, 0), 1)
		r.wantAfter(0.1, level, 0)
	}
}

func TestASoundPlaysOnceBesideTheLoopsAndOverlapsItselfOnlySoOften(t *testing.T) {
	r := newRig(t)
	for range 10 {
		r.Play(scene.Sound{Name: "left", Volume: 0.1, Pitch: 1})
	}
	r.SetLoops(nil, 0)
	r.wantAfter(0.05, Overlaps*0.05, 0)
	r.wantAfter(0.1, 0, 0)
	if problems := r.TakeProblems(); len(problems) > 0 || len(r.voices) > 0 {
		t.Errorf("%d voices are left, with %v", len(r.voices), problems)
	}
	manual.WantLimit(t, "sound-streams", MaxPlaying)
}

func TestChangingTheMusicInEveryStepIsBounded(t *testing.T) {
	r := newRig(t)
	for tick := range 100 {
		r.SetMusic(cue("left", tick, 60), 1)
		r.hear(0.02)
	}
	if len(r.voices) > maxLeaving+1 {
		t.Errorf("there are %d voices", len(r.voices))
	}
}

func TestALongTrackTakesLittleMemory(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	r := newRig(t)
	r.files.Store("long", testkit.Read(t, "host/internal/audio/testdata/silence.ogg"))
	before := heap()
	r.SetMusic(cue("long", 0, 0), 1)
	for range 4 {
		r.hear(60)
		if grown := heap() - before; grown > 2<<20 || r.IsIdle() {
			t.Fatalf("the heap has grown by %d bytes, with %v", grown, r.TakeProblems())
		}
	}
}

func BenchmarkASecondOfMusic(b *testing.B) {
	wav := testkit.SteadyWAV(100, 0.5, 0.5)
	m := New(48000)
	defer m.Close()
	m.Use(func(string) (*audio.Track, error) { return audio.Open("", strings.NewReader(wav), int64(len(wav))) }, nil)
	m.SetMusic(cue("music", 0, 0), 1)
	second := make([]Frame, 48000)
	for b.Loop() {
		for !m.voices[0].stream.isReady() {
			runtime.Gosched()
		}
		m.Mix(second)
	}
}
