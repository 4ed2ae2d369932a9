package rules

import (
	"fmt"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/datafile"
	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// csvOptions are the second argument of game.read_csv.
type csvOptions struct {
	separator rune
	hasHeader bool
	datafile.CellOptions
}

func (g *Game) luaReadCSV() int {
	file := g.dataFileArgument(script.ReadCSV)
	options := g.readCSVOptions()
	if options.separator == 0 && strings.HasSuffix(text.Fold(file.Name), ".tsv") {
		options.separator = '\t'
	}
	results, err := script.Parsed(file, fmt.Sprintf("%#v", options), options.parse)
	g.failOnData(script.ReadCSV, inFile(file, err))
	for _, result := range results {
		g.vm.Push(g.vm.FromData(result))
	}
	return len(results)
}

// parse returns the rows and, if there is a header, the names of the columns.
func (o csvOptions) parse(content []byte) (results [][]any, err error) {
	cells, err := datafile.ParseCSV(content, o.separator)
	if err != nil {
		return nil, err
	}
	if !o.hasHeader {
		rows, err := cells.Lists(o.CellOptions)
		return [][]any{rows}, err
	}
	rows, names, err := cells.Records(o.CellOptions)
	return [][]any{rows, names}, err
}

func (g *Game) readCSVOptions() csvOptions {
	given := g.optionsArgument("game.read_csv", 2)
	options := csvOptions{hasHeader: given.get("header") != lua.LFalse}
	if header := given.get("header"); header != lua.LNil && header.Type() != lua.LTBool {
		given.reject("header", header, "true or false")
	}
	if value := given.get("separator"); value != lua.LNil {
		separator, _ := value.(lua.LString)
		options.separator, _ = utf8.DecodeRuneInString(string(separator))
		if utf8.RuneCountInString(string(separator)) != 1 || !datafile.IsSeparator(options.separator) {
			given.reject("separator", value, `one character, such as ";" or "\t"`)
		}
	}
	if value := given.get("decimal"); value != lua.LNil {
		given.choice("decimal", value, ".", ",")
		options.Decimal = vm.Text(value)
	}
	switch value := given.get("text").(type) {
	case *lua.LNilType:
	case lua.LBool:
		options.AllText = bool(value)
	case *lua.LTable:
		g.vm.Spend(lookUpCost * table.Of(value).Len())
		for _, name := range table.Of(value).List() {
			options.TextColumns = append(options.TextColumns, vm.Text(name))
		}
		if !options.hasHeader || table.Of(value).FieldCount() > 0 {
			given.reject("text", value, "true, or a list of names from the header")
		}
	default:
		given.reject("text", value, "true, or a list of names from the header")
	}
	if given.err != nil {
		g.vm.Fail("game.read_csv: %v", given.err)
	}
	return options
}
