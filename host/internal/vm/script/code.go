package script

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"windfall/host/internal/text"
)

// MainModule is the module of the rules that the host loads.
const MainModule = "main"

// CodeFingerprint is the same for programs that differ only in comments, in white space, and in
// files that nothing can require. Stored scores name their rules by it, so it must never change.
func (p *Program) CodeFingerprint() string { return p.codeFingerprint }

func (p *Program) hashCode() string {
	hash := sha256.New()
	for _, mod := range p.mods {
		fmt.Fprintf(hash, "mod %q\n", text.Fold(p.modEntries[mod].Path))
	}
	reachable := p.ReachableFiles()
	for _, key := range slices.Sorted(maps.Keys(p.files)) {
		if file := p.files[key]; reachable[file] {
			fmt.Fprintf(hash, "file %q %x\n", key, file.Code.TokenHash)
		}
	}
	p.hashAttachments(hash, p.unscored())
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

// firstFiles returns those that are loaded without a require. One that is missing is nil.
func (p *Program) firstFiles(module string) []*File {
	files := []*File{p.files[ModuleFoldersFile], p.Resolve(nil, module)}
	for _, mod := range p.mods {
		files = append(files, p.modEntries[mod])
	}
	return files
}

// ReachableFiles returns each file that may have a part in a run.
// One that does not compile has none, since requiring it stops the run.
func (p *Program) ReachableFiles() map[*File]bool {
	reachable := p.requestedFrom(p.firstFiles(MainModule))
	maps.DeleteFunc(reachable, func(file *File, _ bool) bool { return !file.compiles() })
	return reachable
}

func (f *File) compiles() bool { return f.Code != nil && f.Fault == nil }

// requestedFrom returns some files, and all that those may require, directly or not. It passes over a nil.
func (p *Program) requestedFrom(first []*File) map[*File]bool {
	search := prefixSearch{program: p, done: map[modPrefix]bool{}}
	requested := map[*File]bool{}
	for queue := first; len(queue) > 0; queue = queue[1:] {
		file := queue[0]
		if file == nil || requested[file] {
			continue
		}
		requested[file] = true
		if !file.compiles() {
			continue
		}
		for _, request := range file.Code.Requests {
			switch {
			case request.FromAnyFile:
				queue = append(queue, search.fromAnyFile()...)
			case request.IsPrefix:
				queue = append(queue, search.from(file, request.Name)...)
			default:
				queue = append(queue, p.Resolve(file, request.Name))
			}
		}
	}
	return requested
}

// prefixSearch finds the files that a computed name may stand for. It answers
// each mod's question only once, so that many files which ask the same cost no more than one.
type prefixSearch struct {
	program *Program
	// names has every name of every file, in order. Most programs never need it.
	names []string
	done  map[modPrefix]bool
}

type modPrefix struct{ mod, prefix string }

// from returns the files that a file finds by names with a prefix, and some nils.
func (s *prefixSearch) from(asker *File, prefix string) (files []*File) {
	prefix = plainName(prefix)
	// A file never finds itself, so its own names give it other files than they give the rest of its mod.
	names := asker.names()
	if question := (modPrefix{asker.Mod, prefix}); !s.done[question] {
		s.done[question] = true
		names = append(names, s.namesWith(prefix)...)
	}
	for _, name := range names {
		if strings.HasPrefix(name, prefix) {
			files = append(files, s.program.Resolve(asker, name))
		}
	}
	return files
}

// fromAnyFile returns all that the rules or any mod can find.
func (s *prefixSearch) fromAnyFile() (files []*File) {
	for _, first := range s.program.firstFiles(MainModule) {
		if first != nil {
			files = append(files, s.from(first, "")...)
		}
	}
	return files
}

func (s *prefixSearch) namesWith(prefix string) []string {
	if s.names == nil {
		for _, file := range s.program.modules {
			s.names = append(s.names, file.names()...)
		}
		slices.Sort(s.names)
	}
	start, _ := slices.BinarySearch(s.names, prefix)
	end := start
	for end < len(s.names) && strings.HasPrefix(s.names[end], prefix) {
		end++
	}
	return s.names[start:end]
}

// names lists those by which Resolve may find the file.
func (f *File) names() []string {
	_, path := SplitModFile(f.modulePath)
	long := strings.TrimSuffix(plainName(path), ".lua")
	short := strings.TrimSuffix(long, ".init")
	owner := text.Fold(cmp.Or(f.Mod, RulesName)) + "."
	return slices.Compact([]string{long, short, owner + long, owner + short})
}

// plainName spells a name in one way, since require takes any letter case, and a slash for a dot.
func plainName(name string) string { return strings.ReplaceAll(text.Fold(name), "/", ".") }
