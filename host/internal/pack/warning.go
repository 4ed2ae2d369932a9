package pack

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

// maxWarnings keeps a folder of many odd files from flooding the log.
const maxWarnings = 100

// Warning is a problem with a file that does not stop the game from loading.
type Warning struct {
	// Place is zero if the message names the file itself.
	script.Place
	Message string
}

func (w Warning) String() string {
	if w.File == "" {
		return w.Message
	}
	return w.Place.String() + ": " + w.Message
}

// encodingWarnings names the first line of a file that is not UTF-8, if there is one.
func encodingWarnings(name string, file []byte) []Warning {
	if utf8.Valid(file) {
		return nil
	}
	number := 0
	for line := range strings.Lines(text.Decode(file)) {
		number++
		if !utf8.ValidString(line) {
			const message = "this line is not valid UTF-8, so some of its letters will not show; save the file as UTF-8"
			return []Warning{{script.Place{File: name, Line: number}, message}}
		}
	}
	return nil
}

func (s Scripts) encodingWarnings() (warnings []Warning) {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		warnings = append(warnings, encodingWarnings(name, s[name])...)
	}
	return warnings
}

// addWarnings leaves out those that the reading has already, and says so if there are too many.
// A mod's name goes before the names of its files.
func (r *Reading) addWarnings(mod string, warnings []Warning) {
	for _, warning := range warnings {
		if warning.File != "" {
			warning.File = script.ModFile(mod, warning.File)
		}
		if len(r.Warnings) > maxWarnings || slices.Contains(r.Warnings, warning) {
			continue
		}
		if len(r.Warnings) == maxWarnings {
			warning = Warning{Message: fmt.Sprintf("there are more than %d warnings about files, and the rest are not listed", maxWarnings)}
		}
		r.Warnings = append(r.Warnings, warning)
	}
}
