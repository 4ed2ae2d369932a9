package datafile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"windfall/host/internal/text"
)

// ParseJSON reads JSON as RFC 8259 defines it. Of two fields with one name, the last counts.
func ParseJSON(content []byte) (value any, err error) {
	if len(bytes.TrimSpace(content)) == 0 {
		return nil, errorAt(1, "the file is empty")
	}
	if err := checkJSONSize(content); err != nil {
		return nil, err
	}
	err = json.Unmarshal(content, &value)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, ExplainSyntax(string(content), syntax)
	}
	// Any JSON fits an empty interface, but for a number beyond the range of a float64.
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, errorAt(text.LineAt(string(content), int(mismatch.Offset)-1), "the %.40s is too large", mismatch.Value)
	}
	return value, err
}

// checkJSONSize counts brackets, so that a file is refused before its values take any memory.
func checkJSONSize(content []byte) error {
	depth, tables, line := 0, 0, 1
	inString := false
	for i := 0; i < len(content); i++ {
		switch c := content[i]; {
		case c == '\n':
			line++
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case inString:
		case c == ']' || c == '}':
			depth--
		case c == '[' || c == '{':
			depth++
			tables++
			if err := checkTables(depth, tables, line); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkTables(depth, tables, line int) error {
	if depth > MaxDepth {
		return errorAt(line, "lists and objects are nested more than %d deep", MaxDepth)
	}
	if tables > MaxTables {
		return errorAt(line, "the file has more than %d lists and objects", MaxTables)
	}
	return nil
}

// ExplainSyntax says in plain words, and with its line, what the library found wrong in some JSON.
func ExplainSyntax(source string, syntax *json.SyntaxError) *Error {
	offset := int(syntax.Offset) - 1
	// At the end of the file, the library may complain of a space that it has added itself.
	isAddedSpace := strings.HasPrefix(syntax.Error(), "invalid character ' '") && source[offset] != ' '
	if isAddedSpace || !strings.HasPrefix(syntax.Error(), "invalid character") {
		return errorAt(text.LineAt(source, len(strings.TrimRight(source, " \t\n"))), "the JSON ends too soon; a closing bracket or quote is missing")
	}
	found, _ := utf8.DecodeRuneInString(source[offset:])
	before := strings.TrimRight(source[:offset], " \t\n")
	column := 1 + utf8.RuneCountInString(source[strings.LastIndexByte(source[:offset], '\n')+1:offset])
	// The library quotes one byte, which may be only a part of a letter. The rest of its words follow the last quote.
	_, context, _ := strings.Cut(syntax.Error()[len("invalid character '")+1:], "' ")
	message := fmt.Sprintf("this is not valid JSON: %q at column %d, %s", found, column, context)
	switch {
	case (found == ']' || found == '}') && strings.HasSuffix(before, ","):
		return errorAt(text.LineAt(source, len(before)), "JSON allows no comma before a closing %c", found)
	case found == '/' || found == '#':
		message += "; JSON has no comments"
	case strings.ContainsRune("'‘’“”", found), strings.Contains(context, "object key string"):
		message += "; names and words go in straight double quotes"
	case strings.HasPrefix(context, "after object key:value"), strings.HasPrefix(context, "after array"):
		message += "; is a comma missing?"
	}
	return errorAt(text.LineAt(source, offset), "%s", message)
}
