package rules

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/proofread"
)

// This file has text items, and the functions of game that lay text out. docs/reference/text.md describes them.

const (
	defaultTextSize = 24
	paragraphShape  = "paragraph"
	// maxTextLength is the largest size or width that can be measured.
	maxTextLength = 1_000_000_000
)

// These are about what the work takes, in the time of one instruction. Each font of a family adds one for each byte.
const (
	instructionsPerMeasuredByte = 3
	instructionsPerWrappedByte  = 40
)

func (g *Game) defineText() {
	g.vm.Define(g.globals.game, vm.Functions{"font": g.luaFont})
	g.vm.DefinePure(g.globals.game, vm.Functions{"measure": g.luaMeasure, "wrap": g.luaWrap})
}

func textOptions() []proofread.Options {
	return []proofread.Options{
		optionsOf("game.font", 1, "fallback", "pixels", "everywhere", "line_height"),
		{Function: "game.measure", Argument: 1, What: "option of game.measure", Fields: []string{"size", "font", "width"}, IsOpen: true},
		{Function: "game.wrap", Argument: 2, What: "option of game.wrap", Fields: []string{"size", "font"}, IsOpen: true},
	}
}

// readText takes the names of the alignments with the usual one first. It returns the size before it is rounded.
func readText(f *itemFields, item *scene.Item, text lua.LValue, aligns ...string) (size float64) {
	if !lua.LVCanConvToString(text) {
		f.reject("text", text, "a string or a number")
	}
	size = f.optional("size", f.size, defaultTextSize)
	item.Kind = scene.Text
	item.Content = vm.Text(text)
	item.H = length(size)
	item.Align = alignCalled(aligns[f.choice("align", f.inherited("align", f.align), aligns...)])
	readFont(f, item, f.inherited("font", f.font))
	item.Outline = f.optionalColor("outline_color", f.outlineColor, color.NRGBA{})
	return size
}

func alignCalled(name string) scene.Align {
	return scene.Align(slices.Index([]string{scene.Center: "center", scene.Left: "left", scene.Right: "right"}, name))
}

func readFont(f *itemFields, item *scene.Item, font lua.LValue) {
	if f.isFirstEdition {
		item.Font = scene.Font(f.choice("font", font, bundledFonts()...))
		return
	}
	chosen := f.fonts.choose(&f.fieldReader, font)
	item.Font = chosen.bundled
	if chosen.family != nil {
		item.Detail = &scene.Detail{Family: chosen.family}
	}
}

// isParagraph reports whether a shape is the one that has a text too.
func isParagraph(f *itemFields, shape lua.LValue) bool {
	return !f.isFirstEdition && shape == lua.LString(paragraphShape)
}

func readParagraph(f *itemFields, item *scene.Item) {
	size := readText(f, item, f.inherited("text", f.text), "left", "center", "right")
	width := f.number("width")
	item.W = length(width)
	family := f.fonts.set.FamilyOf(item)
	item.Detail = &scene.Detail{Family: family, IsParagraph: true}
	// A text that is too long is refused with the snapshot's others.
	if f.err == nil && len(item.Content) <= maxTextBytes {
		item.Content = f.fonts.wrap(f.vm, textToWrap{item.Content, family, max(size, 0), max(width, 0)})
	}
}

func (g *Game) luaMeasure() int {
	given := g.optionsArgument("game.measure", 2)
	asked := g.readTextToWrap(&given)
	width := given.get("width")
	if width != lua.LNil {
		asked.width = textLength(&given, "width", width)
	}
	if given.err != nil {
		g.vm.Fail("game.measure: %v", given.err)
	}
	if width != lua.LNil {
		asked.text = g.fonts.wrap(g.vm, asked)
	}
	g.vm.Spend(len(asked.text) * (instructionsPerMeasuredByte + len(asked.family.Members)))
	w, h := g.fonts.set.Measure(asked.family, asked.text, asked.size)
	return g.vm.Push(lua.LNumber(w), lua.LNumber(h))
}

func (g *Game) luaWrap() int {
	given := g.optionsArgument("game.wrap", 3)
	width := textLength(&given, "the width", g.vm.L.Get(2))
	asked := g.readTextToWrap(&given)
	asked.width = width
	if given.err != nil {
		g.vm.Fail("game.wrap: %v", given.err)
	}
	wrapped := g.fonts.wrap(g.vm, asked)
	return g.vm.Push(lua.LString(wrapped), lua.LNumber(1+strings.Count(wrapped, "\n")))
}

// readTextToWrap reads the first argument, and the options size and font.
func (g *Game) readTextToWrap(given *fieldReader) textToWrap {
	text := g.vm.L.Get(1)
	asked := textToWrap{text: vm.Text(text), size: defaultTextSize}
	if !lua.LVCanConvToString(text) || len(asked.text) > maxTextBytes {
		given.reject("the text", text, fmt.Sprintf("a number, or a string of at most %d bytes", maxTextBytes))
	}
	if size := given.get("size"); size != lua.LNil {
		asked.size = textLength(given, "size", size)
	}
	asked.family = g.fonts.familyOf(g.fonts.choose(given, given.get("font")))
	return asked
}

func textLength(given *fieldReader, name string, value lua.LValue) float64 {
	n := given.finite(name, value)
	if n < 0 || n > maxTextLength {
		given.reject(name, value, fmt.Sprintf("from 0 to %d", maxTextLength))
	}
	return n
}

type textToWrap struct {
	text        string
	family      *scene.Family
	size, width float64
}

// wrappedTexts remembers results, since most paragraphs are the same in every step.
type wrappedTexts struct {
	known map[textToWrap]string
	bytes int
}

// wrap charges for a text that it remembers too, so that a restored run meets the scripts' limit where the first one did.
func (f *fonts) wrap(machine *vm.VM, asked textToWrap) string {
	const maxBytes, bytesPerEntry = 2 << 20, 100
	machine.Spend(len(asked.text) * (instructionsPerWrappedByte + len(asked.family.Members)))
	wrapped, isKnown := f.wrapped.known[asked]
	if isKnown {
		return wrapped
	}
	if f.wrapped.known == nil || f.wrapped.bytes > maxBytes {
		f.wrapped = wrappedTexts{known: map[textToWrap]string{}}
	}
	asked.text = strings.Clone(asked.text) // It may be a small part of a huge string, which must not be kept.
	wrapped = f.set.Wrap(asked.family, asked.text, asked.size, asked.width)
	f.wrapped.known[asked] = wrapped
	f.wrapped.bytes += bytesPerEntry + len(asked.text) + len(wrapped)
	return wrapped
}
