package identity

import (
	_ "embed"
	"path"
	"regexp"
	"strings"

	"windfall/host/internal/pack"
	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

// This file knows a game by its scripts, for rules and replays that have no name.
// It reads their text and compiles nothing, so a typo does not make a game another.

// coreModules are those that the built-in rules have in every release, since their names are promised to mods.
// The list must not grow with the rules, or an old copy of them would no longer be known.
//
//go:embed core_modules.txt
var coreModules string

// isCopyOfBuiltin reports whether scripts use more than half of the core modules.
func isCopyOfBuiltin(scripts pack.Scripts) bool {
	core, used := strings.Fields(coreModules), modulesInUse(scripts)
	shared := 0
	for _, module := range core {
		if used[module] {
			shared++
		}
	}
	return 2*shared > len(core)
}

// requireCall finds the last part of each name that a script requires.
var requireCall = regexp.MustCompile(`require\s*\(?\s*["'](?:[^"'\n]*[./])?([^"'\n./]+)["']`)

// modulesInUse returns main and the modules that it requires, directly or not. Each is known by the
// last part of its name, since files may have moved between folders. A file that was only left behind does not count.
func modulesInUse(scripts pack.Scripts) map[string]bool {
	sources := map[string][][]byte{}
	for file, content := range scripts {
		module := strings.TrimSuffix(strings.TrimSuffix(text.Fold(file), ".lua"), "/init")
		sources[path.Base(module)] = append(sources[path.Base(module)], content)
	}
	used := map[string]bool{"main": true}
	for queue := []string{scripts.Main()}; len(queue) > 0; queue = queue[1:] {
		for _, match := range requireCall.FindAllStringSubmatch(queue[0], -1) {
			module := text.Fold(match[1])
			if used[module] {
				continue
			}
			used[module] = true
			for _, content := range sources[module] {
				queue = append(queue, text.Decode(content))
			}
		}
	}
	return used
}

// areVersions reports whether two sets of scripts are likely to be versions of one game. Games may share
// a library or a short main.lua, so both main.lua and the scripts as a whole must be alike.
func areVersions(a, b pack.Scripts) bool {
	return areAlike(a.Main(), b.Main()) && areAlike(allText(a), allText(b))
}

func allText(scripts pack.Scripts) string {
	var all strings.Builder
	for path, content := range scripts {
		if !script.IsAttached(path) {
			all.WriteString(text.Decode(content) + "\n")
		}
	}
	return all.String()
}

// areAlike reports whether more than half of the shorter text is lines that the other has too.
func areAlike(a, b string) bool {
	linesOfA, sizeOfA := distinctLines(a)
	linesOfB, sizeOfB := distinctLines(b)
	shared := 0
	for line := range linesOfA {
		if linesOfB[line] {
			shared += len(line)
		}
	}
	return 2*shared > min(sizeOfA, sizeOfB)
}

func distinctLines(source string) (lines map[string]bool, size int) {
	lines = map[string]bool{}
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(line)
		if !lines[line] {
			lines[line] = true
			size += len(line)
		}
	}
	return lines, size
}
