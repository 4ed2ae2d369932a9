package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
	"windfall/host/internal/text"
	"windfall/host/internal/typeface"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// docs/reference/text.md states these limits.
const (
	maxFonts      = 100
	maxFallbacks  = 16
	maxLineHeight = 10
)

// bundledFonts returns their names, in the order of scene.Font.
func bundledFonts() []string { return []string{"bold", "regular", "mono"} }

// fonts holds what the scripts told game.font.
type fonts struct {
	declared map[string]declaredFont
	// everywhere names the fallbacks of all text.
	everywhere []string
	// metrics has each name that was declared or given as a fallback. It has nil for those that have no usable file.
	metrics map[string]*scene.Metrics
	// families are put together when they are first needed.
	families map[string]*scene.Family

	set     typeface.Set
	wrapped wrappedTexts
}

type declaredFont struct {
	fallbacks  []string
	pixels     bool
	lineHeight float64
}

// luaFont adds to what earlier calls said of a name, so that a mod can give the game's font a fallback.
func (g *Game) luaFont() int {
	g.mustBeLoading("game.font")
	given := g.optionsArgument("game.font", 2)
	name := fontName(&given, "the name", g.vm.L.Get(1))

	f := &g.fonts
	font, isKnown := f.declared[name]
	font.fallbacks = withNames(font.fallbacks, fallbackNames(&given)...)
	if given.get("pixels") != lua.LNil {
		font.pixels = given.flag("pixels")
	}
	font.lineHeight = given.numberOr("line_height", cmp.Or(font.lineHeight, scene.LineHeight))
	if font.lineHeight <= 0 || font.lineHeight > maxLineHeight {
		given.reject("line_height", given.get("line_height"), fmt.Sprintf("above 0 and at most %d, in font sizes", maxLineHeight))
	}
	everywhere := f.everywhere
	if given.flag("everywhere") {
		everywhere = withNames(everywhere, name)
	}
	switch {
	case given.err != nil:
		g.vm.Fail("game.font: %v", given.err)
	case !isKnown && len(f.declared) == maxFonts:
		g.vm.Fail("game.font: there are more than %d fonts", maxFonts)
	case len(font.fallbacks) > maxFallbacks:
		g.vm.Fail("game.font: %.60q has more than %d fallbacks", name, maxFallbacks)
	case len(everywhere) > maxFallbacks:
		g.vm.Fail("game.font: more than %d fonts are used everywhere", maxFallbacks)
	}

	if f.declared == nil {
		f.declared = map[string]declaredFont{}
		f.metrics = map[string]*scene.Metrics{}
	}
	f.declared[name] = font
	f.everywhere = everywhere
	for _, used := range withNames([]string{name}, font.fallbacks...) {
		g.findMetrics(used)
	}
	clear(f.families)
	g.vm.L.Push(lua.LString(name))
	return 1
}

func fontName(given *fieldReader, what string, value lua.LValue) string {
	name, _ := value.(lua.LString)
	if name == "" || len(name) > maxNameLength {
		given.reject(what, value, `the name of a font, such as "pixel" for assets/pixel.ttf`)
	}
	return string(name)
}

// fallbackNames takes one name, or a list. It stops just past the limit.
func fallbackNames(given *fieldReader) (names []string) {
	value := given.get("fallback")
	list, isList := value.(*lua.LTable)
	switch {
	case value == lua.LNil:
		return nil
	case !isList:
		return []string{fontName(given, "fallback", value)}
	case table.Of(list).FieldCount() > 0:
		given.reject("fallback", value, `a list of names, such as { "japanese" }`)
	}
	for position, entry := range table.Of(list).Items() {
		given.vm.Spend(maxFallbacks)
		names = withNames(names, fontName(given, "fallback"+vm.PathStep(lua.LNumber(position)), entry))
		if len(names) > maxFallbacks {
			break
		}
	}
	return names
}

// withNames returns a new list, with those of the names added that it lacks.
func withNames(list []string, names ...string) []string {
	list = slices.Clone(list)
	for _, name := range names {
		if !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return list
}

// findMetrics warns of a font that cannot be used. That is no fault, since other fonts can stand in for it.
func (g *Game) findMetrics(name string) {
	if _, isKnown := g.fonts.metrics[name]; isKnown {
		return
	}
	metrics, err := readMetrics(g.vm.Program(), name)
	g.fonts.metrics[name] = metrics
	if err != nil {
		g.warn(Warning{Topic: BadAsset, What: "font", Name: name, Message: fmt.Sprintf("font %.60q: %v", name, err)})
	}
}

// readMetrics returns nil, and no error, for the name of a bundled font that no file replaces.
func readMetrics(program *script.Program, name string) (*scene.Metrics, error) {
	attachment := program.Attachment(script.FontFacts, name)
	extension := path.Ext(name)
	switch {
	case attachment != nil && attachment.Problem != "":
		return nil, errors.New(attachment.Problem)
	case attachment != nil:
		return script.Parsed(attachment, script.FontFacts, typeface.DecodeMetrics)
	case slices.Contains(bundledFonts(), name):
		return nil, nil
	case extension != "" && program.Attachment(script.FontFacts, strings.TrimSuffix(name, extension)) != nil:
		return nil, fmt.Errorf("leave %s out of the name", extension)
	}
	return nil, errors.New("there is no such .ttf, .otf, .ttc or .otc file in assets" + text.Suggest(name, program.AttachmentNames(script.FontFacts)))
}

// unknown returns the error for a font that is neither bundled nor declared.
func (f *fonts) unknown(name string) error {
	known := withNames(bundledFonts(), slices.Collect(maps.Keys(f.declared))...)
	advice := text.Suggest(name, known)
	if text.Nearest(name, known) == "" {
		advice += fmt.Sprintf("; for a font of your own, call game.font(%.60q) while the scripts load", name)
	}
	return fmt.Errorf("there is no font called %.60q%s", name, advice)
}
