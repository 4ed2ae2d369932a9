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
	if g.phase != loading {
		g.vm.Fail("game.sprite must be called while the scripts load")
	}
	name, isName := g.vm.L.Get(1).(lua.LString)
	if !isName || name == "" || len(name) > maxNameLength {
		g.vm.Fail(`game.sprite takes a sprite's name first, as in game.sprite("hero", { pixels = true }), but got %s`, vm.Describe(g.vm.L.Get(1)))
	}
	given := g.optionsArgument(2)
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
		FrameWidth:  f.sheetSize("frame_width", 1),
		FrameHeight: f.sheetSize("frame_height", 1),
		Margin:      f.sheetSize("margin", 0),
		Spacing:     f.sheetSize("spacing", 0),
		Pixels:      f.flag("pixels"),
	}
}

// sheetSize returns 0 for an option that is left out.
func (f *fieldReader) sheetSize(name string, least int) int {
	value := f.get(name)
	n, isNumber := value.(lua.LNumber)
	if value != lua.LNil && (!isNumber || !isWholeWithin(float64(n), least, sheet.MaxSide)) {
		f.reject(name, value, fmt.Sprintf("a whole number from %d to %d", least, sheet.MaxSide))
		return 0
	}
	return int(n)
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

func sheetOptions() []proofread.Options {
	return []proofread.Options{{
		Function: "game.sprite", Argument: 1, What: "option of game.sprite",
		Fields: []string{"frame_width", "frame_height", "margin", "spacing", "pixels"},
	}}
}
