package profile

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"windfall/host/internal/text"
)

// wrongValue is one that its place in a document cannot take.
type wrongValue struct {
	jsonValue
	cause error
}

// jsonValue is a part of a file of valid JSON.
type jsonValue struct {
	// path is how a message names it, such as bindings.left, and name is the last part of that.
	path   string
	name   string
	offset int
	raw    string
	// before and after go round a value to make a document that has only that, at this place.
	before, after string
}

// findWrongValues returns the smallest parts of a value that decode refuses, in the file's order.
func findWrongValues(v jsonValue, decode func(document string) error) (wrong []wrongValue) {
	err := decode(v.before + v.raw + v.after)
	if err == nil {
		return nil
	}
	// A list or an object is wrong as a whole if even an empty one does not belong here.
	isContainer := v.raw[0] == '{' || v.raw[0] == '['
	if !isContainer || decode(v.before+v.brackets()+v.after) != nil {
		return []wrongValue{{v, err}}
	}
	for _, child := range v.children() {
		wrong = append(wrong, findWrongValues(child, decode)...)
	}
	return wrong
}

// findMisspeltFields returns the fields of an object that nearly have the name of one in model.
// Other unknown fields are passed over, since they may be notes, or those of a later Windfall.
func findMisspeltFields(v, model jsonValue) (wrong []wrongValue) {
	if v.raw[0] != '{' || model.raw[0] != '{' {
		return nil
	}
	known := map[string]jsonValue{}
	for _, field := range model.children() {
		known[field.name] = field
	}
	for _, field := range v.children() {
		name := strings.ToLower(field.name)
		if modelField, isKnown := known[name]; isKnown {
			wrong = append(wrong, findMisspeltFields(field, modelField)...)
		} else if meant := text.Nearest(name, slices.Sorted(maps.Keys(known))); meant != "" {
			wrong = append(wrong, wrongValue{field, fmt.Errorf("did you mean %q?", meant)})
		}
	}
	return wrong
}

func (v jsonValue) brackets() string { return v.raw[:1] + v.raw[len(v.raw)-1:] }

// children returns the values in a list or an object. The JSON is valid, so the decoder cannot fail.
func (v jsonValue) children() (children []jsonValue) {
	decoder := json.NewDecoder(strings.NewReader(v.raw))
	opening, _ := decoder.Token()
	for decoder.More() {
		child := jsonValue{path: v.path, before: v.before + v.brackets()[:1], after: v.brackets()[1:] + v.after}
		if opening == json.Delim('{') {
			name, _ := decoder.Token()
			quotedName, _ := json.Marshal(name)
			child.before += string(quotedName) + ":"
			child.name = fmt.Sprint(name)
			child.path = strings.TrimPrefix(v.path+"."+child.name, ".")
		}
		var raw json.RawMessage
		_ = decoder.Decode(&raw)
		child.raw = string(raw)
		child.offset = v.offset + int(decoder.InputOffset()) - len(raw)
		children = append(children, child)
	}
	return children
}

// withNulls puts null in place of each wrong value. Decoding a null leaves the default as it is.
func withNulls(source string, wrong []wrongValue) string {
	var result strings.Builder
	copied := 0
	for _, w := range wrong {
		result.WriteString(source[copied:w.offset] + "null")
		copied = w.offset + len(w.raw)
	}
	return result.String() + source[copied:]
}

// describeWrongValues returns a sentence for each of the first few, to follow the file's name.
func describeWrongValues(source string, wrong []wrongValue) (sentences []string) {
	const mostNamed = 10
	for _, w := range wrong[:min(len(wrong), mostNamed)] {
		shown := text.Shorten(strings.Join(strings.Fields(w.raw), " "), 40)
		sentences = append(sentences, fmt.Sprintf(":%d: %s is ignored in %s: %s",
			text.LineAt(source, w.offset), shown, text.Shorten(w.path, 60), plainCause(w.cause)))
	}
	if len(wrong) > mostNamed {
		sentences = append(sentences, fmt.Sprintf(" has %s", text.Count(len(wrong)-mostNamed, "more wrong value")))
	}
	return sentences
}

// plainCause words an error of package json without the names of Go's types.
func plainCause(err error) string {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return "it must be " + nameOfKind(mismatch.Type.Kind())
	}
	// Package time has no one type for its errors, but they all name it.
	if message := err.Error(); strings.HasPrefix(message, "Time.") || strings.HasPrefix(message, "parsing time") {
		return `it must be a time such as "2026-12-25T09:30:00Z"`
	}
	return err.Error()
}

func nameOfKind(kind reflect.Kind) string {
	switch kind {
	case reflect.Bool:
		return "true or false, without quotes"
	case reflect.Float64:
		return "a number, without quotes"
	case reflect.Int, reflect.Int64:
		return "a whole number, without quotes"
	case reflect.Slice:
		return "a list, in [ ]"
	case reflect.Map, reflect.Struct:
		return "an object, in { }"
	}
	return "text, in quotes"
}
