// Package script holds compiled Lua files, finds the modules of the rules and
// of mods among them, and describes a mistake in one. It runs no Lua.
package script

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
// on any goroutines may share it. The zero value has no files.
type Program struct {
	programParts
	notes Notes
}

// programParts are all of a program that a copy of it shares.
type programParts struct {
	// files is keyed by folded paths, so a require finds the same file on every system.
	files           map[string]*File
	contents        map[string][]byte
	fingerprint     string
	codeFingerprint string
	mods            []string
	// modEntries has the first file of each mod.
	modEntries map[string]*File
	// modules has the files again, keyed by their folded module paths.
	modules map[string]*File
	// library has the built-in modules, which are among the files but not among the modules.
	library map[string]*File
	byChunk map[*compile.Chunk]*File
	// attachments is keyed by folded paths too.
	attachments map[string]*Attachment
}

// File is one file of a program. It must not be changed.
type File struct {
	Path string
	// Mod is empty for a file of the rules.
	Mod    string
	Source string
	Code   *compile.Chunk
	// Fault says why the file does not compile. It is raised only when the file
	// is required, because a broken file that nobody uses must not stop the game.
	Fault *Fault
	// IsBuiltIn is set for a module that comes with the host.
	IsBuiltIn bool
	// modulePath is the path by which require finds the file.
	modulePath string
	// key is modulePath, folded.
	key string
}

// NewProgram compiles files, which are keyed by their slash-separated paths.
// It takes the code of unchanged files from an earlier program.
// Call it through vm.Compile, which supplies the operators that a VM needs.
func NewProgram(contents map[string][]byte, earlier *Program, operators compile.Operators) *Program {
	p := &Program{}
	p.files = make(map[string]*File, len(contents))
	p.contents = contents
	p.attachments = map[string]*Attachment{}
	for _, path := range slices.Sorted(maps.Keys(contents)) {
		if path == EditionFile {
			continue
		}
		if IsAttached(path) {
			p.attach(path, earlier)
			continue
		}
		if other := p.File(path); other != nil {
			other.Fault = &Fault{Message: fmt.Sprintf("%s and %s differ only in letter case; rename one", other.Path, path)}
			continue
		}
		p.files[text.Fold(path)] = &File{Path: path, Source: text.Decode(contents[path])}
	}
	p.fingerprint = p.hashSources()
	p.assignMods()
	p.compileFiles(earlier, operators)
	p.indexModules()
	p.codeFingerprint = p.hashCode()
	// This comes last, since the host's own modules have no part in the fingerprints.
	p.addLibrary(earlier, operators)
	return p
}

func (p *Program) compileFiles(earlier *Program, operators compile.Operators) {
	// The files share a budget. The smallest go first, so a huge one cannot use up the others' share.
	smallestFirst := slices.SortedFunc(maps.Values(p.files), func(a, b *File) int {
		return cmp.Or(cmp.Compare(len(a.Source), len(b.Source)), cmp.Compare(a.Path, b.Path))
	})
	compiler := compile.Compiler{Operators: operators}
	for _, file := range smallestFirst {
		if file.Path == ModList {
			continue
		}
		old := earlier.File(file.Path)
		unchanged := old != nil && old.Path == file.Path && old.Source == file.Source
		if unchanged && compiler.Reuse(old.Code) {
			file.Code = old.Code
			continue
		}
		code, err := compiler.Compile(file.Path, file.Source)
		file.Code = code
		if err != nil {
			file.Fault = p.FaultAt(Place{file.Path, err.Line}, err.Message)
		}
	}
}

// With returns the program with one more file, which no require finds. The others stay the very same files.
func (p *Program) With(file *File) *Program {
	joined := &Program{programParts: p.programParts}
	joined.files = maps.Clone(p.files)
	joined.byChunk = maps.Clone(p.byChunk)
	joined.files[text.Fold(file.Path)] = file
	joined.byChunk[file.Code] = file
	return joined
}

// Files returns what the program was compiled from. It must not be changed.
func (p *Program) Files() map[string][]byte { return p.contents }

// File returns the file at a path in any letter case, or nil.
func (p *Program) File(path string) *File { return p.files[text.Fold(path)] }

// FilesNewestFirst returns the files of the last mod first and those of the rules
// last. A new mistake is most likely to be early in that order.
func (p *Program) FilesNewestFirst() []*File {
	return slices.SortedFunc(maps.Values(p.files), func(a, b *File) int {
		byMod := cmp.Compare(slices.Index(p.mods, b.Mod), slices.Index(p.mods, a.Mod))
		return cmp.Or(byMod, cmp.Compare(a.Path, b.Path))
	})
}

// CompileFaults returns the faults of all the files, whether they are required or not, but for those in newer Lua.
func (p *Program) CompileFaults() []*Fault {
	var faults []*Fault
	for _, file := range p.FilesNewestFirst() {
		if file.Fault != nil && !file.isNewerLua() {
			faults = append(faults, file.Fault)
		}
	}
	return faults
}

// CheckCompiles returns the first compile fault in a module of the rules, in a mod, or
// in any module that they require by name, even from a function that has not run yet.
// It passes over a module in newer Lua, and one that only a top level asks for: loading tells whether those are needed.
func (p *Program) CheckCompiles(module string) error {
	return p.firstFault(module, func(require compile.Require, broken *File) bool { return require.IsInFunction && !broken.isNewerLua() })
}

// RequiresBrokenFile is stricter than CheckCompiles, since it passes over nothing.
func (p *Program) RequiresBrokenFile() bool {
	return p.firstFault(MainModule, func(compile.Require, *File) bool { return true }) != nil
}

func (p *Program) firstFault(module string, counts func(require compile.Require, broken *File) bool) error {
	seen := map[*File]bool{}
	for queue := p.firstFiles(module); len(queue) > 0; queue = queue[1:] {
		file := queue[0]
		if file == nil || seen[file] {
			continue
		}
		if file.Fault != nil {
			return file.Fault
		}
		seen[file] = true
		for _, require := range file.Code.Requires {
			required := p.Resolve(file, require.Name)
			if required != nil && (required.Fault == nil || counts(require, required)) {
				queue = append(queue, required)
			}
		}
	}
	return nil
}

// Fingerprint is the same for programs whose files have the same text, however they were saved.
func (p *Program) Fingerprint() string { return p.fingerprint }

func (p *Program) hashSources() string {
	hash := sha256.New()
	for _, key := range slices.Sorted(maps.Keys(p.files)) {
		source := p.files[key].Source
		fmt.Fprintf(hash, "%q %d\n%s", key, len(source), source)
	}
	p.hashAttachments(hash, nil)
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

// Changes lists the files whose text differs between two programs.
func (p *Program) Changes(other *Program) []string {
	paths := p.changedAttachments(other)
	for key, ours := range p.files {
		theirs := other.files[key]
		if ours.IsBuiltIn && theirs == nil {
			continue
		}
		if theirs == nil || theirs.Source != ours.Source || (theirs.Fault == nil) != (ours.Fault == nil) {
			paths = append(paths, ours.Path)
		}
	}
	for key, theirs := range other.files {
		if p.files[key] == nil && !theirs.IsBuiltIn {
			paths = append(paths, theirs.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
