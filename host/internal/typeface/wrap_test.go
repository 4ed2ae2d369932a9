package typeface

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
)

func familyOf(t testing.TB, fonts ...testkit.Font) *scene.Family {
	family := &scene.Family{LineHeight: scene.LineHeight}
	for _, font := range fonts {
		_, metrics := open(t, font.TTF())
		family.Members = append(family.Members, scene.Member{Metrics: metrics})
	}
	family.Members = append(family.Members, scene.Member{Bundled: scene.Bold})
	return family
}

func TestEachCharacterComesFromTheFirstFontThatHasIt(t *testing.T) {
	var s Set
	family := familyOf(t, testkit.BlockFont(600, "ab \u200D"), testkit.BlockFont(1000, "bあが"))
	bundled := func(text string) float64 { return s.Width(s.Plain(scene.Bold), text).At(20) }
	for text, want := range map[string]float64{
		"ab":                     24,
		"aあ":                     32,
		"か\u3099":                20,
		"z":                      bundled("z"),
		"猫":                      bundled("\uFFFF"),
		"a\u00A0\t":              48,
		"a\u200D\u00AD":          12,
		"a\u20DD":                12,
		"a\r\nabab\rb":           48,
		"\xFF":                   bundled("\uFFFD"),
		scene.BindingX.StandIn(): 60,
	} {
		if got, _ := s.Measure(family, text, 20); got != want {
			t.Errorf("%+q is %v wide, want %v", text, got, want)
		}
	}
	for text, want := range map[string]float64{"": 26, "a\n": 52, "a\r\nb\rc\u2028d": 104} {
		if _, got := s.Measure(family, text, 20); got != want {
			t.Errorf("%+q is %v high, want %v", text, got, want)
		}
	}
}

func TestLinesBreakByUnicodesRules(t *testing.T) {
	var s Set
	family := familyOf(t, testkit.BlockFont(1000, "abcdefghijklmnopqrstuvwxyzé0123456789 -.,!()\uFFFD\u3000今日は晴れです。、「」ちょっと👩💻"))
	for _, c := range []struct {
		columns    float64
		text, want string
	}{
		{7, "one two three", "one two|three"},
		{6, "one two three", "one|two|three"},
		{3, "one    two   ", "one|two"},
		{9, "  one  \n\ntwo\r\nsix\rten\n", "  one  ||two|six|ten|"},
		{5, "   three", "three"},
		{1, "     ", ""},
		{8, "a well-known", "a well-|known"},
		{6, "down -5", "down|-5"},
		{5, "a 10\u00A0kg", "a|10\u00A0kg"},
		{6, "go on !", "go|on !"},
		{4, "ab\tcd", "ab|cd"},
		{4, "abc\u200Bdef", "abc|def"},
		{6, "hy\u00ADphen\u00ADate", "hy-|phen-|ate"},
		{4, "a abcdefghij b", "a|abcd|efgh|ij b"},
		{4, "abcd.", "abc|d."},
		{2, "e\u0301e\u0301e\u0301", "e\u0301e\u0301|e\u0301"},
		{1, "👩\u200D💻👩", "👩\u200D💻|👩"},
		{2, "a\xFF\xFEb", "a\xFF|\xFEb"},
		{0, "ab c", "a|b|c"},
		{5, "", ""},
		{7, "今日は晴れです。今日は", "今日は晴れで|す。今日は"},
		{3, "今日は、晴れ", "今日|は、晴|れ"},
		{3, "今日「晴れ」", "今日|「晴|れ」"},
		{3, "今はちょっと", "今は|ちょっ|と"},
		{2, "今日\u3000晴れ", "今日|晴れ"},
	} {
		if got := strings.ReplaceAll(s.Wrap(family, c.text, 10, 10*c.columns), "\n", "|"); got != c.want {
			t.Errorf("%q in %v columns is %q, want %q", c.text, c.columns, got, c.want)
		}
	}
}

// randomText has a little of all that line breaking treats in a way of its own.
func randomText(random *rand.Rand) string {
	pieces := strings.Split("a|Wall|i| | |  |\t|\n|\r\n|-|5|.|(|)|\"|$|%|/|—|…|\u00A0|\u00AD|\u200B|\u2060|e\u0301|\u0301|\xFF|猫|っ|。|「|」|ー|\u3000|한|ไทย|🇯🇵|👍🏽|\uFDD0", "|")
	var text strings.Builder
	for range random.IntN(30) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestWrappedTextFitsAndLosesNothing(t *testing.T) {
	var s Set
	family := s.Plain(scene.Regular)
	random := rand.New(rand.NewPCG(1, 2))
	ink := strings.NewReplacer(" ", "", "\t", "", "\n", "", "\r", "", "\u3000", "", "\u200B", "", "\u00AD", "", "-", "")
	for range 3000 {
		text := randomText(random)
		// The widest cluster, which is a binding, fits.
		width := float64(60 + random.IntN(200))
		wrapped := s.Wrap(family, text, 17.3, width)
		if got, _ := s.Measure(family, wrapped, 17.3); got > width || ink.Replace(wrapped) != ink.Replace(text) {
			t.Fatalf("%+q in %v is %+q, which is %v wide", text, width, wrapped, got)
		}
		if again := s.Wrap(family, wrapped, 17.3, width); again != wrapped {
			t.Fatalf("%+q is wrapped again to %+q", wrapped, again)
		}
		if own, _ := s.Measure(family, text, 17.3); s.Wrap(family, text, 17.3, own) != unifyBreaks(text) {
			t.Fatalf("%+q does not fit its own width", text)
		}
	}
}

// Scripts keep what they measure in state, so a replay verifies only while these hashes hold. An upgrade of Go, x/image, x/text
// or go-text can change them, most likely by a newer Unicode. Then keep the old behaviour for the replays that were made with it.
func TestWhatReplaysDependOn(t *testing.T) {
	t.Parallel()
	var s Set
	widths, accents, breaks := sha256.New(), sha256.New(), sha256.New()
	w := wrapper{fonts: &s, family: s.Plain(scene.Mono)}
	for char := range rune(0xE1000) {
		// The planes between hold only ideographs, or nothing.
		if char > 0x20100 && char < 0xE0000 {
			continue
		}
		for which := range scene.Fonts {
			widths.Write(binary.LittleEndian.AppendUint64(nil, uint64(s.Glyph(s.Plain(which), char).Advance)))
		}
		text := string(char)
		accents.Write([]byte(Compose(norm.NFD.String(text)) + Compose("a"+text+"\u0323")))
		if unicode.In(char, unicode.Han, unicode.Hangul, unicode.Co) && char%64 != 0 {
			continue
		}
		for _, c := range w.clustersOf("a" + text + "猫" + text + "1") {
			breaks.Write([]byte{byte(len(c.text)), bit(c.mayStartLine), bit(c.isSpace()), bit(c.closes())})
		}
	}
	lines := sha256.New()
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 2000 {
		family := s.Plain(scene.Font(i % 3))
		wrapped := s.Wrap(family, randomText(random), 21.7, float64(i%250))
		width, height := s.Measure(family, wrapped, 21.7)
		fmt.Fprintf(lines, "%q %x %x", wrapped, width, height)
	}
	got := fmt.Sprintf("widths %.6x, accents %.6x, breaks %.6x, lines %.6x", widths.Sum(nil), accents.Sum(nil), breaks.Sum(nil), lines.Sum(nil))
	if want := "widths 4e0dd63e9642, accents b78db012af40, breaks 2660eae739e8, lines 3f77f0cb14fb"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func bit(isSet bool) byte {
	if isSet {
		return 1
	}
	return 0
}

func BenchmarkLayout(b *testing.B) {
	var s Set
	family := familyOf(b, testkit.BlockFont(1000, "今日は晴れです。"))
	for name, sentence := range map[string]string{"English": "The apples fall in the wind. ", "Japanese": "今日は晴れです。"} {
		text := strings.Repeat(sentence, 40)
		b.Run("measure "+name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				s.Measure(family, text, 24)
			}
		})
		b.Run("wrap "+name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				s.Wrap(family, text, 24, 400)
			}
		})
	}
}
