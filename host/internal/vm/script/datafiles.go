package script

import "path"

// AssetsFolder is where a data file is looked for if it is not at the path that was given.
const AssetsFolder = "assets"

// DataPlaces lists the names that a data file may have, in order of preference, when a script of a mod asks for a path.
// The mod is empty for the rules. As with require, the rules see only themselves, and a mod sees itself and then the rules.
func DataPlaces(mod, given string) []string {
	given = CleanPath(given)
	inAssets := path.Join(AssetsFolder, given)
	if mod == "" {
		return []string{given, inAssets}
	}
	return []string{ModFile(mod, given), ModFile(mod, inAssets), given, inAssets}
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
