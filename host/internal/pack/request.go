package pack

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"windfall/host/internal/text"
	"windfall/host/internal/tiled"
	"windfall/host/internal/vm/script"
)

// request is a use of a function of game, with what is known of its file.
type request struct {
	script.Use
	mod   string
	words map[string]bool
}

// scriptUses caches the uses that were found in one version of a script.
type scriptUses struct {
	source []byte
	script.Uses
}

func (a *attacher) findRequests() (requests []request) {
	functions := script.DataFunctions()
	for _, kind := range a.kinds {
		functions = append(functions, kind.function)
	}
	lastUses := a.uses
	a.uses = map[string]scriptUses{}
	gameEscapes := false
	for path, source := range a.scripts {
		if tiled.IsLuaExport(source) {
			continue // It calls nothing, and may be huge.
		}
		found, known := lastUses[path]
		if !known || !bytes.Equal(found.source, source) {
			found = scriptUses{source, script.FindUses(text.Decode(source), functions)}
		}
		a.uses[path] = found
		gameEscapes = gameEscapes || found.GameEscapes
	}
	for _, path := range slices.Sorted(maps.Keys(a.uses)) {
		found := a.uses[path]
		uses := found.Certain
		if gameEscapes {
			uses = slices.Concat(uses, found.Possible)
		}
		mod, _ := script.SplitModFile(path)
		for _, use := range uses {
			requests = append(requests, request{use, mod, found.Words})
		}
	}
	return requests
}

// extensionsOf lists what a function is taken to read, where the source does not give the extension.
func extensionsOf(function string) []string {
	switch function {
	case script.ReadJSON:
		return []string{".json", ".tmj", ".tsj"}
	case script.ReadCSV:
		return []string{".csv", ".tsv", ".txt"}
	case script.ReadTiled:
		return []string{".json", ".tmj", ".lua"}
	case script.ReadText:
		return []string{".txt", ".md", ".json", ".csv", ".tsv"}
	}
	return []string{".txt", ".md", ".json", ".csv", ".tsv", ".tmj", ".tsj", ".lua"}
}

// mayRead reports whether a computed name may stand for a file.
func (r request) mayRead(file dataFile) bool {
	return slices.ContainsFunc(r.pathsTo(file), func(given string) bool {
		// A script that passes a path to a function of its own may still spell it.
		isSpelled := r.words[given] && path.Ext(given) != "" && !hasExtension(given, ".lua") && !isAssetFile(given)
		hasItsExtension := hasExtension(given, extensionsOf(r.Function)...) || path.Ext(r.Name.Suffix) != ""
		isLikely := hasItsExtension && (r.Name.Prefix != "" || !isNoteOrOutput(file.path))
		return r.Name.Matches(given) && (isSpelled || isLikely)
	})
}

// mayList reports whether a call of game.files may list a file.
func (r request) mayList(file dataFile) bool {
	if !hasExtension(file.path, extensionsOf(script.ListFiles)...) || isNoteOrOutput(file.path) {
		return false
	}
	return slices.ContainsFunc(r.pathsTo(file), func(given string) bool {
		folder := path.Dir(given)
		return r.Name.Matches(folder) || r.Name.Matches(folder+"/")
	})
}

// pathsTo lists the paths by which the request's script could reach a file.
func (r request) pathsTo(file dataFile) []string {
	if file.mod != "" && file.mod != r.mod && !r.FromAnyFile {
		return nil
	}
	return script.PathsTo(file.path)
}

// isNoteOrOutput recognises the files at the top of a folder that are about the game, or are its output.
// They are taken for data only where a script spells their names.
func isNoteOrOutput(file string) bool {
	file = text.Fold(file)
	stem := strings.TrimSuffix(file, path.Ext(file))
	stems := []string{"readme", "license", "licence", "changelog", "todo", "log", "out", "output"}
	return file == GameFile || file == ManifestFile || file == NumbersFile || slices.Contains(stems, stem)
}
