package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"unicode/utf8"

	"github.com/tidwall/jsonc"

	"windfall/host/internal/datafile"
	"windfall/host/internal/rules"
	"windfall/host/internal/savedata"
	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

// optionFlags are shared by play, run, compare and check.
type optionFlags struct {
	Option []string `placeholder:"NAME=VALUE" sep:"none" help:"Set an option that the rules declare, or with MOD:NAME=VALUE one of a mod. Repeat it for more."`
}

// withOptions returns a setup that has the options of the flags.
func (f *optionFlags) withOptions(program *script.Program, setup rules.Setup) (rules.Setup, error) {
	options, err := rules.ParseOptions(program, setup, f.Option)
	setup.Options = options.String()
	return setup, err
}

// savedFlags are shared by run and check.
type savedFlags struct {
	Saved string `placeholder:"FILE" help:"Begin with the game's saved data from FILE, which holds one JSON object. The file is never changed."`
}

// readSaved returns what the flag names, or nothing.
func (f *savedFlags) readSaved() (savedata.Set, error) {
	if f.Saved == "" {
		return savedata.Set{}, nil
	}
	values, err := readSavedFile(f.Saved)
	if err != nil {
		return savedata.Set{}, fmt.Errorf("cannot read the saved data in %s: %s", f.Saved, text.Cause(err))
	}
	return savedata.Set{Game: values}, nil
}

func readSavedFile(path string) (savedata.Values, error) {
	// White space and comments do not count towards the limit on saved data.
	const maxFileBytes = 64 << 20
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(content) > maxFileBytes {
		return nil, fmt.Errorf("it is larger than %d MiB", maxFileBytes>>20)
	}
	return parseSaved(text.Decode(content))
}

func parseSaved(source string) (savedata.Values, error) {
	if !utf8.ValidString(source) {
		return nil, errors.New("it is not UTF-8 or UTF-16")
	}
	// Comments and a last comma become spaces, so the lines keep their numbers.
	plain := jsonc.ToJSON([]byte(source))
	var members map[string]json.RawMessage
	err := json.Unmarshal(plain, &members)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, datafile.ExplainSyntax(string(plain), syntax)
	}
	if err != nil || members == nil {
		return nil, errors.New(`it must hold one object, such as { "coins": 5 }`)
	}
	values := savedata.Values{}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		var value savedata.Value
		if err := value.UnmarshalJSON(members[name]); err != nil {
			return nil, fmt.Errorf("in %.60q, %w", name, err)
		}
		if value != "" {
			values[name] = value
		}
	}
	if values.Size() > savedata.MaxBytes {
		return nil, fmt.Errorf("it has more than the limit of %d MiB", savedata.MaxBytes>>20)
	}
	return values, nil
}
