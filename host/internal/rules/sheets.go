package rules

import (
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/sheet"
	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/proofread"
	"windfall/host/internal/vm/script"
)

// maxSheets is how many sprites may be declared.
const maxSheets = 10_000

// sheets has the declared sprites by their folded names.
type sheets map[string]*sheet.Sheet

// find returns nil for a sprite that was not declared.
func (s sheets) find(name string) *sheet.Sheet {
	if len(s) == 0 {
		return nil
	}
	// Most names are spelled as they are folded.
	if found := s[name]; found != nil {
		return found
	}
	return s[text.Fold(name)]
}

func (s sheets) names() []string { return slices.Sorted(maps.Keys(s)) }

func (g *Game) defineSheets() {
	g.reader.sheets = sheets{}
	g.vm.Define(g.globals.game, vm.Functions{"sprite": g.luaSprite})
}

func (g *Game) luaSprite() int {
	g.mustBeLoading("game.sprite")
	name, isName := g.vm.L.Get(1).(lua.LString)
	if !isName || name == "" || len(name) > maxNameLength {
		g.vm.Fail(`game.sprite takes a sprite's name first, as in game.sprite("hero", { pixels = true }), but got %s`, vm.Describe(g.vm.L.Get(1)))
	}
	given := g.optionsArgument("game.sprite", 2)
	options := given.sheetOptions()
	if given.err != nil {
		g.vm.Fail("game.sprite(%.60q): %v", string(name), given.err)
	}
	declared, err := g.declareSheet(string(name), options)
	if err != nil {
		g.vm.Fail("game.sprite(%.60q): %v", string(name), err)
	}
	return g.vm.Push(g.describeSheet(declared))
}

func (f *fieldReader) sheetOptions() sheet.Options {
	return sheet.Options{
		FrameWidth:  f.wholeOrZero("frame_width", 1, sheet.MaxSide),
		FrameHeight: f.wholeOrZero("frame_height", 1, sheet.MaxSide),
		Margin:      f.wholeOrZero("margin", 0, sheet.MaxSide),
		Spacing:     f.wholeOrZero("spacing", 0, sheet.MaxSide),
		Pixels:      f.flag("pixels"),
	}
}

// declareSheet replaces any earlier declaration of that name. The picture's facts must be attached to the program.
// The sizes in the options must be from 0 to sheet.MaxSide.
func (g *Game) declareSheet(name string, options sheet.Options) (*sheet.Sheet, error) {
	folded := text.Fold(name)
	if len(g.reader.sheets) == maxSheets && g.reader.sheets[folded] == nil {
		return nil, fmt.Errorf("more than %d sprites are declared", maxSheets)
	}
	declared, err := divideSprite(g.vm.Program(), name, options)
	if err == nil {
		g.reader.sheets[folded] = declared
	}
	return declared, err
}

// divideSprite does its work once for all the VMs of a program.
func divideSprite(program *script.Program, name string, options sheet.Options) (*sheet.Sheet, error) {
	attachment := program.Attachment(script.SpriteFacts, name)
	if attachment == nil || attachment.Problem != "" {
		// The window and `windfall check` say what is wrong with the picture.
		return sheet.Missing(name, options), nil
	}
	facts, err := script.Parsed(attachment, "facts", sheet.DecodeFacts)
	if err != nil {
		return nil, err
	}
	type declaration struct {
		name string
		sheet.Options
	}
	return script.Parsed(attachment, declaration{name, options}, func([]byte) (*sheet.Sheet, error) {
		return sheet.New(name, options, facts)
	})
}

// declaredSprites tells proofreading which items read a frame.
func declaredSprites(program *script.Program) proofread.DeclaredSprites {
	declared := proofread.DeclaredSprites{Field: "sprite", Fields: []string{"frame", "flip_x", "flip_y"}, Names: map[string]bool{}}
	for _, name := range proofread.StringsAfter(program, "game", ".", "sprite") {
		declared.Names[text.Fold(name)] = true
	}
	return declared
}

func spriteOptions() []proofread.Options {
	return []proofread.Options{optionsOf("game.sprite", 1, "frame_width", "frame_height", "margin", "spacing", "pixels")}
}
