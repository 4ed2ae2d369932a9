package profile

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"windfall/host/internal/pack"
)

// gamesFolder holds a folder for each game other than the built-in one. Each is a profile of its own.
const gamesFolder = "games"

var (
	// A plain name means the same on every file system, whatever that does with letter case, accents and dots.
	plainName = regexp.MustCompile(`^[a-z0-9_-]+$`)
	// Windows takes these for devices.
	deviceName = regexp.MustCompile(`^(con|prn|aux|nul|com[0-9]|lpt[0-9])$`)
)

// NamedGameDir returns the folder of the player's files for the game of a name, within dir.
// A plain name is the folder's. Any other gets a hash, after a sign that no plain name has.
func NamedGameDir(dir, name string) string {
	if !plainName.MatchString(name) || deviceName.MatchString(name) {
		name = fmt.Sprintf("%s+%.16x", readablePart(name), sha256.Sum256([]byte(name)))
	}
	return filepath.Join(dir, gamesFolder, name)
}

// UnnamedGameDir is NamedGameDir for a game that has no name, and so is known by where its rules are.
func UnnamedGameDir(dir, rules string) string {
	rules = canonicalPath(rules)
	name := fmt.Sprintf("%s@%.8x", readablePart(pack.GameFolderName(rules)), sha256.Sum256([]byte(rules)))
	return filepath.Join(dir, gamesFolder, name)
}

// readablePart keeps enough of a name for a person to find its folder.
func readablePart(name string) string {
	const maxLetters = 32
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	letters := []rune(strings.Join(strings.FieldsFunc(strings.ToLower(name), isGap), "-"))
	return string(letters[:min(len(letters), maxLetters)])
}

// ScoresWithout leaves out the scores of any rules that a replay of theirs shows to be another game's.
func (p *Profile) ScoresWithout(isForeign func(replayPath string) bool) Scores {
	all := p.Scores()
	foreign := map[string]bool{}
	for _, score := range all {
		if _, known := foreign[score.Rules]; known {
			continue
		}
		if path := p.ReplayOf(score); path != "" {
			foreign[score.Rules] = isForeign(path)
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(score Score) bool { return foreign[score.Rules] })
}
