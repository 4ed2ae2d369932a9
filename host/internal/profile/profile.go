// Package profile keeps the player's settings, scores, runs and choice of mods. Whatever goes wrong
// with a file, the game plays on with what is in memory, and the player is told.
package profile

import (
	"fmt"
	"os"
	"path/filepath"
)

// Profile is the player's files. Several processes may have them open at once.
type Profile struct {
	dir      string
	settings file[Settings]
	scores   file[scoreList]
	mods     file[modList]
}

// Dir returns the folder of the player's files.
func Dir() (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder for the player's files: %w", err)
	}
	return filepath.Join(config, "windfall"), nil
}

// Open reads the files in dir, which need not exist. With no dir, nothing is
// stored. Each new problem, now or later, goes to notify.
func Open(dir string, notify func(Problem)) *Profile {
	p := &Profile{
		dir:      dir,
		settings: file[Settings]{dir: dir, name: "settings.json", notify: notify, blank: defaultSettings},
		scores:   file[scoreList]{dir: dir, name: "scores.json", notify: notify, blank: noScores},
		mods:     file[modList]{dir: dir, name: "mods.json", notify: notify, blank: noMods},
	}
	p.settings.open()
	p.scores.open()
	p.mods.open()
	return p
}

// Close tries once more to store what could not be stored.
func (p *Profile) Close() {
	p.settings.flush()
	p.scores.flush()
	p.mods.flush()
}

// Problem is something that the player should know about a file.
type Problem struct{ Dir, Message string }

func (p Problem) Error() string { return p.Dir + ": " + p.Message }
