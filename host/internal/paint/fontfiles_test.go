package paint

import (
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"windfall/host/internal/pack"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/typeface"
)

// fakeFonts has one file under every name.
type fakeFonts struct {
	content string
	// delay is for tests whose clock is synctest's.
	delay time.Duration
	reads atomic.Int64
}

func (f *fakeFonts) DecodedSize(pack.AssetKind, string) int64 { return int64(len(f.content)) }

func (f *fakeFonts) Font(string) (*typeface.File, error) {
	f.reads.Add(1)
	time.Sleep(f.delay)
	if f.content == "" {
		return nil, errors.New("no good")
	}
	return typeface.Open([]byte(f.content))
}

// useFont puts a file in force, and returns a family that is laid out as a font is.
func (r *rig) useFont(file *fakeFonts, font testkit.Font) *scene.Family {
	r.t.Cleanup(r.glyphs.files.queue.Close)
	r.UseFonts(file, everything)
	opened, err := typeface.Open([]byte(font.TTF()))
	testkit.Must(r.t, err)
	metrics, err := opened.Metrics()
	testkit.Must(r.t, err)
	return &scene.Family{Members: []scene.Member{{Name: "own", Metrics: metrics}, {}}, LineHeight: scene.LineHeight}
}

func inFamily(text string, size float32, family *scene.Family) scene.Item {
	item := sizedLabel(text, 100, 100, size)
	item.Detail = &scene.Detail{Family: family}
	return item
}

func TestASlowFontHoldsUpOneFrameBrieflyAndReloadsWithNoGap(t *testing.T) {
	inFakeTime(t, 2048, func(t *testing.T, r *rig) {
		font := testkit.BlockFont(500, "a")
		view := sceneOf(inFamily("aZ", 20, r.useFont(&fakeFonts{content: font.TTF(), delay: time.Second}, font)))
		began := time.Now()
		for range 5 {
			if frame := r.frame(view, 1); len(frame.Quads) != 1 || !frame.Unfinished {
				t.Fatalf("while the font loads, got %+v", frame)
			}
		}
		if waited := time.Since(began); waited != usualWait {
			t.Errorf("the frames waited for %v", waited)
		}
		if quads := r.finish(view, 1).Quads; len(quads) != 2 || sourceWidth(quads[0]) != 10 {
			t.Fatalf("got %+v", quads)
		}

		r.UseFonts(&fakeFonts{content: testkit.BlockFont(200, "a").OTF(), delay: time.Second}, everything)
		if quads := r.frame(view, 1).Quads; sourceWidth(quads[0]) != 10 {
			t.Errorf("while the new version loads, got %+v", quads)
		}
		if quads := r.finish(view, 1).Quads; sourceWidth(quads[0]) != 4 {
			t.Errorf("the new version gives %+v", quads)
		}
		r.wantSteady(view, 1)

		r.UseFonts(&fakeFonts{}, everything)
		if quads := r.finish(view, 1).Quads; len(quads) != 2 || len(r.warnings) > 0 {
			t.Errorf("a font that goes bad gives %+v, and repeats the scripts' warning: %q", quads, r.warnings)
		}
	})
}

func TestTextKeepsItsLayoutWhenTheFileIsNotTheRecordedOne(t *testing.T) {
	recorded := testkit.BlockFont(400, "W")
	damagedGlyph := testkit.Font{UnitsPerEm: 1000, Glyphs: map[rune]testkit.Glyph{'W': {Advance: 400, Raw: []byte{1}}}}
	for name, c := range map[string]struct{ content, warning string }{
		"missing":       {"", "no good"},
		"wider":         {testkit.BlockFont(900, "W").TTF(), ""},
		"other letters": {testkit.BlockFont(400, "x").TTF(), ""},
		"damaged glyph": {damagedGlyph.TTF(), "U+0057 'W' cannot be drawn"},
	} {
		r := newRig(t)
		family := r.useFont(&fakeFonts{content: c.content}, recorded)
		r.finish(sceneOf(inFamily("W", 50, family)), 1)
		quads := r.finish(sceneOf(inFamily("WWW", 100, family)), 1).Quads
		if len(quads) != 3 || quads[2].X+quads[2].HalfW > 221 || quads[2].X-quads[2].HalfW < 179 {
			t.Errorf("%s: got %+v", name, quads)
		}
		if len(r.warnings) != min(len(c.warning), 1) || !strings.Contains(strings.Join(r.warnings, ""), c.warning) {
			t.Errorf("%s: warned of %q", name, r.warnings)
		}
	}
}

func TestThousandsOfDifferentGlyphsTakeFewTextures(t *testing.T) {
	var chars []rune
	for i := range rune(12_000) {
		chars = append(chars, 0x4E00+i)
	}
	r := newRigOfSide(t, 512)
	font := testkit.BlockFont(1000, string(chars))
	file := &fakeFonts{content: font.TTF()}
	family := r.useFont(file, font)
	mostPages := 0
	for line := range slices.Chunk(chars, 2) {
		if quads := r.finish(sceneOf(inFamily(string(line), 30, family)), 1).Quads; len(quads) != 2 {
			t.Fatalf("got %+v", quads)
		}
		mostPages = max(mostPages, len(r.live))
	}
	// A page holds 256 of them, so all would take 47.
	if mostPages > 6 || len(r.glyphs.known) > 6*256 || file.reads.Load() != 1 {
		t.Errorf("there were %d pages, %d glyphs and %d readings", mostPages, len(r.glyphs.known), file.reads.Load())
	}
}

func TestFontsThatDoNotFitInMemoryTogetherTakeTurns(t *testing.T) {
	font := testkit.BlockFont(500, "a")
	large := font
	large.Glyphs = map[rune]testkit.Glyph{'a': font.Glyphs['a'], 'b': {Raw: make([]byte, maxFontBytes/3)}}
	r := newRig(t)
	family := r.useFont(&fakeFonts{content: large.TTF()}, font)
	var view scene.Scene
	for _, name := range []string{"a", "b", "c", "d"} {
		named := &scene.Family{Members: slices.Clone(family.Members)}
		named.Members[0].Name = name
		view.Game = append(view.Game, inFamily("a", 20, named))
	}
	if quads := r.finish(view, 1).Quads; len(quads) != 4 {
		t.Errorf("got %+v", quads)
	}
	var bytes int64
	for _, f := range r.glyphs.files.byName {
		if f.file != nil {
			bytes += f.file.Bytes()
		}
	}
	if bytes > maxFontBytes {
		t.Errorf("the fonts take %d bytes", bytes)
	}
	r.wantSteady(view, 1)
}

func TestAPixelFontStaysOnTheGridWhileItMovesAndIsScaled(t *testing.T) {
	r := newRig(t)
	font := testkit.BlockFont(300, "a")
	family := r.useFont(&fakeFonts{content: font.TTF()}, font)
	family.Members[0].Pixels = true
	item := inFamily("aaaaa", 10, family)
	item.Align = scene.Center
	item.Previous, item.Current = scene.Pose{X: 100, Scale: 3}, scene.Pose{X: 103, Y: 1, Scale: 3}
	for step := range 20 {
		quads := r.finish(scene.Scene{Game: []scene.Item{item}, Alpha: float32(step) / 20}, 1).Quads
		for i, q := range quads {
			if !isSharp(quads) || q.X-quads[0].X != float32(9*i) {
				t.Fatalf("at step %d got %+v", step, quads)
			}
		}
	}
}
