package vm

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"windfall/host/internal/text"
)

// Program is a set of compiled files. It never changes, so any number of VMs
// on any goroutines may share it.
type Program struct {
	// Keys are lower-case paths, so a require finds the same file on every system.
	chunks map[string]*chunk
}

// chunk is one file. If it does not compile, it holds the fault for whoever
// requires it: a broken file that nobody uses must not stop the game.
type chunk struct {
	path     string
	source   string
	proto    *lua.FunctionProto
	requires []string
	fault    *Fault
}

// Compile compiles files, keyed by their slash-separated paths.
func Compile(files map[string][]byte) *Program {
	p := &Program{chunks: make(map[string]*chunk, len(files))}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		key := strings.ToLower(path)
		if twin := p.chunks[key]; twin != nil {
			twin.fault = &Fault{Message: fmt.Sprintf("%s and %s differ only in letter case; rename one", twin.path, path)}
			continue
		}
		c := &chunk{path: path, source: text.Decode(files[path])}
		p.chunks[key] = c
		if line, err := c.compile(); err != nil {
			c.fault = p.faultAt(path, line, err.Error())
		}
	}
	return p
}

func (c *chunk) compile() (line int, err error) {
	source := c.source
	if strings.HasPrefix(source, "#") {
		source = "--" + source
	}
	tree, err := parse.Parse(strings.NewReader(source), c.path)
	if err == nil {
		c.requires = literalRequires(source)
		c.proto, err = lua.Compile(tree, c.path)
	}
	if syntax, ok := errors.AsType[*parse.Error](err); ok {
		message := strings.Replace(syntax.Message, "parse error", "syntax error", 1)
		if syntax.Pos.Line == parse.EOF {
			lastLine := strings.Count(strings.TrimRight(source, "\n"), "\n") + 1
			return lastLine, fmt.Errorf("%s at the end of the file", message)
		}
		line := syntax.Pos.Line
		if syntax.Pos.Column == 0 {
			line-- // the scanner has just read the newline that ends the culprit
		}
		return line, fmt.Errorf("%s near '%s'", message, text.Shorten(syntax.Token, 40))
	}
	if limit, ok := errors.AsType[*lua.CompileError](err); ok {
		return max(limit.Line, 1), errors.New(limit.Message)
	}
	return 1, err
}

// literalRequires lists the modules that source asks for as require "name" or
// require("name").
func literalRequires(source string) (names []string) {
	scanner, lexer := parse.NewScanner(strings.NewReader(source), ""), &parse.Lexer{}
	afterRequire := false
	for {
		token, err := scanner.Scan(lexer)
		if err != nil || token.Type == parse.EOF {
			return names
		}
		if afterRequire && token.Type == parse.TString {
			names = append(names, token.Str)
		}
		afterRequire = (token.Type == parse.TIdent && token.Str == "require") || (afterRequire && token.Type == '(')
	}
}

// modulePaths lists where a module may be, in order of preference.
func modulePaths(name string) [2]string {
	base := strings.ReplaceAll(name, ".", "/")
	return [2]string{base + ".lua", base + "/init.lua"}
}

func (p *Program) module(name string) *chunk {
	for _, path := range modulePaths(strings.ToLower(name)) {
		if c := p.chunks[path]; c != nil {
			return c
		}
	}
	return nil
}

// Has reports whether require would find the module.
func (p *Program) Has(module string) bool { return p.module(module) != nil }

// Check returns the first compile fault in a module or in any that it requires
// by name, even from a function that has not run yet.
func (p *Program) Check(module string) error {
	seen := map[*chunk]bool{nil: true}
	for queue := []string{module}; len(queue) > 0; queue = queue[1:] {
		c := p.module(queue[0])
		if seen[c] {
			continue
		}
		if c.fault != nil {
			return c.fault
		}
		seen[c] = true
		queue = append(queue, c.requires...)
	}
	return nil
}

// Changes lists the files whose text differs between two programs.
func (p *Program) Changes(other *Program) (paths []string) {
	for key, c := range p.chunks {
		if o := other.chunks[key]; o == nil || o.source != c.source || (o.fault == nil) != (c.fault == nil) {
			paths = append(paths, c.path)
		}
	}
	for key, o := range other.chunks {
		if p.chunks[key] == nil {
			paths = append(paths, o.path)
		}
	}
	slices.Sort(paths)
	return paths
}
