package datafile

import (
	"encoding/json"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
)

// outcome is a value as JSON, or the error.
func outcome(value any, err error) string {
	if err != nil {
		return err.Error()
	}
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

func wantOutcome(t *testing.T, source, got, want string) {
	t.Helper()
	isError := strings.HasPrefix(want, "line ")
	if got != want && !(isError && strings.HasPrefix(got, want)) {
		t.Errorf("%.80q gave\n%s, want\n%s", source, got, want)
	}
}

func TestParseJSON(t *testing.T) {
	for source, want := range map[string]string{
		` {"a": [1e2, null, "\ud83d\ude00\/\"["], "b": 1, "b": -0.5} `: `{"a":[100,null,"😀/\"["],"b":-0.5}`,
		`"alone"`:                              `"alone"`,
		" \n":                                  "line 1: the file is empty",
		"{\n\"a\": 1,\n}":                      "line 2: JSON allows no comma before a closing }",
		"{\n\"a\": 1\n\"b\": 2 }":              `line 3: this is not valid JSON: '"' at column 1, after object key:value pair; is a comma missing?`,
		"{\n “a”: 1 }":                         `line 2: this is not valid JSON: '“' at column 2, looking for beginning of object key string; names and words go in straight`,
		"['a']":                                `line 1: this is not valid JSON: '\'' at column 2, looking for beginning of value; names`,
		"// note\n{}":                          `line 1: this is not valid JSON: '/' at column 1, looking for beginning of value; JSON has no comments`,
		"[1,\n2\n\n":                           "line 2: the JSON ends too soon",
		"[tru":                                 "line 1: the JSON ends too soon",
		"{} {}":                                "line 1: this is not valid JSON: '{' at column 4, after top-level value",
		"[\n1e999]":                            "line 2: the number 1e999 is too large",
		strings.Repeat("[", MaxDepth+1):        "line 1: lists and objects are nested more than 200 deep",
		"[" + strings.Repeat("{},", MaxTables): "line 1: the file has more than 500000 lists and objects",
	} {
		wantOutcome(t, source, outcome(ParseJSON([]byte(source))), want)
	}
	manual.WantLimit(t, "data-tables", MaxTables)
	manual.WantLimit(t, "data-depth", MaxDepth)
	manual.WantLimit(t, "data-cells", MaxCells)
}

func records(source string, options CellOptions) string {
	sheet, err := ParseCSV([]byte(source), 0)
	if err != nil {
		return err.Error()
	}
	rows, _, err := sheet.Records(options)
	return outcome(rows, err)
}

func TestCSVRecords(t *testing.T) {
	const plain = `[{"a":1.5,"b":"x"}]`
	for source, want := range map[string]string{
		"a,b\n1.5,x":                    plain,
		"\n a , b ,\n\n1.5, x,\n,,\n ":  plain,
		"a;b\n1,5;x\n":                  plain,
		"a\tb\n1.5\tx\n":                plain,
		"sep=|\na|b\n1.5|x\n":           plain,
		"\"a,c\";b\n;x":                 `[{"b":"x"}]`,
		"a,b\n\"1,5\",\"x\n\"\"y\"\"\"": `[{"a":"1,5","b":"x\n\"y\""}]`,
		"a\tb\n\t\"Hi\" he said\n":      `[{"b":"\"Hi\" he said"}]`,
		"a,b,c\nTRUE,False":             `[{"a":true,"b":false}]`,
		"a\n007\n0x10\nnan\n1e999\n1_0\n-\n12345678901234567": `[{"a":"007"},{"a":"0x10"},{"a":"nan"},{"a":"1e999"},{"a":"1_0"},{"a":"-"},{"a":"12345678901234567"}]`,
		"a\n+1\n.5\n0\n1E+03 ":                                `[{"a":1},{"a":0.5},{"a":0},{"a":1000}]`,
		"":                                                    "line 1: the file is empty",
		"sep=;\na;b\n1,250;x":                                 "line 3: 1,250 may be a fraction or thousands",
		"a,b\n\"1\n\",2\n1,2,3":                               `line 4: "3" is in column 3, which has no name`,
		"Enemies,\na,b\n":                                     `line 2: "b" is in column 2, which has no name`,
		"a,a\n":                                               `line 1: two columns are called "a"`,
		"a,b\n1,\"x\n2,y\n":                                   "line 2: a quote in this row is not closed",
		"a,b\n1,5\" nail\n":                                   "line 2: a cell with a quote in it must be in quotes",
		strings.Repeat(",", MaxCells+1):                       "line 1: the file has more than 4000000 cells",
	} {
		wantOutcome(t, source, records(source, CellOptions{}), want)
	}
}

func TestCSVOptions(t *testing.T) {
	const source = "id;n\n12;1,250\n;1.250\n1.5;-1 000,5"
	wantOutcome(t, source, records(source, CellOptions{Decimal: ","}), `[{"id":12,"n":1.25},{"n":1250},{"id":"1.5","n":-1000.5}]`)
	wantOutcome(t, source, records(source, CellOptions{Decimal: ".", TextColumns: []string{"id"}}), `[{"id":"12","n":1250},{"id":"","n":1.25},{"id":"1.5","n":"-1 000,5"}]`)
	wantOutcome(t, source, records("a;b\n0.250;1.250", CellOptions{}), "line 2: 1.250 may be a fraction or thousands")
	wantOutcome(t, source, records(source, CellOptions{TextColumns: []string{"ID"}}), `line 1: the option text names the column "ID", which is not here; did you mean "id"?`)
	sheet, err := ParseCSV([]byte("1,,x\n,,\n"), 0)
	testkit.Must(t, err)
	wantOutcome(t, "lists", outcome(sheet.Lists(CellOptions{})), `[[1,"","x"],["","",""]]`)
}

func TestParseLua(t *testing.T) {
	for source, want := range map[string]string{
		"-- note\nreturn{a=-1.5e-3,[\"b c\"]={true,nil,'x\\n\\'';},d={}}": `{"a":-0.0015,"b c":[true,null,"x\n'"],"d":null}`,
		"return {\n1 2 }":                     "line 2: this is not a table of plain data: '}' should come here",
		"return { inf }":                      "line 1: this is not a table of plain data: a value",
		"return { \"a\n\" }":                  "line 1: this is not a table of plain data: the end of the string",
		"return {} print(1)":                  "line 1: this is not a table of plain data: the end of the file",
		"return {":                            "line 1: this is not a table of plain data: a value",
		"return " + strings.Repeat("{", 1000): "line 1: lists and objects are nested more than 200 deep",
	} {
		wantOutcome(t, source, outcome(ParseLua([]byte(source))), want)
	}
}
