package pack

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"golang.org/x/mod/semver"
	"golang.org/x/text/unicode/norm"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

// ManifestFile is where a mod describes itself.
const ManifestFile = "mod.json"

const (
	maxModName = 64
	// reservedInNames would make a file's name, a message or a need ambiguous.
	reservedInNames = `[]:/\<>=`
)

// Manifest is what a mod says of itself. Only Name is never empty.
type Manifest struct {
	Name, Version, About, Author string
	// Needs are the mods that must be loaded, before this one.
	Needs []Need
	// After names the mods that load before this one if they are on.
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

// semantic spells a version as package semver wants it.
func semantic(version string) string { return "v" + strings.TrimPrefix(version, "v") }

// ModName makes the name of a file or a folder fit to be a mod's.
func ModName(fileName string) string {
	name := cleanName(fileName, maxModName, reservedInNames)
	if name == "" || strings.EqualFold(name, script.RulesName) {
		return name + "_mod"
	}
	return name
}

// parseManifest uses the given name if the file has none.
func parseManifest(content []byte, name string) (m Manifest, warnings []Warning, err error) {
	warnings, err = parseFields(ManifestFile, content, `{ "name": "plums" }`, m.set)
	m.Name = cmp.Or(m.Name, name)
	return m, warnings, err
}

func (m *Manifest) set(field string, value json.RawMessage) error {
	switch field {
	case "name":
		return m.setName(value)
	case "version":
		return decodeVersion(value, &m.Version)
	case "about":
		return decodeString(field, value, &m.About)
	case "description":
		// Other programs call "about" by this name. Some allow an object here, so a value that is no string is ignored.
		if m.About == "" {
			_ = json.Unmarshal(value, &m.About)
		}
		return nil
	case "author":
		return decodeString(field, value, &m.Author)
	case "needs":
		return m.addNeeds(value)
	case "after":
		return decodeModNames(field, value, &m.After)
	}
	return unknownField(field, "name", "version", "about", "author", "needs", "after")
}

func (m *Manifest) setName(value json.RawMessage) error {
	if err := decodeName(value, &m.Name); err != nil {
		return err
	}
	if ModName(m.Name) != norm.NFC.String(m.Name) {
		return fmt.Errorf("a name is 1 to %d characters, has none of %s or a space at its ends, and is not %q", maxModName, reservedInNames, script.RulesName)
	}
	return nil
}

func (m *Manifest) addNeeds(value json.RawMessage) error {
	var needs []string
	if err := decodeModNames("needs", value, &needs); err != nil {
		return err
	}
	for _, written := range needs {
		name, version, hasVersion := strings.Cut(written, ">=")
		need := Need{strings.TrimSpace(name), strings.TrimSpace(version)}
		badName := need.Name == "" || strings.ContainsAny(need.Name, reservedInNames)
		if badName || (hasVersion && !isVersion(need.Version)) {
			return fmt.Errorf(`a need must be like "plums" or "plums >= 1.2", but one is %.40q`, written)
		}
		m.Needs = append(m.Needs, need)
	}
	return nil
}

func decodeModNames(field string, value json.RawMessage, into *[]string) error {
	if err := json.Unmarshal(value, into); err != nil {
		return fmt.Errorf(`%s must be a list of mods, such as ["plums"]`, field)
	}
	return nil
}
