package typeface

import (
	"bytes"
	"compress/flate"
	"image"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
)

func open(t testing.TB, content string) (*File, *scene.Metrics) {
	t.Helper()
	file, err := Open([]byte(content))
	testkit.Must(t, err)
	metrics, err := file.Metrics()
	testkit.Must(t, err)
	return file, metrics
}

func withTables(font testkit.Font, tables map[string][]byte) testkit.Font {
	font.Tables = tables
	return font
}

func TestEachKindOfFileGivesTheSameMetricsAndGlyphs(t *testing.T) {
	font := testkit.BlockFont(600, "HIあ𠮷")
	want := &scene.Metrics{UnitsPerEm: 1000, CapHeight: 700, Ranges: []scene.CharRange{
		{First: 'H', Last: 'I', Advance: 600}, {First: 'あ', Last: 'あ', Advance: 600}, {First: '𠮷', Last: '𠮷', Advance: 600},
	}}
	junk := []byte("of no use to anyone")
	padded := append(bytes.Repeat(testkit.Words(600, 0), 5), junk...)
	for kind, content := range map[string]string{
		"TTF":                 font.TTF(),
		"OTF":                 font.OTF(),
		"collection":          testkit.TTC(font, testkit.BlockFont(1, "x")),
		"odd optional tables": withTables(font, map[string][]byte{"kern": junk, "GPOS": junk, "post": junk, "OS/2": junk}).TTF(),
		"padded":              withTables(font, map[string][]byte{"hmtx": padded}).TTF(),
		"variable":            withTables(font, map[string][]byte{"fvar": junk, "gvar": junk}).TTF(),
	} {
		file, metrics := open(t, content)
		if !reflect.DeepEqual(metrics, want) {
			t.Errorf("%s: got %+v", kind, metrics)
		}
		raster, err := file.Rasterise(Request{Char: '𠮷', Size: fixed.I(20)})
		testkit.Must(t, err)
		if raster.Mask.Rect != image.Rect(0, -14, 12, 0) || slices.Min(raster.Mask.Pix) != 0xFF {
			t.Errorf("%s: got %+v", kind, raster.Mask)
		}
	}
}

func TestASymbolFontHasItsLettersWhereTheyAreTyped(t *testing.T) {
	content := strings.Replace(testkit.BlockFont(600, "\uF041").TTF(), "\x00\x01\x00\x03\x00\x0A", "\x00\x01\x00\x03\x00\x00", 1)
	if file, _ := open(t, content); !file.Has('A') || file.Has('B') {
		t.Error("the font has the wrong letters")
	}
	if file, _ := open(t, testkit.BlockFont(600, "\uF041").TTF()); file.Has('A') {
		t.Error("an icon is taken for a letter")
	}
}

func TestAFontThatCannotBeUsedSaysWhy(t *testing.T) {
	font := testkit.BlockFont(600, "Hi")
	whole := font.TTF()
	for want, content := range map[string]string{
		"is not a font":        "wOF2" + whole,
		"is cut short":         whole[:len(whole)-20],
		"has no cmap table":    withTables(font, map[string][]byte{"cmap": nil}).TTF(),
		"colour emoji":         withTables(font, map[string][]byte{"glyf": nil, "CBDT": {1}}).TTF(),
		"use a static version": withTables(font, map[string][]byte{"glyf": nil, "CFF2": {1}}).TTF(),
		"has 3 units per em":   testkit.Font{UnitsPerEm: 3, Glyphs: font.Glyphs}.TTF(),
		"has no characters":    testkit.Font{UnitsPerEm: 1000}.TTF(),
	} {
		file, err := Open([]byte(content))
		if err == nil {
			_, err = file.Metrics()
		}
		testkit.WantError(t, err, want)
	}
}

// nestedGlyphs has an A that is made of 8 Bs, and so on down to a G of so many points.
func nestedGlyphs(points int) string {
	const hasOffsets, hasMore, stillPointRepeated = 0x02, 0x20, 0x39
	font := testkit.Font{UnitsPerEm: 1000, Glyphs: map[rune]testkit.Glyph{}}
	for i, char := range "ABCDEF" {
		parts := bytes.Repeat(testkit.Words(hasOffsets|hasMore, i+2, 0), 7)
		font.Glyphs[char] = testkit.Glyph{Raw: slices.Concat(testkit.Words(-1, 0, 0, 0, 0), parts, testkit.Words(hasOffsets, i+2, 0))}
	}
	flags := bytes.Repeat([]byte{stillPointRepeated, 255}, points/256)
	font.Glyphs['G'] = testkit.Glyph{Raw: append(testkit.Words(1, 0, 0, 0, 0, points-1, 0), flags...)}
	return font.TTF()
}

// nestedSubroutines has an A that calls a subroutine which calls another 50 times, and so on, 9 deep.
func nestedSubroutines() string {
	const first, call, back, endChar = 32, 29, 11, 14
	font := testkit.Font{UnitsPerEm: 1000, Glyphs: map[rune]testkit.Glyph{'A': {Raw: []byte{first, call, endChar}}}}
	for i := range byte(8) {
		font.Subroutines = append(font.Subroutines, append(bytes.Repeat([]byte{first + i + 1, call}, 50), back))
	}
	font.Subroutines = append(font.Subroutines, []byte{back})
	return font.OTF()
}

func TestAGlyphThatWouldTakeHoursOrGigabytesIsRefused(t *testing.T) {
	huge := testkit.Font{UnitsPerEm: 16, Glyphs: map[rune]testkit.Glyph{'A': {Boxes: []image.Rectangle{image.Rect(0, 0, 30000, 30000)}}}}
	for content, want := range map[string]string{
		nestedGlyphs(256):     "too intricate",
		nestedGlyphs(1 << 16): "too intricate",
		nestedSubroutines():   "too intricate",
		huge.TTF():            "times as large as the font",
	} {
		file, _ := open(t, content)
		_, err := file.Rasterise(Request{Char: 'A', Size: fixed.I(384)})
		testkit.WantError(t, err, want)
	}
}

// useFully returns whether a file could be used at all.
func useFully(t *testing.T, content []byte) bool {
	file, err := Open(content)
	if err != nil {
		return false
	}
	for _, char := range "HAあ" {
		raster, err := file.Rasterise(Request{Char: char, Size: fixed.I(20), Pixels: char == 'A', Room: Em / 2})
		if err == nil && len(raster.Mask.Pix) > 100*100 {
			t.Errorf("a glyph covers %v", raster.Mask.Rect)
		}
	}
	return true
}

func TestNoDamageCrashes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	font := testkit.BlockFont(600, "HAあ")
	usable := 0
	for _, whole := range []string{font.TTF(), font.OTF(), testkit.TTC(font)} {
		for length := range len(whole) {
			useFully(t, []byte(whole[:length]))
		}
		for range 2000 {
			content := []byte(whole)
			for range 3 {
				content[random.IntN(len(content))] = byte(random.Uint32())
			}
			if useFully(t, content) {
				usable++
			}
		}
	}
	if usable < 1000 {
		t.Errorf("only %d files got as far as drawing", usable)
	}
}

func FuzzOpen(f *testing.F) {
	font := testkit.BlockFont(600, "HAあ")
	for _, seed := range []string{font.TTF(), font.OTF(), nestedGlyphs(256), nestedSubroutines()} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) { useFully(t, content) })
}

func TestGlyphsAreThoseThatTheFontLibraryDraws(t *testing.T) {
	parsed, err := opentype.Parse(gobold.TTF)
	testkit.Must(t, err)
	file, _ := open(t, string(gobold.TTF))
	for _, size := range []float64{9.5, 24, 200} {
		face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
		testkit.Must(t, err)
		for _, char := range "Ag@éЖ♥猫" {
			bounds, mask, _, _, _ := face.Glyph(fixed.Point26_6{X: 16}, char)
			got, err := file.Rasterise(Request{Char: char, Size: fixed.Int26_6(size * 64), PenX: 16})
			if err != nil || got.Mask.Rect != bounds || !bytes.Equal(got.Mask.Pix, mask.(*image.Alpha).Pix) {
				t.Errorf("%c differs at size %v: %v", char, size, err)
			}
		}
	}
}

func TestAPixelFontHasHardEdgesAndSquareCornersAtAnySize(t *testing.T) {
	square := testkit.Glyph{Advance: 800, Boxes: []image.Rectangle{image.Rect(100, 100, 700, 700)}}
	file, _ := open(t, testkit.Font{UnitsPerEm: 800, Glyphs: map[rune]testkit.Glyph{'o': square}}.TTF())
	for size := fixed.I(8); size < fixed.I(40); size += 32 {
		raster, err := file.Rasterise(Request{Char: 'o', Size: size, Pixels: true})
		if err != nil || slices.Min(raster.Mask.Pix) != 0xFF {
			t.Fatalf("at size %v: got %v, %v", size, raster.Mask, err)
		}
	}
}

func TestTheMetricsOfAJapaneseFontTakeAFewKilobytes(t *testing.T) {
	// Such a font has a third of the kanji, scattered over their block.
	random := rand.New(rand.NewPCG(1, 2))
	font := testkit.Font{UnitsPerEm: 1000, Glyphs: map[rune]testkit.Glyph{}}
	for char := rune(0x4E00); char < 0xA000; char++ {
		if random.IntN(3) == 0 {
			font.Glyphs[char] = testkit.Glyph{Advance: 1000}
		}
	}
	for char := ' '; char < 0x250; char++ {
		font.Glyphs[char] = testkit.Glyph{Advance: 200 + random.IntN(700)}
	}
	_, metrics := open(t, font.TTF())
	encoded := EncodeMetrics(metrics)
	if decoded, err := DecodeMetrics(encoded); err != nil || !reflect.DeepEqual(decoded, metrics) {
		t.Errorf("the metrics do not come back: %v", err)
	}
	var packed bytes.Buffer
	w, err := flate.NewWriter(&packed, flate.DefaultCompression)
	testkit.Must(t, err)
	_, err = w.Write(encoded)
	testkit.Must(t, err)
	testkit.Must(t, w.Close())
	if packed.Len() > 8000 {
		t.Errorf("%d characters take %d bytes", len(font.Glyphs), packed.Len())
	}
}

func TestRecordedMetricsAreChecked(t *testing.T) {
	for _, bad := range []string{"", "0 0", "1000 0 65 1", "1000 0 65 0 5", "1000 0 -1 1 5", "1000 0 2000000 1 5", "1000 0 65 1 99999", "1000 x"} {
		if _, err := DecodeMetrics([]byte(bad)); err == nil {
			t.Errorf("%q is taken", bad)
		}
	}
	// Replays hold this form, so it may never change.
	got, err := DecodeMetrics([]byte("1000 700\n32 1 250\n32 2 600\n"))
	want := []scene.CharRange{{First: ' ', Last: ' ', Advance: 250}, {First: 'A', Last: 'B', Advance: 600}}
	if err != nil || got.UnitsPerEm != 1000 || got.CapHeight != 700 || !slices.Equal(got.Ranges, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTheLimitsAreStated(t *testing.T) {
	manual.WantLimit(t, "text-characters", maxChars)
	manual.WantLimit(t, "text-glyph-segments", maxSegments)
	manual.WantLimit(t, "text-glyph-side", maxGlyphSide)
}
