package window

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

// These tests read the samples that reach the device. Most of their sounds are steady levels, so one sample tells what is playing.

// inMiddle is the gain that raylib gives each side of a sound that is not panned.
const inMiddle = 0.6875

// listener goes through what a desktop has played, in order.
type listener struct {
	*desktop.Desktop
	heard func() [][2]float32
	// next is the first frame that has not been looked at.
	next int
}

func newListener(t *testing.T) *listener {
	d := desktop.New(t)
	testkit.Write(t, d.GameDir()+"/settings.json", `{"version": 1, "music_volume": 100, "effects_volume": 100}`)
	return &listener{Desktop: d, heard: d.Record()}
}

// awaitFrames waits for 10 ms of frames that all match. It returns those that came since the last wait, up to their end.
func (l *listener) awaitFrames(what string, matches func(left, right float64) bool) [][2]float32 {
	l.T.Helper()
	const needed = 480
	start, inARow := l.next, 0
	l.Await(what, func() bool {
		for frames := l.heard(); l.next < len(frames) && inARow < needed; l.next++ {
			inARow++
			if !matches(float64(frames[l.next][0]), float64(frames[l.next][1])) {
				inARow = 0
			}
		}
		return inARow == needed
	})
	return l.heard()[start:l.next]
}

func (l *listener) awaitLevels(left, right float64) [][2]float32 {
	l.T.Helper()
	return l.awaitFrames(fmt.Sprint("the levels ", left, " and ", right), func(gotLeft, gotRight float64) bool {
		return math.Abs(gotLeft-left) < 1e-4 && math.Abs(gotRight-right) < 1e-4
	})
}

func TestShortSoundsLongSoundsAndLoopsArePannedAlike(t *testing.T) {
	l := newListener(t)
	l.Save("assets/short.wav", testkit.SteadyWAV(0.3, 0.5, 0.5))
	l.Save("assets/long.wav", testkit.SteadyWAV(11, 0.25, 0.25))
	l.Save("main.lua", testkit.MainLua(`function init() state.step = 0 end
		function update()
			if not input.pressed.primary then return end
			state.step = state.step + 1
			if state.step <= 5 then game.play("short", { pan = ({ -1, 0.5, 1, 1 })[state.step] }) end
			if state.step == 6 then game.loop("short", { pan = 0.5 }) end
			if state.step == 7 then game.stop("short") game.play("long", { pan = -1 }) end
		end`))
	l.Play("--fps", "20")
	// The fifth has the voice that the first had, and must not have its pan.
	halfRight := [2]float64{0.5 * 0.3671875, 0.5 * 0.9140625}
	for _, want := range [][2]float64{{0.5, 0}, halfRight, {0, 0.5}, {0, 0.5}, {0.5 * inMiddle, 0.5 * inMiddle}} {
		l.Xdotool("key", "space")
		l.awaitLevels(want[0], want[1])
		l.awaitLevels(0, 0)
	}
	l.Xdotool("key", "space")
	l.awaitLevels(halfRight[0], halfRight[1])
	l.Xdotool("key", "space")
	l.awaitLevels(0.25, 0)
}

func TestMusicCrossFadesAndARewindBringsBackTheOldTrackAtItsPlace(t *testing.T) {
	l := newListener(t)
	// The first track is on the left, and rises slowly from a half, so its level tells the seconds into it.
	const risePerSecond = 0.002
	l.Save("assets/first.wav", testkit.WAV(4000, 200, func(at float64) (float64, float64) { return 0.5 + risePerSecond*at, 0 }))
	l.Save("assets/second.wav", testkit.SteadyWAV(1, 0, 0.5))
	l.Save("main.lua", testkit.MainLua(`game.declare { music = "first" }
		function update()
			if game.tick == 90 then game.music("second", { fade = 0.5 }) end
			if game.tick == 180 then print("late") end
		end`))
	l.Play("--fps", "20")
	l.awaitFrames("the first track", func(left, _ float64) bool { return left >= 0.5*inMiddle })
	fade := l.awaitLevels(0, 0.5*inMiddle)
	// A busy machine may leave gaps, so this counts the frames that are right. Half of the fade is 12,000.
	withEqualPower := slices.DeleteFunc(slices.Clone(fade), func(f [2]float32) bool {
		return min(f[0], f[1]) < 0.1 || math.Abs(math.Hypot(float64(f[0]), float64(f[1]))/inMiddle-0.5) > 0.03
	})
	if len(withEqualPower) < 12_000 || len(withEqualPower) > 16_000 {
		t.Errorf("both tracks were heard, at an equal power, in %d frames", len(withEqualPower))
	}

	l.AwaitText(&l.Stdout, "late")
	l.Xdotool("keydown", "BackSpace")
	back := l.awaitFrames("the first track again", func(left, right float64) bool { return left >= 0.5*inMiddle && right == 0 })
	l.Xdotool("keyup", "BackSpace")
	// It began again just before tick 90, and has had a tenth of a second to fade in.
	if seconds := (float64(back[len(back)-1][0])/inMiddle - 0.5) / risePerSecond; seconds < 0.4 || seconds > 1.7 {
		t.Errorf("the first track came back %.2f s in", seconds)
	}
}

func TestCompressedSoundsPlayReloadAndAreWarnedOfOnce(t *testing.T) {
	encoded := func(name string) string { return testkit.Read(t, "host/internal/audio/testdata/"+name) }
	l := newListener(t)
	l.Save("assets/Tune.OGG", encoded("opus.ogg"))
	l.Save("assets/hum.mp3", encoded("44100-stereo.mp3")[:3000])
	l.Save("main.lua", testkit.MainLua(`function update() game.music("tune") game.loop("hum", { pan = 1 }) end`))
	l.Play("--fps", "20")
	l.AwaitText(&l.Stderr, `music "tune": assets/Tune.OGG holds Opus`)
	l.AwaitText(&l.Stderr, `sound "hum": assets/hum.mp3 is damaged or cut short`)

	l.Save("assets/hum.mp3", encoded("44100-stereo.mp3"))
	l.awaitFrames("the loop", func(left, right float64) bool { return math.Abs(left) < 1e-6 && right != 0 })
	l.Save("assets/Tune.OGG", encoded("44100-stereo.ogg"))
	l.awaitFrames("the music", func(left, _ float64) bool { return math.Abs(left) > 1e-6 })
	if code := l.Close(); code != 0 || strings.Count(l.Stderr.String(), "Opus") != 1 || strings.Count(l.Stderr.String(), "cut short") != 1 {
		t.Errorf("exit code %d, and on stderr: %s", code, l.Stderr.String())
	}
}

func TestSmallFilesThatHoldMuchSoundAreStreamedUpToALimit(t *testing.T) {
	l := newListener(t)
	for i := range 33 {
		l.Save(fmt.Sprintf("assets/long%d.ogg", i), testkit.Read(t, "host/internal/audio/testdata/silence.ogg"))
	}
	l.Save("main.lua", testkit.MainLua(`function init() for i = 0, 32 do game.play("long" .. i) end end`))
	l.Play("--fps", "20")
	l.AwaitText(&l.Stderr, "32 long sounds are playing, which is the limit")
	// Decoded whole, each would take 115 MB.
	memory, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", l.Process.Pid))
	testkit.Must(t, err)
	var pages, resident int
	fmt.Sscan(string(memory), &pages, &resident)
	if bytes := resident * os.Getpagesize(); bytes == 0 || bytes > 600<<20 {
		t.Errorf("the game takes %d MiB", bytes>>20)
	}
}
