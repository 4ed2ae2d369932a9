package sheet

import (
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
)

func sourcesOf(s *Sheet) string {
	var sources []image.Rectangle
	for _, frame := range s.Frames {
		sources = append(sources, frame.Source)
	}
	return fmt.Sprint(sources)
}

func TestAGridIsCountedAlongItsRows(t *testing.T) {
	for _, c := range []struct {
		options                Options
		width, height, density int
		want                   string
	}{
		{Options{}, 5, 3, 2, "[(0,0)-(5,3)]"},
		{Options{FrameWidth: 2}, 5, 3, 1, "[(0,0)-(2,3) (2,0)-(4,3)]"},
		{Options{FrameWidth: 1, FrameHeight: 1}, 4, 4, 2, "[(0,0)-(2,2) (2,0)-(4,2) (0,2)-(2,4) (2,2)-(4,4)]"},
		{Options{FrameWidth: 4, Margin: 1, Spacing: 2}, 11, 6, 1, "[(1,1)-(5,5) (7,1)-(11,5)]"},
	} {
		s, err := New("a", c.options, &Facts{Width: c.width, Height: c.height, Density: c.density})
		testkit.Must(t, err)
		if got := sourcesOf(s); got != c.want {
			t.Errorf("%+v gives %s", c.options, got)
		}
	}
	_, err := New("a", Options{FrameWidth: 20}, &Facts{Width: 32, Height: 8, Density: 2})
	testkit.WantError(t, err, "no frame of 20×4", "16×4 units at @2x")
	_, err = New("a", Options{FrameWidth: 1, FrameHeight: 1}, &Facts{Width: 256, Height: 256, Density: 1})
	testkit.WantError(t, err, "65536 frames, and the limit is 65535")
}

func exportedAt(x, milliseconds int) string {
	return fmt.Sprintf(`"frame": { "x": %d, "y": 0, "w": 8, "h": 8 }, "rotated": false, "trimmed": false,
		"spriteSourceSize": { "x": 0, "y": 0, "w": 8, "h": 8 }, "sourceSize": { "w": 8, "h": 8 }, "duration": %d`, x, milliseconds)
}

// recorded takes JSON the way that it goes from a file, through a replay, to the scripts.
func recorded(t *testing.T, source string, width, height, density int) *Facts {
	t.Helper()
	atlas, err := ParseAseprite("a.json", []byte(source))
	testkit.Must(t, err)
	content, err := json.Marshal(Facts{Width: width, Height: height, Density: density, Atlas: atlas})
	testkit.Must(t, err)
	facts, err := DecodeFacts(content)
	testkit.Must(t, err)
	return facts
}

func TestFramesKeepTheOrderOfTheFile(t *testing.T) {
	hash := fmt.Sprintf(`{ "frames": { "a 9": { %s }, "a 10": { %s }, "a 9": { %s } }, "meta": {} }`, exportedAt(16, 1), exportedAt(0, 1), exportedAt(8, 1))
	array := fmt.Sprintf(`{ "frames": [ { "filename": "a 9", %s }, { "filename": "a 10", %s }, { "filename": "a 9", %s } ] }`,
		exportedAt(16, 1), exportedAt(0, 1), exportedAt(8, 1))
	utf16 := "\xFF\xFE" + strings.Join(strings.Split(hash, ""), "\x00") + "\x00"
	for _, source := range []string{hash, array, "\uFEFF" + strings.ReplaceAll(hash, "\n", "\r\n"), utf16} {
		s, err := New("a", Options{Pixels: true}, recorded(t, source, 24, 8, 1))
		testkit.Must(t, err)
		nine, _ := s.Atlas.FrameNamed("a 9")
		ten, _ := s.Atlas.FrameNamed("a 10")
		if got := sourcesOf(s); got != "[(16,0)-(24,8) (0,0)-(8,8) (8,0)-(16,8)]" || nine != 0 || ten != 1 {
			t.Errorf("got %s, with the names at %d and %d", got, nine, ten)
		}
	}
}

func TestTrimmingPaddingAndSplittingAreUndone(t *testing.T) {
	s, err := New("a", Options{}, recorded(t, `{ "frames": [
		{ "frame": { "x": 1, "y": 1, "w": 7, "h": 9 }, "spriteSourceSize": { "x": 4, "y": 2, "w": 3, "h": 5 }, "sourceSize": { "w": 8, "h": 8 } },
		{ "frame": { "x": 9, "y": 1, "w": 8, "h": 8 }, "spriteSourceSize": { "x": 24, "y": 8, "w": 8, "h": 8 }, "sourceSize": { "w": 8, "h": 8 } }
	] }`, 20, 20, 1))
	testkit.Must(t, err)
	padded := Cut{Source: image.Rect(3, 3, 6, 8), Size: image.Pt(8, 8), Offset: image.Pt(4, 2)}
	split := Cut{Source: image.Rect(9, 1, 17, 9), Size: image.Pt(8, 8)}
	if s.Frames[0].Cut != padded || s.Frames[1].Cut != split {
		t.Errorf("got %v and %v", s.Frames[0].Cut, s.Frames[1].Cut)
	}
}

func TestTheDataFitsAPictureOfAnotherDensity(t *testing.T) {
	source := `{ "frames": [ { ` + exportedAt(8, 1) + ` } ], "meta": { "size": { "w": 16, "h": 8 } } }`
	for _, c := range []struct{ width, height, density, units int }{{16, 8, 1, 8}, {32, 16, 2, 8}, {16, 8, 2, 4}} {
		s, err := New("a", Options{}, recorded(t, source, c.width, c.height, c.density))
		if err != nil || s.Width != float64(c.units) {
			t.Errorf("%+v gives %+v, %v", c, s, err)
		}
	}
	_, err := New("a", Options{}, recorded(t, source, 12, 8, 1))
	testkit.WantError(t, err, "frame 1 outside the picture, which is 12×8")
}

func TestTagsPlayAsInAseprite(t *testing.T) {
	frames := fmt.Sprintf(`{ %s }, { %s }, { %s }, { %s }`, exportedAt(0, 70), exportedAt(0, 100), exportedAt(0, 200), exportedAt(0, 300))
	// Each digit is the frame that is shown for a tenth of a second.
	for tag, want := range map[string]string{
		`"to": 3, "direction": "forward"`:                         "1223331223331223 0.6",
		`"to": 3, "direction": "reverse"`:                         "3332213332213332 0.6",
		`"to": 3, "direction": "pingpong"`:                        "1223332212233322 0.8",
		`"to": 3, "direction": "pingpong_reverse"`:                "3332212233322122 0.8",
		`"to": 2, "direction": "pingpong"`:                        "1221221221221221 0.3",
		`"to": 1, "direction": "pingpong"`:                        "1111111111111111 0.1",
		`"to": 3, "direction": "forward", "repeat": "2"`:          "1223331223333333 1.2",
		`"to": 3, "direction": "pingpong", "repeat": "1"`:         "1223333333333333 0.6",
		`"to": 3, "direction": "pingpong", "repeat": "2"`:         "1223332211111111 0.9",
		`"to": 3, "direction": "pingpong", "repeat": 3`:           "1223332212233333 1.4",
		`"to": 3, "direction": "pingpong_reverse", "repeat": "2"`: "3332212233333333 1.1",
	} {
		atlas := recorded(t, `{ "frames": [`+frames+`], "meta": { "frameTags": [ { "name": "t", "from": 1, `+tag+` } ] } }`, 8, 8, 1).Atlas
		got := ""
		seconds := 0.0
		for range 16 {
			got += fmt.Sprint(atlas.FrameAt(atlas.Tags[0], seconds))
			for range 6 {
				seconds += 1.0 / 60
			}
		}
		if got = fmt.Sprint(got, " ", atlas.Duration(atlas.Tags[0])); got != want {
			t.Errorf("%s plays %s, want %s", tag, got, want)
		}
		for _, extreme := range []float64{-1e308, -0.01, 1e308} {
			if frame := atlas.FrameAt(atlas.Tags[0], extreme); frame < 1 || frame > atlas.Tags[0].To {
				t.Errorf("%s shows frame %d after %v s", tag, frame, extreme)
			}
		}
	}
}

func TestOtherJSONIsLeftAloneAndDamageIsNamed(t *testing.T) {
	for _, other := range []string{`{ "type": "tileset", "tilewidth": 8 }`, `[1, 2]`, `{ "frames": 4 }`, `{ "frames": [1, 2], "speed": 3 }`} {
		if atlas, err := ParseAseprite("a.json", []byte(other)); atlas != nil || err != nil {
			t.Errorf("%s gives %v, %v", other, atlas, err)
		}
	}
	one := `{ "frames": [ { ` + exportedAt(0, 100) + ` } ], "meta": { "frameTags": [ { "name": "run", "from": 0, "to": 0, "direction": "forward" } ] } }`
	huge := `{ "frame": { "x": %d, "y": 0, "w": 1, "h": 1 }, "sourceSize": { "w": 5000, "h": 5000 } }`
	for source, want := range map[string]string{
		one[:len(one)-9]:               "a.json:2: the JSON ends too soon",
		`{ "frames": fal`:              "a.json:1: the JSON ends too soon",
		"":                             "a.json:1: the JSON ends too soon",
		`{ "frames": {}, "meta": {} }`: "it has no frames",
		strings.Replace(one, `"w": 8`, `"w": "8"`, 1):                            "frame 1: frame.w cannot be the JSON string",
		strings.Replace(one, `"w": 8`, `"w": -8`, 1):                             "frame 1 is -8×8 pixels",
		strings.Replace(one, `"rotated": false`, `"rotated": true`, 1):           "frame 1 is rotated",
		strings.Replace(one, `100`, `0`, 1):                                      "the duration of frame 1",
		strings.Replace(one, `forward`, `sideways`, 1):                           `the tag "run" has the direction "sideways"`,
		strings.Replace(one, `"from": 0`, `"from": 1`, 1):                        "ends before it begins",
		strings.Replace(one, `"to": 0`, `"to": 0, "repeat": "1.5"`, 1):           "a whole number of times",
		fmt.Sprintf(`{ "frames": [`+huge+`, `+huge+`] }`, 0, 1):                  "more pixels together",
		`{ "meta": {}, "frames": [` + strings.Repeat("{},", MaxFrames) + `{}] }`: "65535",
	} {
		_, err := ParseAseprite("a.json", []byte(source))
		testkit.WantError(t, err, want)
	}
}

// Replays hold this text, so it must always be read the same.
func TestRecordedFactsKeepTheirFormat(t *testing.T) {
	const stored = `{"width":16,"height":8,"density":1,"atlas":{"width":16,"height":8,` +
		`"frames":[{"name":"a","source":[1,2,3,4],"place":[2,1,8,8],"ms":50}],` +
		`"tags":[{"name":"t","from":0,"to":0,"direction":"reverse","repeats":2}],` +
		`"slices":[{"name":"s","keys":[{"frame":0,"bounds":[1,2,3,4],"pivot":[1,1]}]}]}}`
	facts, err := DecodeFacts([]byte(stored))
	testkit.Must(t, err)
	if again, _ := json.Marshal(facts); !slices.Equal(again, []byte(stored)) {
		t.Errorf("got %s", again)
	}
	for _, damage := range [][2]string{{`"density":1`, `"density":0`}, {`"ms":50`, `"ms":0`}, {`[2,1,8,8]`, `[2,1,8,99999]`}, {`"width":16`, `"width":-1`}} {
		if _, err := DecodeFacts([]byte(strings.Replace(stored, damage[0], damage[1], 1))); err == nil {
			t.Errorf("%s was accepted", damage[1])
		}
	}
}

func TestTheManualStatesTheLimits(t *testing.T) {
	manual.WantLimit(t, "sprites-frames", MaxFrames)
	manual.WantLimit(t, "sprites-tags", maxTags)
	manual.WantLimit(t, "sprites-slices", maxSlices)
}
