package rules

import (
	"errors"
	"fmt"
	"path"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/tiled"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// tiledOptions are the second argument of game.read_tiled.
type tiledOptions struct {
	// pixels is nil if the script has not said.
	pixels lua.LValue
	hide   []string
}

// luaReadTiled is game.read_tiled. docs/reference/tiled.md describes it.
func (g *Game) luaReadTiled() int {
	file := g.dataFileArgument(script.ReadTiled)
	options := g.readTiledOptions()
	level, err := loadLevel(g.vm.Program(), file)
	g.failOnData(script.ReadTiled, err)
	g.vm.Spend(level.Values)
	builder := levelBuilder{game: g, level: level, file: file, options: options, pictures: map[pictureKey]picture{}}
	return g.vm.Push(builder.build())
}

func (g *Game) readTiledOptions() tiledOptions {
	given := g.optionsArgument("game.read_tiled", 2)
	options := tiledOptions{pixels: given.get("pixels")}
	if hide := given.child("hide").table; hide != nil {
		g.vm.Spend(lookUpCost * table.Of(hide).Len())
		for _, name := range table.Of(hide).List() {
			options.hide = append(options.hide, vm.Text(name))
		}
		if table.Of(hide).FieldCount() > 0 {
			given.reject("hide", hide, "a list of the names of layers")
		}
	}
	if given.err != nil {
		g.vm.Fail("game.read_tiled: %v", given.err)
	}
	return options
}

// loadLevel parses each file once for all VMs.
func loadLevel(program *script.Program, file *script.Attachment) (*tiled.Level, error) {
	find := func(reference string, from tiled.File) (tiled.File, error) {
		named, err := findReference(program, reference, from.Path)
		if err != nil {
			return tiled.File{}, err
		}
		return parsedTiled(named)
	}
	parsed, err := parsedTiled(file)
	if err != nil {
		return nil, err
	}
	level, err := tiled.Load(parsed, find)
	return level, inFile(file, err)
}

func parsedTiled(file *script.Attachment) (tiled.File, error) {
	document, err := script.Parsed(file, script.ReadTiled, tiled.Parse)
	return tiled.File{Path: file.Name, Document: document}, inFile(file, err)
}

// findReference looks for a tileset or a template from where the file that names it is, whichever script asked for the map.
func findReference(program *script.Program, reference, from string) (*script.Attachment, error) {
	mod, from := script.SplitModFile(from)
	for _, candidate := range tiled.PathsOf(reference, from) {
		if program.FindData(mod, candidate) != nil {
			return readableData(program, mod, candidate)
		}
	}
	return nil, fmt.Errorf("it needs %.200q, which is not in the game's folder; put that beside the map, or in Tiled turn on "+
		"Embed tilesets and Detach templates under Edit > Preferences, and export the map again", reference)
}

// refuseTMX says what to do about a map that was saved and not exported, whether or not the file is there.
func refuseTMX(function, given string) error {
	if function == script.ReadTiled && strings.EqualFold(path.Ext(given), ".tmx") {
		return tiled.ErrTMX
	}
	return nil
}

// checkLevel is for proofreading. A file that a computed name matches may well be a tileset.
func checkLevel(program *script.Program, file *script.Attachment, isLiteral bool) error {
	_, err := loadLevel(program, file)
	if !isLiteral && errors.Is(err, tiled.ErrNotMap) {
		return nil
	}
	return err
}
