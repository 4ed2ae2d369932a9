package script

import (
	"path"
	"regexp"
)

// GeneratedFile stands for the file of all the code that has none.
const GeneratedFile = "[string]"

// FunctionName returns what the source calls a function that begins at a place. One
// that has no name is called after the call that it is given to, as in events.on("catch").
func (p *Program) FunctionName(begins Place) string {
	if begins.File == GeneratedFile {
		return "code from loadstring or the console"
	}
	line := p.SourceLine(begins)
	for _, form := range functionForms {
		if match := form.pattern.FindStringSubmatchIndex(line); match != nil {
			return string(form.pattern.ExpandString(nil, form.name, line, match))
		}
	}
	_, file := SplitModFile(begins.File)
	return "function in " + path.Base(file)
}

var functionForms = []struct {
	pattern *regexp.Regexp
	name    string
}{
	{regexp.MustCompile(`\bfunction\s+([\w.:]+)\s*\(`), "$1"},
	{regexp.MustCompile(`([\w.]+)\s*=\s*(?:[\w.:]+\s*\(\s*)?function\b`), "$1"},
	{regexp.MustCompile(`([\w.:]+)\s*\(\s*("[^"]*"|'[^']*')[^()]*\bfunction\b`), "$1($2)"},
	{regexp.MustCompile(`([\w.:]+)\s*\([^()]*\bfunction\b`), "$1(…)"},
}
