package script

import "strings"

// Edition says which Lua a program sees. A new global, or a new field of game or input, could change
// what a script computes. So the scripts of an old replay keep the edition that they were played with.
type Edition int

const (
	// FirstEdition is the Lua of replays of versions 1 to 3.
	FirstEdition Edition = 1
	// LatestEdition is the Lua of every program that names no other.
	LatestEdition Edition = 2
)

// EditionFile holds the number of an earlier edition. It is a file of the program, so a
// reload from disk leaves that edition behind, and a rewind brings it back.
const EditionFile = "[edition]"

// FirstEditionMark is what that file holds for the first edition.
const FirstEditionMark = "1"

// Edition returns the Lua that the program sees.
func (p *Program) Edition() Edition {
	if strings.TrimSpace(string(p.contents[EditionFile])) == FirstEditionMark {
		return FirstEdition
	}
	return LatestEdition
}
