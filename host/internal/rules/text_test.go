package rules

import (
	"fmt"
	"strings"
	"testing"

	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// withFonts returns rules that have the metrics of some fonts. In narrow, a and b are half a size wide. In wide, b and あ are a whole one.
func withFonts(source string) *script.Program {
	files := testkit.Main(source)
	files[script.FontFacts.Path("narrow")] = []byte("1000 700\n32 1 500\n64 2 500\n")
	files[script.FontFacts.Path("wide")] = []byte("16 0\n98 1 16\n12255 1 16\n")
	files[script.FontFacts.ProblemPath("broken")] = []byte("assets/broken.ttf is damaged")
	return vm.Compile(files)
}

func startWithFonts(t *testing.T, source string) (*Game, Output) {
	t.Helper()
	var out Output
	g, _, err := Start(withFonts(source), Setup{Mode: "test"}, &out)
	testkit.Must(t, err)
	return g, out
}

func TestMeasuringFollowsWhatWasDeclaredSoFar(t *testing.T) {
	_, out := startWithFonts(t, `
		local function show(text, font) print(game.measure(text, { size = 20, font = font })) end
		game.font("narrow")
		show("ab", "narrow")
		print(game.measure("あ", { font = "narrow" }) == game.measure("あ"))
		game.font("narrow", { fallback = "wide", line_height = 2 })
		show("abあ\n", "narrow")
		game.font("mono", { fallback = { "wide" } })
		show("あ", "mono")
		print(game.measure("あ") == 24)
		game.font("wide", { everywhere = true })
		print(game.measure("あ") == 24, game.measure("b") == 24)
		print(game.measure("ab ab a", { font = "narrow", size = 20, width = 45 }))
		print(game.wrap("ab ab a", 45, { font = "narrow", size = 20 }))
		print(game.wrap(12, 100))`)
	wantLines(t, out, "20\t26", "true", "40\t80", "20\t26", "false", "true\tfalse", "40\t80", "ab\nab a\t2", "12\t1")
}

func TestDeclaringAFontReturnsWhatATextTakes(t *testing.T) {
	_, out := startWithFonts(t, `
		local narrow = game.font("narrow")
		print(narrow, game.measure("ab", { size = 20, font = narrow }))`)
	wantLines(t, out, "narrow\t20\t26")
}

func TestAFontThatCannotBeUsedGetsOneWarningAndABundledFont(t *testing.T) {
	_, out := startWithFonts(t, `
		game.font("narow", { fallback = { "broken", "wide.ttf", "mono" } })
		game.font("broken")
		print(game.measure("ill", { font = "broken" }) == game.measure("ill"))
		print(game.measure("ill", { font = "narow" }) == game.measure("ill", { font = "mono" }))`)
	wantLines(t, out, "true", "true")
	var messages []string
	for _, warning := range out.Warnings {
		messages = append(messages, warning.Message)
	}
	want := `font "narow": there is no such .ttf, .otf, .ttc or .otc file in assets; did you mean "narrow"?
font "broken": assets/broken.ttf is damaged
font "wide.ttf": leave .ttf out of the name`
	if got := strings.Join(messages, "\n"); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAParagraphIsItsWrappedText(t *testing.T) {
	g, _ := startWithFonts(t, `game.font("narrow")
		function snapshot()
			return { { shape = "paragraph", text = "ab ab a", width = 45, font = "narrow", size = 20 }, { text = "ab ab a", width = 5, x = 0, y = 0 } }
		end`)
	paragraph, text := g.Items()[0], g.Items()[1]
	if paragraph.Content != "ab\nab a" || paragraph.Align != scene.Left || paragraph.W != 45 || !paragraph.Detail.IsParagraph {
		t.Errorf("got %+v", paragraph)
	}
	if text.Content != "ab ab a" || text.Detail != nil {
		t.Errorf("the width of a text is not the script's own: %+v", text)
	}
}

func TestMenusKeepTheBundledFontsAndGainFallbacks(t *testing.T) {
	g, _ := startWithFonts(t, `game.font("mono", { fallback = "narrow" }) game.font("wide", { everywhere = true })`)
	for which, want := range map[scene.Font]string{scene.Bold: " wide narrow", scene.Mono: " narrow wide"} {
		var names []string
		members := g.rules.Declared().Fonts[which].Members
		for _, member := range members {
			names = append(names, member.Name)
		}
		if got := strings.Join(names, " "); got != want || members[0].Bundled != which {
			t.Errorf("font %d has %+v", which, members)
		}
	}
}

func TestWrongTextAndFontsAreFaultsThatNameThem(t *testing.T) {
	item := func(fields string) string { return "function snapshot() return { { " + fields + " } } end" }
	for source, want := range map[string]string{
		`game.font("narrow") ` + item(`text = "", x = 0, y = 0, font = "narow"`): `there is no font called "narow"; did you mean "narrow"?`,
		item(`text = "", x = 0, y = 0, font = "wide"`):                           `call game.font("wide")`,
		`game.font("narrow") ` + item(`text = "", font = "narrow"`):              "x must be a finite number",
		item(`shape = "paragraph", text = "a"`):                                  "width must be a finite number, but it is missing",
		item(`shape = "paragraph", width = 1`):                                   "text must be a string or a number",
		item(`shape = "paragraph", width = 1, text = ("a"):rep(1e6)`):            "bytes of text",
		item(`shape = "rect", text = "a"`):                                       "only one of",
		`function init() game.font("narrow") end`:                                "while the scripts load",
		`game.font()`:         "game.font: the name must be",
		`game.font("a", "b")`: "game.font: the options must be a table",
		`game.font("a", { fallback = { "b", 3 } })`:                       "fallback[2] must be the name of a font",
		`game.font("a", { fallback = { b = true } })`:                     "fallback must be a list",
		`game.font("a", { line_height = 24 })`:                            "line_height must be above 0 and at most 10",
		`for i = 1, 101 do game.font("f" .. i) end`:                       "more than 100 fonts",
		`for i = 1, 17 do game.font("a", { fallback = "f" .. i }) end`:    "more than 16 fallbacks",
		`for i = 1, 17 do game.font("f" .. i, { everywhere = true }) end`: "more than 16 fonts",
		`game.measure()`:                                                     "game.measure: the text must be",
		`game.measure(("a"):rep(200001))`:                                    "at most 200000 bytes",
		`game.measure("a", { size = 0 / 0 })`:                                "size must be a finite number, but it is NaN",
		`game.measure("a", { size = 1e300 })`:                                "size must be from 0 to",
		`game.measure("a", { width = -1 })`:                                  "width must be from 0 to",
		`game.measure("a", { font = "mnoo" })`:                               `game.measure: there is no font called "mnoo"; did you mean "mono"?`,
		`game.measure("a", { font = 1 })`:                                    "font must be the name of a font",
		`game.wrap("a", { size = 1 })`:                                       "game.wrap: the width must be a finite number",
		`game.wrap("a", math.huge)`:                                          "game.wrap: the width must be a finite number",
		`local text = ("a "):rep(500) while true do game.wrap(text, 99) end`: "million instructions",
	} {
		_, _, err := Start(withFonts(source), Setup{}, nil)
		testkit.WantError(t, err, want)
	}
	manual.WantLimit(t, "text-fonts", maxFonts)
	manual.WantLimit(t, "text-fallbacks", maxFallbacks)
	manual.WantLimit(t, "text-measured-bytes", maxTextBytes)
}

func TestWrappingCostsTheSameWhenItIsRemembered(t *testing.T) {
	g, _ := startWithFonts(t, `local text = ("a "):rep(500) function update() game.wrap(text, 99) end`)
	var costs [2]int64
	for i := range costs {
		testkit.Must(t, g.Step(g.input, dt, nil))
		costs[i] = g.UpdateInstructions()
	}
	if costs[0] != costs[1] || costs[0] < 1000*instructionsPerWrappedByte {
		t.Errorf("the steps cost %v", costs)
	}
}

func TestAnOldReplayHasNoParagraphs(t *testing.T) {
	for fields, want := range map[string]string{
		`shape = "paragraph", text = "a", width = 9`: "only one of",
		`text = "a", font = "b"`:                     `font must be "bold" or "regular" or "mono"`,
	} {
		files := testkit.Main(fmt.Sprintf(`assert(not game.measure) function snapshot() return { { x = 0, y = 0, %s } } end`, fields))
		files[script.EditionFile] = []byte(script.FirstEditionMark)
		_, _, err := Start(vm.Compile(files), Setup{}, nil)
		testkit.WantError(t, err, want)
	}
}
