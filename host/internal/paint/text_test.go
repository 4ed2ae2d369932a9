package paint

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"windfall/host/internal/scene"
	"windfall/host/internal/testkit/manual"
)

func sizedLabel(text string, x, y, size float32) scene.Item {
	return scene.Label(text, x, y, size, scene.Bold, scene.Left, scene.Color(0xFFFFFFFF))
}

// isSharp reports whether each glyph has its own size, and sits on the pixel grid.
func isSharp(quads []Quad) bool {
	return !slices.ContainsFunc(quads, func(q Quad) bool {
		left := float64(q.X - q.HalfW)
		return q.ScaleX != 1 || left != math.Floor(left)
	})
}

func TestTextsWhoseSizeIsAnimatedShareAFewGlyphs(t *testing.T) {
	for name, item := range map[string]func(i, tick int, size float32) scene.Item{
		"still":    func(i, _ int, size float32) scene.Item { return sizedLabel(fmt.Sprint("+", i*35), float32(i), 0, size) },
		"all same": func(i, _ int, size float32) scene.Item { return sizedLabel("+1234", float32(i), 0, size) },
		"moving":   func(i, tick int, size float32) scene.Item { return sizedLabel(fmt.Sprint(i), 0, float32(tick), size) },
		"counting": func(i, tick int, size float32) scene.Item { return sizedLabel(fmt.Sprint(tick), float32(i), 0, size) },
		"moving and counting": func(i, tick int, size float32) scene.Item {
			return sizedLabel(fmt.Sprint(1000*i+tick), float32(i), float32(tick), size)
		},
	} {
		r := newRig(t)
		var atFirst int
		// Each step is shown twice, as on a fast display.
		for frame := range 240 {
			var view scene.Scene
			for i := range 200 {
				view.Game = append(view.Game, item(i, frame/2, 20+1.5*float32((frame/2+i*7)%120)))
			}
			quads := r.frame(view, 1).Quads
			if frame < 4 {
				atFirst = r.uploads
			} else if slices.ContainsFunc(quads, func(q Quad) bool { return q.ScaleX > 1 || q.ScaleX < 0.8 }) {
				t.Fatalf("%s: frame %d has a glyph that is magnified, or much shrunk", name, frame)
			}
		}
		if later := r.uploads - atFirst; later > 14*11 {
			t.Errorf("%s: %d more glyphs were rasterised", name, later)
		}
	}
}

func TestGrowingTextGrowsSmoothlyAndIsSharpOnceItRests(t *testing.T) {
	r := newRig(t)
	var quads []Quad
	var size, centreInSizes float32
	for frame := range 400 {
		size = 40 + float32(frame)/8
		quads = r.frame(sceneOf(sizedLabel("HHHH", 0, 0, size)), 1).Quads
		if frame == 2 {
			centreInSizes = quads[3].X / size
		} else if frame > 2 && math.Abs(float64(quads[3].X-centreInSizes*size)) > 1 {
			t.Fatalf("at size %v the last letter is at %v", size, quads[3].X)
		}
	}
	if r.uploads > 16 {
		t.Errorf("%d glyphs were rasterised", r.uploads)
	}
	for range settleFrames {
		quads = r.frame(sceneOf(sizedLabel("HHHH", 0, 0, size)), 1).Quads
	}
	if !isSharp(quads) {
		t.Errorf("got %+v", quads)
	}
}

func TestSteadyTextIsSharpInEveryFrameBesideAnimatedText(t *testing.T) {
	r := newRig(t)
	for frame := range 100 {
		var view scene.Scene
		for i := range frame % 3 {
			view.Game = append(view.Game, sizedLabel("7", float32(i), 0, 30+float32(frame)))
		}
		view.Game = append(view.Game, sizedLabel(fmt.Sprint(frame%10), 100, 100, 21))
		scale := 1 + float32(frame/50) // The window goes fullscreen.
		if quads := r.frame(view, scale).Quads; !isSharp(quads[len(quads)-1:]) {
			t.Fatalf("frame %d: got %+v", frame, quads)
		}
	}
}

func TestTheLargestSharpTextIsStated(t *testing.T) {
	manual.WantLimit(t, "scripting-sharp-text", maxGlyphSize)
}

func TestResizingTheWindowRasterisesFewGlyphs(t *testing.T) {
	r := newRig(t)
	for frame := range 200 {
		r.frame(sceneOf(sizedLabel("A", 0, 0, 100)), 1+float32(frame)/200)
	}
	if r.uploads > 8 {
		t.Errorf("%d glyphs were rasterised", r.uploads)
	}
}

func TestAFrameRasterisesOnlySoMuchAndLaterFramesDoTheRest(t *testing.T) {
	r := newRig(t)
	var view scene.Scene
	for i := range 40 {
		view.Game = append(view.Game, sizedLabel("MW", 0, float32(i), 300+float32(i)))
	}
	if quads := r.frame(view, 1).Quads; len(quads) != 80 || r.uploads > 30 {
		t.Errorf("the first frame has %d quads from %d glyphs", len(quads), r.uploads)
	}
	for range 10 {
		r.frame(view, 1)
	}
	if !isSharp(r.frame(view, 1).Quads) {
		t.Error("the text never became sharp")
	}
	r.wantSteady(view, 1)
}

func TestAccentsAndInvisibleCharactersDrawNoBox(t *testing.T) {
	for given, like := range map[string]string{
		"cafe\u0301 и\u0306":           "caf\u00e9 \u0439",
		"x\u0301y":                     "xy",
		"\u2665\ufe0f!":                "\u2665!",
		"\ufeffa\u200b\u200d\u2060b":   "ab",
		"Vie\u0323\u0302t":             "Viet",
		"9.41\u202fAM\U000E0100\u20e3": "9.41 AM",
	} {
		r := newRig(t)
		got := slices.Clone(r.frame(sceneOf(label(given, scene.Center)), 1).Quads)
		if want := r.frame(sceneOf(label(like, scene.Center)), 1).Quads; !slices.Equal(got, want) {
			t.Errorf("%+q is not drawn as %+q", given, like)
		}
	}
	if quads := newRig(t).frame(sceneOf(label("\u732b", scene.Left)), 1).Quads; len(quads) != 1 {
		t.Errorf("a letter that the font lacks is %+v", quads)
	}
}
