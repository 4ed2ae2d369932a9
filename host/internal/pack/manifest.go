package pack

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/mod/semver"
	"golang.org/x/text/unicode/norm"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

// ManifestFile is where a mod describes itself.
const ManifestFile = "mod.json"

const (
	maxManifestBytes = 1 << 20
	maxModName       = 64
	// reservedInNames would make a file's name, a message or a need ambiguous.
	reservedInNames = `[]:/\<>=`
)

// Manifest is what a mod says of itself. Only Name is never empty.
type Manifest struct {
	Name, Version, About, Author string
	// Needs must be loaded, and before this mod. After only if they are loaded anyway.
	Needs []Need
	After []string
}

// Need is a mod, of at least a version if one is given.
type Need struct{ Name, Version string }

// Is reports whether a name is the mod's, in any letter case.
func (m Manifest) Is(name string) bool { return text.Fold(m.Name) == text.Fold(name) }

// IsMetBy reports whether a mod is the needed one, and new enough.
func (n Need) IsMetBy(m Mod) bool {
	return m.Is(n.Name) && (n.Version == "" || semver.Compare(semantic(m.Version), semantic(n.Version)) >= 0)
}

func semantic(version string) string { return "v" + strings.TrimPrefix(version, "v") }

// ModName makes the name of a file or a folder fit to be a mod's.
func ModName(fileName string) string {
	name := strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == utf8.RuneError || strings.ContainsRune(reservedInNames, r) {
			return '_'
		}
		return r
	}, text.Shorten(norm.NFC.String(fileName), maxModName)))
	if name == "" || strings.EqualFold(name, script.RulesName) {
		return name + "_mod"
	}
	return name
}

// parseManifest keeps the name unless the file gives one.
func parseManifest(file []byte, name string) (m Manifest, err error) {
	source := text.Decode(file)
	var given map[string]json.RawMessage
	if err := json.Unmarshal([]byte(source), &given); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return m, fmt.Errorf("%s:%d: %w; JSON has names in double quotes, no comments, and no comma before a } or a ]",
				ManifestFile, 1+strings.Count(source[:max(syntax.Offset-1, 0)], "\n"), err)
		}
		return m, fmt.Errorf(`%s must hold an object, such as { "name": "plums" }`, ManifestFile)
	}
	for _, field := range slices.Sorted(maps.Keys(given)) {
		if err := m.set(strings.ToLower(field), given[field]); err != nil {
			line := 1 + strings.Count(source[:max(strings.Index(source, `"`+field+`"`), 0)], "\n")
			return m, fmt.Errorf("%s:%d: %w", ManifestFile, line, err)
		}
	}
	m.Name = cmp.Or(m.Name, name)
	return m, nil
}

func (m *Manifest) set(field string, value json.RawMessage) error {
	var needs []string
	texts := map[string]*string{"name": &m.Name, "version": &m.Version, "about": &m.About, "author": &m.Author}
	lists := map[string]*[]string{"needs": &needs, "after": &m.After}
	switch {
	case texts[field] == nil && lists[field] == nil:
		known := slices.AppendSeq(slices.Collect(maps.Keys(texts)), maps.Keys(lists))
		return fmt.Errorf("there is no field called %.40q%s", field, text.Suggest(field, known))
	case texts[field] != nil && json.Unmarshal(value, texts[field]) != nil:
		return fmt.Errorf("%s must be a string, in quotes", field)
	case lists[field] != nil && json.Unmarshal(value, lists[field]) != nil:
		return fmt.Errorf(`%s must be a list of mods, such as ["plums"]`, field)
	case field == "name" && ModName(m.Name) != norm.NFC.String(m.Name):
		return fmt.Errorf("a name is 1 to %d characters, has none of %s or a space at its ends, and is not %q", maxModName, reservedInNames, script.RulesName)
	case field == "version" && !semver.IsValid(semantic(m.Version)):
		return fmt.Errorf(`version must be like "1", "1.2" or "1.2.3", but it is %.40q`, m.Version)
	}
	for _, need := range needs {
		name, version, hasVersion := strings.Cut(need, ">=")
		name, version = strings.TrimSpace(name), strings.TrimSpace(version)
		if name == "" || strings.ContainsAny(name, reservedInNames) || hasVersion && !semver.IsValid(semantic(version)) {
			return fmt.Errorf(`a need must be like "plums" or "plums >= 1.2", but one is %.40q`, need)
		}
		m.Needs = append(m.Needs, Need{name, version})
	}
	return nil
}
