package script

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"windfall/host/internal/text"
)

// These are the functions of game that read data files.
const (
	ReadText  = "read_text"
	ReadJSON  = "read_json"
	ReadCSV   = "read_csv"
	ReadTiled = "read_tiled"
	ListFiles = "files"
)

// DataFunctions lists them.
func DataFunctions() []string { return []string{ReadText, ReadJSON, ReadCSV, ReadTiled, ListFiles} }

// AssetsFolder is where a data file is looked for if it is not at the path that was given.
const AssetsFolder = "assets"

// LeadsOut reports whether a path that a script gave is not within its folder.
func LeadsOut(given string) bool {
	given = CleanPath(given)
	hasDrive := len(given) > 1 && given[1] == ':'
	return hasDrive || path.IsAbs(given) || given == ".." || strings.HasPrefix(given, "../")
}

// DataPlaces lists the names that a data file may have, in order of preference, when a script of a mod asks for a path.
// The mod is empty for the rules. As with require, the rules see only themselves, and a mod sees itself and then the rules.
func DataPlaces(mod, given string) []string {
	given = CleanPath(given)
	// Such a path would pass for the name of another mod's file.
	if owner, _ := SplitModFile(given); owner != "" || LeadsOut(given) {
		return nil
	}
	inAssets := path.Join(AssetsFolder, given)
	if mod == "" {
		return []string{given, inAssets}
	}
	return []string{ModFile(mod, given), ModFile(mod, inAssets), given, inAssets}
}

// PathsTo lists the paths that find a file of the rules or of a mod, as PlainPath spells them.
func PathsTo(file string) []string {
	whole := text.Fold(file)
	return slices.Compact([]string{whole, strings.TrimPrefix(whole, AssetsFolder+"/")})
}

// FindData returns the data file that a script of a mod gets for a path, or nil.
func (p *Program) FindData(mod, given string) *Attachment {
	for _, name := range DataPlaces(mod, given) {
		if file := p.Attachment(DataFile, name); file != nil {
			return file
		}
	}
	return nil
}

// ListData returns the names of the data files that a script of a mod finds in a folder, in order.
func (p *Program) ListData(mod, folder string) []string {
	names := map[string]string{}
	all := p.AttachmentNames(DataFile)
	for _, place := range slices.Backward(DataPlaces(mod, folder)) {
		wantedMod, wantedFolder := SplitModFile(text.Fold(place))
		for _, name := range all {
			owner, file := SplitModFile(name)
			if text.Fold(owner) == wantedMod && text.Fold(path.Dir(file)) == wantedFolder {
				names[text.Fold(path.Base(file))] = path.Base(file)
			}
		}
	}
	var sorted []string
	for _, key := range slices.Sorted(maps.Keys(names)) {
		sorted = append(sorted, names[key])
	}
	return sorted
}

// WhyNoData explains a path for which FindData found no file.
func (p *Program) WhyNoData(mod, given string) string {
	if LeadsOut(given) {
		return fmt.Sprintf("the path %.100q leads out of the folder", given)
	}
	if missing := p.Attachment(MissingFile, ModFile(mod, CleanPath(given))); missing != nil {
		return string(missing.Content)
	}
	var visible []string
	for _, name := range p.AttachmentNames(DataFile) {
		if owner, file := SplitModFile(name); owner == "" || owner == mod {
			visible = append(visible, file)
		}
	}
	if nearest := NearestPath(given, visible); nearest != "" {
		return NoSuchFile(given, nearest)
	}
	return NoSuchFile(given, "") + " among those that the scripts can be seen to ask for; if it exists, write out its folder or its extension in the call"
}

// NoSuchFile words the error for a path. Nearest may be empty.
func NoSuchFile(given, nearest string) string {
	if nearest == "" {
		return fmt.Sprintf("there is no file %.100q", given)
	}
	return fmt.Sprintf("there is no file %.100q; did you mean %.100q?", given, nearest)
}

// NearestPath returns the path that was most likely meant, or "". That may differ in its folder or its extension.
func NearestPath(given string, paths []string) string {
	given = PlainPath(given)
	var spellings []string
	for _, known := range slices.Sorted(slices.Values(paths)) {
		plain := text.Fold(known)
		if stemOf(plain) == stemOf(given) && path.Ext(plain) != ".lua" {
			return known
		}
		if path.Ext(plain) == path.Ext(given) {
			spellings = append(spellings, known)
		}
		if rest, ok := strings.CutPrefix(known, AssetsFolder+"/"); ok && path.Ext(plain) == path.Ext(given) {
			spellings = append(spellings, rest)
		}
	}
	return text.Nearest(given, spellings)
}

// stemOf drops every extension, since Windows hides the last one of level.json.txt.
func stemOf(file string) string {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	return stem
}
