package rules

import (
	"errors"
	"regexp"
	"strings"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// ConsoleFile is what a fault calls a line that was typed.
const ConsoleFile = "[console]"

// Line is some Lua that was typed into the console, or asked of a replay. Any number of games may share it.
type Line struct {
	Source string
	// IsExpression is set if it has a value, and MayChangeRun if it is a statement. A call is both.
	IsExpression, MayChangeRun bool
	file                       *script.File
}

// ParseLine takes an expression or some statements. After "=" or "return", even a call is only a question.
func ParseLine(source string) (*Line, error) {
	source = strings.TrimSpace(source)
	if asked := questionMark.FindString(source); asked != "" {
		return ParseExpression(source[len(asked):])
	}
	statement := compileTyped(source)
	expression, notExpression := ParseExpression(source)
	switch {
	case notExpression == nil:
		expression.MayChangeRun = statement.Fault == nil && !isInBrackets(source)
		return expression, nil
	case statement.Fault == nil:
		return &Line{Source: source, MayChangeRun: true, file: statement}, nil
	case looksLikeStatement.MatchString(source):
		return nil, statement.Fault
	}
	return nil, notExpression
}

var (
	questionMark = regexp.MustCompile(`^(=|return\b)`)
	loneEquals   = regexp.MustCompile(`([^=~<>])=([^=])`)
	// looksLikeStatement only chooses between two syntax errors.
	looksLikeStatement = regexp.MustCompile(`^(do|for|function|if|local|repeat|while)\b|^[^{]*[^=~<>]=([^=]|$)`)
)

// ParseExpression takes only an expression.
func ParseExpression(source string) (*Line, error) {
	source = strings.TrimSpace(source)
	if source == "" {
		return nil, &script.Fault{Message: "the expression is missing"}
	}
	file := compileTyped("return " + source)
	// A fault quotes what was typed, and no more.
	file.Source = source
	if file.Fault != nil {
		file.Fault.Source = strings.TrimPrefix(file.Fault.Source, "return ")
		return nil, file.Fault
	}
	return &Line{Source: source, IsExpression: true, file: file}, nil
}

// ParseWatch takes an expression that has one value, to be followed through a run.
func ParseWatch(source string) (*Line, error) {
	source = questionMark.ReplaceAllString(strings.TrimSpace(source), "")
	line, err := ParseExpression(source)
	if err != nil {
		if _, stillWrong := ParseExpression(loneEquals.ReplaceAllString(source, "$1==$2")); stillWrong == nil {
			return nil, errors.New("'=' sets a value; write '==' to compare")
		}
		return nil, err
	}
	// Brackets hold one value, and no list.
	if compileTyped("return ("+strings.TrimSuffix(line.Source, ";")+"\n)").Fault != nil {
		return nil, errors.New("that is not one value; for several, write a table such as { state.x, state.y }")
	}
	return line, nil
}

// isInBrackets tells (f()) from (f)(). gopher-lua takes both for statements, and Lua only the second.
func isInBrackets(source string) bool {
	inner, opens := strings.CutPrefix(source, "(")
	inner, closes := strings.CutSuffix(inner, ")")
	return opens && closes && compileTyped("return "+inner).Fault == nil
}

func compileTyped(source string) *script.File {
	return vm.Compile(map[string][]byte{ConsoleFile: []byte(source)}).File(ConsoleFile)
}
