package rules

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/datafile"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// These functions of game read the data files of the program. docs/data.md describes them.
// Each costs the same instructions whether or not its file was parsed before, so a run does not depend on that.

const (
	// bytesPerInstruction is what a new string costs, as it does in the library.
	bytesPerInstruction = 128
	lookUpCost          = 100
)

func (g *Game) defineDataFunctions() {
	g.vm.Define(g.globals.game, vm.Functions{
		script.ReadText:  g.luaReadText,
		script.ReadJSON:  g.luaReadJSON,
		script.ReadCSV:   g.luaReadCSV,
		script.ListFiles: g.luaFiles,
	})
}

func (g *Game) luaReadText() int {
	file := g.dataFileArgument(script.ReadText)
	g.vm.Spend(len(file.Content) / bytesPerInstruction)
	content, _ := script.Parsed(file, script.ReadText, func(content []byte) (string, error) { return string(content), nil })
	return g.vm.Push(lua.LString(content))
}

func (g *Game) luaReadJSON() int {
	file := g.dataFileArgument(script.ReadJSON)
	value, err := parsedJSON(file)
	g.failOnData(script.ReadJSON, file, err)
	return g.vm.Push(g.vm.FromData(value))
}

func parsedJSON(file *script.Attachment) (any, error) {
	return script.Parsed(file, script.ReadJSON, datafile.ParseJSON)
}

func (g *Game) luaFiles() int {
	folder := ""
	if g.vm.L.Get(1) != lua.LNil {
		folder = g.pathArgument(script.ListFiles)
	}
	program := g.vm.Program()
	g.vm.Spend(lookUpCost * (1 + len(program.AttachmentNames(script.DataFile))))
	var names []any
	for _, name := range program.ListData(g.vm.CallingMod(), folder) {
		names = append(names, name)
	}
	return g.vm.Push(g.vm.FromData(names))
}

func (g *Game) pathArgument(function string) string {
	given, ok := g.vm.L.Get(1).(lua.LString)
	if !ok || len(given) > maxNameLength {
		g.vm.Fail("game.%s: the path must be a string of at most %d bytes, but it is %s", function, maxNameLength, describe(g.vm.L.Get(1)))
	}
	if script.LeadsOut(string(given)) {
		g.vm.Fail("game.%s: %s", function, g.vm.Program().WhyNoData("", string(given)))
	}
	return string(given)
}

// dataFileArgument returns the file that the first argument names. It fails if that is missing or could not be read.
func (g *Game) dataFileArgument(function string) *script.Attachment {
	g.vm.Spend(lookUpCost)
	file, err := readableData(g.vm.Program(), g.vm.CallingMod(), g.pathArgument(function))
	if err != nil {
		g.vm.Fail("game.%s: %v", function, err)
	}
	return file
}

func readableData(program *script.Program, mod, path string) (*script.Attachment, error) {
	file := program.FindData(mod, path)
	switch {
	case file == nil:
		return nil, errors.New(program.WhyNoData(mod, path))
	case file.Problem != "":
		return nil, errors.New(file.Problem)
	}
	return file, nil
}

// failOnData raises an error that is not nil, at its line of the file if it has one.
func (g *Game) failOnData(function string, file *script.Attachment, err error) {
	if mistake, ok := errors.AsType[*datafile.Error](err); ok {
		g.vm.FailAt(script.Place{File: file.Name, Line: mistake.Line}, "%s", mistake.Message)
	}
	if err != nil {
		g.vm.Fail("game.%s: %s: %v", function, file.Name, err)
	}
}

// optionsArgument reads a table that may be left out.
func (g *Game) optionsArgument(position int) fieldReader {
	if g.vm.L.Get(position) == lua.LNil {
		return fieldReader{vm: g.vm}
	}
	return fieldReader{vm: g.vm, table: g.vm.TableArg(position).Lua()}
}
