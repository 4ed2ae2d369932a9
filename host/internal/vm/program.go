package vm

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/compile"
)

// Program is a set of compiled files. It never changes, so any number of VMs
// on any goroutines may share it.
type Program struct {
	// Keys are folded paths, so a require finds the same file on every system.
	chunks      map[string]*chunk
	files       map[string][]byte
	fingerprint string
	// entries has the first file of each of the mods.
	mods    []string
	entries map[string]*chunk
	// modules has the chunks again, keyed by their folded module paths.
	modules map[string]*chunk
}

// chunk is one file. If it does not compile, it holds the fault for whoever
// requires it: a broken file that nobody uses must not stop the game.
type chunk struct {
	path   string
	mod    string
	source string
	code   *compile.Chunk
	fault  *Fault
	// modulePath is the path by which require finds it.
	modulePath string
}

// Compile compiles files, keyed by their slash-separated paths.
func Compile(files map[string][]byte) *Program { return Recompile(&Program{}, files) }

// Recompile gives what Compile would, but takes the files that have not changed from an earlier program.
func Recompile(earlier *Program, files map[string][]byte) *Program {
	p := &Program{chunks: make(map[string]*chunk, len(files)), files: files}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if twin := p.chunks[text.Fold(path)]; twin != nil {
			twin.fault = &Fault{Message: fmt.Sprintf("%s and %s differ only in letter case; rename one", twin.path, path)}
		} else {
			p.chunks[text.Fold(path)] = &chunk{path: path, source: text.Decode(files[path])}
		}
	}
	p.fingerprint = p.digest()
	p.assignMods()
	// The files share a budget. Smallest first, a huge one cannot starve the others.
	compiler := compile.Compiler{Operators: newOperators()}
	for _, c := range slices.SortedFunc(maps.Values(p.chunks), func(a, b *chunk) int {
		return cmp.Or(cmp.Compare(len(a.source), len(b.source)), cmp.Compare(a.path, b.path))
	}) {
		if c.path == ModList {
			continue
		}
		if old := earlier.chunks[text.Fold(c.path)]; old != nil && old.path == c.path && old.source == c.source && compiler.Reuse(old.code) {
			c.code = old.code
			continue
		}
		var err *compile.Error
		if c.code, err = compiler.Compile(c.path, c.source); err != nil {
			c.fault = p.faultAt(c.path, err.Line, err.Message)
		}
	}
	p.indexModules()
	return p
}

// Files returns what the program was compiled from. It must not be changed.
func (p *Program) Files() map[string][]byte { return p.files }

// Has reports whether the rules have a module.
func (p *Program) Has(module string) bool { return p.resolve(nil, module) != nil }

// Check returns the first compile fault in a module of the rules, in a mod, or
// in any that they require by name, even from a function that has not run yet.
func (p *Program) Check(module string) error {
	seen, queue := map[*chunk]bool{nil: true}, []*chunk{p.chunks[ModuleFoldersFile], p.resolve(nil, module)}
	for _, mod := range p.mods {
		queue = append(queue, p.entries[mod])
	}
	for ; len(queue) > 0; queue = queue[1:] {
		c := queue[0]
		if seen[c] {
			continue
		}
		if c.fault != nil {
			return c.fault
		}
		seen[c] = true
		for _, name := range c.code.Requires {
			queue = append(queue, p.resolve(c, name))
		}
	}
	return nil
}

// Fingerprint is the same for programs whose files have the same text, however they were saved.
func (p *Program) Fingerprint() string { return p.fingerprint }

func (p *Program) digest() string {
	hash := sha256.New()
	for _, key := range slices.Sorted(maps.Keys(p.chunks)) {
		fmt.Fprintf(hash, "%q %d\n%s", key, len(p.chunks[key].source), p.chunks[key].source)
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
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
