package pack

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/audio"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
)

func encoded(t *testing.T, name string) string {
	return testkit.Read(t, "host/internal/audio/testdata/"+name)
}

// longWAV takes several blocks.
func longWAV() string {
	return testkit.WAV(44100, 5, func(at float64) (float64, float64) { return at / 5, math.Sin(at * at * 999) })
}

func TestWAVWinsInOneFolderAndALaterModWinsInAnyFormat(t *testing.T) {
	wav, ogg, mp3 := testkit.SteadyWAV(0.1, 0, 0), encoded(t, "22050-mono.ogg"), encoded(t, "48000-mono.mp3")
	dir := testkit.WriteAll(t, t.TempDir(),
		"a/assets/All.WAV", wav, "a/assets/all.ogg", ogg, "a/assets/all.mp3", mp3, "a/assets/Two.OGG", ogg, "a/assets/two.mp3", mp3,
		"a/assets/later.wav", wav, "b.zip", testkit.Zip(t, "assets/Later.MP3", mp3, "assets/misnamed.ogg", mp3))
	assets := sourcesIn(dir, "a", "b.zip").Read().Assets
	for name, rate := range map[string]int{"all": 8000, "two": 22050, "later": 48000, "misnamed": 48000} {
		if track, err := assets.Sound(name); err != nil || track.Rate != rate {
			t.Errorf("%s: got %+v, %v", name, track, err)
		}
	}
}

func TestASoundThatCannotBePlayedIsNamed(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "m/assets/voice.ogg", encoded(t, "opus.ogg"), "m/assets/blank.mp3", "",
		"m/assets/song.mp3", "fLaC\x00\x00\x00\x22", "m/assets/twice.ogg.ogg", "", "m/assets/big.ogg", "")
	testkit.Must(t, os.Truncate(filepath.Join(dir, "m/assets/big.ogg"), maxSoundBytes+1))
	assets := sourcesIn(dir, "m").Read().Assets
	for name, want := range map[string]string{
		"voice":     "[m] assets/voice.ogg holds Opus",
		"blank":     "blank.mp3 is empty",
		"song":      "song.mp3 is not an MP3 file, but FLAC",
		"twice":     "twice.ogg.ogg has its extension twice",
		"voice.OGG": "leave .ogg out of the name",
		"big":       "big.ogg is larger than 512 MiB",
	} {
		_, err := assets.Sound(name)
		testkit.WantError(t, err, want)
	}
	manual.WantLimit(t, "sound-file-mib", maxSoundBytes>>20)
}

func TestALongSoundIsReadFromAnywhereAndItsFileIsNotKeptOpen(t *testing.T) {
	wav := longWAV()
	inMemory, err := audio.Open("", strings.NewReader(wav), int64(len(wav)))
	testkit.Must(t, err)
	want, err := inMemory.First(inMemory.Frames)
	testkit.Must(t, err)

	dir := testkit.WriteAll(t, t.TempDir(), "m/assets/long.wav", wav, "m.zip", testkit.Zip(t, "assets/long.wav", wav))
	for mod, file := range map[string]string{"m": "m/assets/long.wav", "m.zip": "m.zip"} {
		track, err := sourcesIn(dir, mod).Read().Assets.Sound("long")
		testkit.Must(t, err)
		got := make([]audio.Frame, 100_000)
		for _, start := range []int64{120_000, 7, 60_000} {
			if _, err := track.From(start).Read(got); err != nil || !slices.Equal(got, want[start:][:len(got)]) {
				t.Errorf("%s differs from frame %d on, with %v", mod, start, err)
			}
		}
		// Only Linux lists the open files there. On Windows, the writing below would fail.
		handles, _ := filepath.Glob("/proc/self/fd/*")
		for _, handle := range handles {
			if target, _ := os.Readlink(handle); strings.HasPrefix(target, dir) {
				t.Errorf("%s is open", target)
			}
		}
		testkit.Write(t, filepath.Join(dir, file), testkit.Zip(t, "assets/long.wav", wav[:1000]))
		if _, err := track.From(0).Read(got); !errors.Is(err, audio.ErrChanged) {
			t.Errorf("%s: after a save, got %v", mod, err)
		}
	}
}
