package pack

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/jsonc"
	"golang.org/x/mod/semver"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

// maxManifestBytes is the limit for mod.json and for game.json.
const maxManifestBytes = 1 << 20

var errUnknownField = errors.New("the unknown field")

// parseFields reads a JSON object as people write it, and calls set with each field's name in lower case.
// What set does not know is a warning, and any other mistake is an error. Both name the file and the line.
func parseFields(file string, content []byte, example string, set func(field string, value json.RawMessage) error) (warnings []Warning, err error) {
	// Comments and a last comma become spaces, so the lines keep their numbers.
	source := string(jsonc.ToJSON([]byte(text.Decode(content))))
	var given map[string]json.RawMessage
	if err := json.Unmarshal([]byte(source), &given); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("%s:%d: %w; JSON has names and words in straight double quotes, and commas between fields",
				file, text.LineAt(source, int(syntax.Offset)-1), err)
		}
		return nil, fmt.Errorf("%s must hold an object, such as %s", file, example)
	}
	for _, field := range slices.Sorted(maps.Keys(given)) {
		err := set(strings.ToLower(field), given[field])
		isUnknown := errors.Is(err, errUnknownField)
		if err == nil || (isUnknown && len(warnings) > maxWarnings) {
			continue
		}
		place := script.Place{File: file, Line: text.LineAt(source, strings.Index(source, `"`+field+`"`))}
		if !isUnknown {
			return nil, fmt.Errorf("%v: %w", place, err)
		}
		warnings = append(warnings, Warning{place, err.Error()})
	}
	return warnings, nil
}

func unknownField(field string, known ...string) error {
	return fmt.Errorf("%w %.40q is ignored%s", errUnknownField, field, text.Suggest(field, known))
}

func decodeString(field string, value json.RawMessage, into *string) error {
	if err := json.Unmarshal(value, into); err != nil {
		return fmt.Errorf("%s must be a string, in quotes", field)
	}
	return nil
}

// decodeName refuses what is not UTF-8, since JSON would turn such a name into another.
func decodeName(value json.RawMessage, into *string) error {
	if !utf8.Valid(value) {
		return errors.New("the name is not valid UTF-8; save the file as UTF-8")
	}
	return decodeString("name", value, into)
}

func decodeVersion(value json.RawMessage, into *string) error {
	if err := decodeString("version", value, into); err != nil {
		return err
	}
	if !isVersion(*into) {
		return fmt.Errorf(`version must be like "1", "1.2" or "1.2.3", but it is %.40q`, *into)
	}
	return nil
}

func isVersion(version string) bool { return semver.IsValid(semantic(version)) }
