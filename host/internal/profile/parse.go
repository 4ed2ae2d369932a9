package profile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/tidwall/jsonc"

	"windfall/host/internal/text"
)

var errDamaged = errors.New("is damaged")

func damagedBecause(reason string) error {
	return fmt.Errorf("%w (%s)", errDamaged, text.Shorten(reason, 100))
}

// parseDocument reads a file that may have been edited by hand. A wrong value is left out and the rest is kept.
// Its error and its warnings read as the rest of a sentence about the file.
func parseDocument[T document[T]](content []byte, blank func() T) (stored T, warnings []string, err error) {
	// Comments and a last comma become spaces, so the lines keep their numbers.
	source, err := quoteBareValues(string(jsonc.ToJSON([]byte(text.Decode(content)))), triesFor(blank()))
	if err != nil {
		return blank(), nil, err
	}
	if err := checkVersion(source, blank().version()); err != nil {
		return blank(), nil, err
	}
	decode := func(document string) error {
		stored = blank()
		return json.Unmarshal([]byte(document), &stored)
	}
	whole := jsonValue{raw: strings.TrimSpace(source), offset: strings.Index(source, "{")}
	wrong := findWrongValues(whole, decode)
	if err := decode(withNulls(source, wrong)); err != nil {
		return blank(), nil, damagedBecause(plainCause(err))
	}
	model, _ := json.Marshal(blank()) // It is plain data, so this cannot fail.
	wrong = append(wrong, findMisspeltFields(whole, jsonValue{raw: string(model)})...)
	return stored.normalized(), describeWrongValues(source, wrong), nil
}

// checkVersion reads the version by itself, because a newer one may have any shape.
func checkVersion(source string, newest int) error {
	var header struct{ Version json.Number }
	_ = json.Unmarshal([]byte(source), &header) // Whatever fails here leaves the version empty.
	version, _ := header.Version.Float64()
	if version > float64(newest) {
		return errors.New("is from a newer Windfall, and is left as it is")
	}
	if version < 1 {
		return damagedBecause("it has no version number")
	}
	return nil
}

// triesFor allows no repair in a document that takes any value, where a mistake would pass for a string.
func triesFor(document any) int {
	const mostRepairs = 20
	if _, takesAny := document.(interface{ takesAnyValue() }); takesAny {
		return 1
	}
	return mostRepairs
}

// quoteBareValues turns a value that is no JSON, such as True or 50%, into a string.
// It then spoils only its own field. The result is valid JSON with the same lines.
func quoteBareValues(source string, tries int) (string, error) {
	fieldOnItsOwnLine := regexp.MustCompile(`^(\s*"[^"]*"\s*:\s*)(.*?)(,?\s*)$`)
	var firstErr error
	for range tries {
		syntax, isInvalid := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(source), new(json.RawMessage)))
		if !isInvalid {
			return source, nil
		}
		line := text.LineAt(source, int(syntax.Offset)-1)
		firstErr = cmp.Or(firstErr, damagedBecause(fmt.Sprintf("line %d: %v", line, syntax)))
		lines := strings.Split(source, "\n")
		parts := fieldOnItsOwnLine.FindStringSubmatch(lines[line-1])
		if parts == nil || json.Valid([]byte(parts[2])) {
			break
		}
		quoted, _ := json.Marshal(parts[2])
		lines[line-1] = parts[1] + string(quoted) + parts[3]
		source = strings.Join(lines, "\n")
	}
	return "", firstErr
}
