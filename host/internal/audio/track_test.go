package audio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"windfall/host/internal/testkit"
)

// sweep is a rising note on each side, so no two moments are alike.
func sweep(seconds float64, side int) float64 {
	return 0.4 * math.Sin(2*math.Pi*([]float64{300, 500}[side]*seconds+50*seconds*seconds))
}

func fixture(t testing.TB, name string) []byte {
	content, err := os.ReadFile("testdata/" + name)
	testkit.Must(t, err)
	return content
}

func open(file []byte) (*Track, error) { return Open("it", bytes.NewReader(file), int64(len(file))) }

func decode(file []byte) ([]Frame, error) {
	track, err := open(file)
	if err != nil {
		return nil, err
	}
	return track.First(1 << 20)
}

func wantSameSound(t *testing.T, what string, file, original []byte) {
	t.Helper()
	want, err := decode(original)
	testkit.Must(t, err)
	if got, err := decode(file); err != nil || !slices.Equal(got, want) {
		t.Errorf("%s: got %d frames that differ from the %d wanted, and %v", what, len(got), len(want), err)
	}
}

func encodedSweeps() []string {
	return []string{"44100-stereo.ogg", "22050-mono.ogg", "44100-stereo.mp3", "48000-mono.mp3", "22050-mono.mp3", "11025-stereo.mp3"}
}

func TestEachFormatGivesTheSoundThatWasEncodedToTheFrame(t *testing.T) {
	for _, name := range encodedSweeps() {
		var rate int
		var layout string
		fmt.Sscanf(name, "%d-%4s", &rate, &layout)
		frames, err := decode(fixture(t, name))
		if err != nil || len(frames) != 2*rate {
			t.Fatalf("%s: %d frames, and %v", name, len(frames), err)
		}
		var power, noise float64
		for i, frame := range frames {
			for side, sample := range frame {
				if layout == "mono" {
					side = 0
				}
				want := sweep(float64(i)/float64(rate), side)
				power += want * want
				noise += math.Pow(float64(sample)/math.MaxInt16-want, 2)
			}
		}
		// Being off by one frame would leave under 24 dB. LAME itself turns a constant bitrate down by 5%.
		if decibels := 10 * math.Log10(power/noise); decibels < 25 {
			t.Errorf("%s: the noise is only %.1f dB down", name, decibels)
		}
	}
}

func TestReadingFromAnyFrameGivesWhatReadingUpToItWould(t *testing.T) {
	files := map[string][]byte{"wav": []byte(testkit.WAV(8000, 2, func(at float64) (float64, float64) { return sweep(at, 0), sweep(at, 1) }))}
	for _, name := range encodedSweeps() {
		files[name] = fixture(t, name)
	}
	for name, file := range files {
		track, err := open(file)
		testkit.Must(t, err)
		whole, err := track.First(track.Frames)
		testkit.Must(t, err)
		for _, start := range []int64{1, 577, track.Frames / 3, track.Frames * 9 / 10, track.Frames - 1} {
			got := make([]Frame, 3000)
			count, err := track.From(start).Read(got)
			if err != nil || !slices.Equal(got[:count], whole[start:min(start+3000, track.Frames)]) {
				t.Errorf("%s differs from frame %d on: %d frames, and %v", name, start, count, err)
			}
		}
	}
}

func TestTagsAndCoverArtAroundAnMP3AreNotPlayed(t *testing.T) {
	plain := fixture(t, "48000-mono.mp3")
	// This picture has what look like the headers of packets.
	picture := bytes.Repeat([]byte("\xFF\xFB\x90\x00 and noise"), 20_000)[:1<<17]
	id3 := slices.Concat([]byte("ID3\x04\x00\x10\x00\x08\x00\x00"), picture, []byte("3DI\x04\x00\x10\x00\x08\x00\x00"))
	wantSameSound(t, "two tags and zeros before", slices.Concat(id3, id3, make([]byte, 700), plain), plain)
	wantSameSound(t, "an APE tag after", slices.Concat(plain, []byte("APETAGEX"), picture), plain)
}

func TestWhatCannotBePlayedSaysWhy(t *testing.T) {
	ogg, mp3 := fixture(t, "44100-stereo.ogg"), fixture(t, "44100-stereo.mp3")
	zeroed := func(file []byte) []byte {
		file = slices.Clone(file)
		clear(file[len(file)/2:][:700])
		return file
	}
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"Opus":             {fixture(t, "opus.ogg"), "it holds Opus"},
		"8000 Hz":          {fixture(t, "8000-mono.mp3"), "save it at 11025 Hz or more"},
		"half an OGG":      {ogg[:len(ogg)*3/4], "it is damaged or cut short"},
		"half an MP3":      {mp3[:len(mp3)/2], "it is damaged or cut short"},
		"a hole in an OGG": {zeroed(ogg), "it is damaged"},
		"a hole in an MP3": {zeroed(mp3), "it is damaged"},
		"two OGGs":         {slices.Concat(ogg, fixture(t, "22050-mono.ogg")), "several tracks"},
		"two rates":        {slices.Concat(mp3, fixture(t, "48000-mono.mp3")), "changes its rate"},
		"words":            {[]byte("no sound at all"), "is not a WAV, OGG or MP3"},
	} {
		_, err := open(c.file)
		if err == nil {
			t.Fatalf("%s was opened", name)
		}
		testkit.WantError(t, err, c.want)
	}
}

// failingFile fails once it is told to.
type failingFile struct {
	io.ReaderAt
	err error
}

func (f *failingFile) ReadAt(into []byte, offset int64) (int, error) {
	if f.err != nil {
		return 0, f.err
	}
	return f.ReaderAt.ReadAt(into, offset)
}

func TestAFailureToReadIsNotTakenForDamageOrForTheEnd(t *testing.T) {
	for _, name := range []string{"44100-stereo.ogg", "44100-stereo.mp3"} {
		content := fixture(t, name)
		file := &failingFile{ReaderAt: bytes.NewReader(content)}
		track, err := Open(name, file, int64(len(content)))
		testkit.Must(t, err)
		reader := track.From(0)
		_, err = reader.Read(make([]Frame, 100))
		testkit.Must(t, err)
		file.err = ErrChanged
		if _, err := reader.Read(make([]Frame, track.Frames)); !errors.Is(err, ErrChanged) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// wantSoundOrError fails if decoding gives neither. A panic or a hang fails the test by itself.
func wantSoundOrError(t *testing.T, file []byte) {
	track, err := open(file)
	if err != nil {
		return
	}
	if frames, err := track.First(5000); err == nil && len(frames) == 0 {
		t.Error("no sound, and no error")
	}
	track.From(track.Frames / 2).Read(make([]Frame, 2000))
}

func TestNoDamageCrashesADecoder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range encodedSweeps() {
		for range 12 {
			file := fixture(t, name)
			for range 3 {
				file[random.IntN(min(len(file), 6000))] = byte(random.Int())
			}
			wantSoundOrError(t, withRightSums(file))
		}
	}
}

func FuzzOpen(f *testing.F) {
	for _, name := range encodedSweeps() {
		f.Add(fixture(f, name))
	}
	f.Fuzz(func(t *testing.T, file []byte) { wantSoundOrError(t, withRightSums(file)) })
}
