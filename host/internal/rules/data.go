package rules

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/datafile"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// These functions of game read the data files of the program. docs/reference/data.md describes them.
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
		script.ReadTiled: g.luaReadTiled,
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
	g.failOnData(script.ReadJSON, err)
	return g.vm.Push(g.vm.FromData(value))
}

func parsedJSON(file *script.Attachment) (any, error) {
	value, err := script.Parsed(file, script.ReadJSON, datafile.ParseJSON)
	return value, inFile(file, err)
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
	path := g.pathArgument(function)
	g.failOnData(function, refuseTMX(function, path))
	file, err := readableData(g.vm.Program(), g.vm.CallingMod(), path)
	g.failOnData(function, err)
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

// dataError is a mistake in a data file.
type dataError struct {
	file  string
	cause error
}

func (e *dataError) Error() string { return e.file + ": " + e.cause.Error() }

func (e *dataError) Unwrap() error { return e.cause }

// inFile says which file an error is in, unless it is nil or says so already.
func inFile(file *script.Attachment, err error) error {
	if _, isPlaced := errors.AsType[*dataError](err); err == nil || isPlaced {
		return err
	}
	return &dataError{file.Name, err}
}

// lineOfData returns the line of a data file that an error is at, if it is at one.
func lineOfData(err error) (place script.Place, message string, found bool) {
	inData, hasFile := errors.AsType[*dataError](err)
	mistake, hasLine := errors.AsType[*datafile.Error](err)
	if !hasFile || !hasLine {
		return script.Place{}, "", false
	}
	return script.Place{File: inData.file, Line: mistake.Line}, mistake.Message, true
}

// failOnData raises an error that is not nil.
func (g *Game) failOnData(function string, err error) {
	if place, message, found := lineOfData(err); found {
		g.vm.FailAt(place, "%s", message)
	}
	if err != nil {
		g.vm.Fail("game.%s: %v", function, err)
	}
}
