package pack

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"windfall/host/internal/literal"
	"windfall/host/internal/vm/script"
)

// NumbersFile is where a mod changes what is written in the scripts of the rules or of other mods.
// A script could not do that: it cannot reach a local variable, nor what other scripts have worked out while they loaded.
const NumbersFile = "mod.numbers.json"

const numbersVersion = 1

// storedNumbers is the content of NumbersFile. Its values are keyed by the script and then by the path within that.
type storedNumbers struct {
	Version int                                   `json:"version"`
	Files   map[string]map[string]json.RawMessage `json:"files"`
}

func parseNumbers(content []byte) (literal.Values, []Warning, error) {
	const example = `{ "version": 1, "files": { "tuning.lua": { "basket.speed": 600 } } }`
	var stored storedNumbers
	warnings, err := parseFields(NumbersFile, content, example, func(field string, value json.RawMessage) error {
		switch {
		case field != "version" && field != "files":
			return unknownField(field, "version", "files")
		case field == "version" && string(value) != fmt.Sprint(numbersVersion):
			return fmt.Errorf("its version is %.20s, and this Windfall reads only version %d", value, numbersVersion)
		case field == "files" && json.Unmarshal(value, &stored.Files) != nil:
			return fmt.Errorf("files must have an object for each script, as in %s", example)
		}
		return nil
	})
	values := literal.Values{}
	for file, paths := range stored.Files {
		for path, value := range paths {
			// A number keeps its spelling. A colour, or a number that JSON has no form for, is in quotes.
			values[literal.Key{File: file, Path: path}] = strings.Trim(string(value), `"`)
		}
	}
	return values, warnings, err
}

func (m *Mod) readNumbers(fsys fs.FS, top, name string) error {
	if name == "" {
		return nil
	}
	content, err := readFile(fsys, path.Join(top, name), maxManifestBytes)
	if err != nil {
		return err
	}
	var warnings []Warning
	m.numbers, warnings, err = parseNumbers(content)
	m.warnings = append(m.warnings, warnings...)
	return err
}

// changeNumbers puts the mods' numbers into the scripts. Later mods win.
func (r *Reading) changeNumbers(mods []Mod) {
	r.Numbers = literal.Values{}
	owners := map[literal.Key]string{}
	for _, mod := range mods {
		for key, value := range mod.numbers {
			r.Numbers[key] = value
			owners[key] = mod.Name
		}
	}
	problems := r.Numbers.Apply(r.Scripts)
	for _, key := range r.Numbers.Keys() {
		problem := problems[key]
		if problem == nil {
			continue
		}
		delete(r.Numbers, key)
		// The numbers for another mod just wait while that is off.
		if mod, _ := script.SplitModFile(key.File); mod == "" || !errors.Is(problem, literal.ErrNoFile) {
			message := fmt.Sprintf("%s: %.100s in %.100s is not changed: %v", script.ModFile(owners[key], NumbersFile), key.Path, key.File, problem)
			r.addWarnings("", []Warning{{Message: message}})
		}
	}
}

// KeepNumbers adds values to those of the mod in a folder, and makes the mod if there is none.
func KeepNumbers(dir string, values literal.Values) error {
	all := literal.Values{}
	file := filepath.Join(dir, NumbersFile)
	content, err := readLoneFile(file)
	if err == nil {
		all, _, err = parseNumbers(content)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	maps.Copy(all, values)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return atomic.WriteFile(file, bytes.NewReader(encodeNumbers(all)))
}

func encodeNumbers(values literal.Values) []byte {
	stored := storedNumbers{Version: numbersVersion, Files: map[string]map[string]json.RawMessage{}}
	for key, value := range values {
		if stored.Files[key.File] == nil {
			stored.Files[key.File] = map[string]json.RawMessage{}
		}
		encoded := []byte(value)
		if !json.Valid(encoded) {
			encoded, _ = json.Marshal(value) // Encoding a string cannot fail.
		}
		stored.Files[key.File][key.Path] = encoded
	}
	content, _ := json.MarshalIndent(stored, "", "  ") // All its parts are valid JSON.
	return append(content, '\n')
}
