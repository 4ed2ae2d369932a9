package pack

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"

	"windfall/host/internal/literal"
	"windfall/host/internal/vm/script"
)

// maxMods is how many may be on, and how many are listed of those that are off.
const maxMods = 500

// Selection says which mods are on, by paths that ModPath gave.
type Selection struct {
	// Named are on, and must exist. They load last, in this order.
	Named []string
	// Chosen are on, unless they are gone or a named one has their name. They load in the order of their names.
	Chosen []string
	// Off are listed, but not loaded.
	Off []string
}

// Sources are where the rules, the mods and the assets come from.
type Sources struct {
	Embedded fs.FS
	Rules    Folder
	// ModsDir, unless it is empty, is a folder whose mods are listed even if they are off.
	ModsDir string
	// Outputs are the files that this process writes while it plays. No computed name finds them as data.
	Outputs []string
	Selection
}

// Reading is the result of reading the sources once.
type Reading struct {
	// Scripts are the rules' and those of the mods that are on, as one program, with its attachments. They are nil if Err is not.
	Scripts Scripts
	Err     error
	Game    Game
	Assets  Assets
	// Mods has all the mods, on or off.
	Mods []Mod
	// Numbers are what the mods that are on have changed in the scripts.
	Numbers literal.Values
	// Locations are those of the rules and of the mods that are on.
	Locations Locations
	// Warnings are about the rules, the assets and the mods that are on.
	Warnings []Warning
}

// Read reads the sources once.
func (s Sources) Read() Reading {
	return newReader(s).read(observeNothing)
}

// reader remembers the mods that need not be read every time: zips, and those that are off.
type reader struct {
	Sources
	// cache has the mods of this reading, and previous the mods of the last. So a mod that has gone is forgotten.
	cache, previous map[modVersion]Mod
	attacher        attacher
}

func newReader(s Sources) *reader { return &reader{Sources: s, attacher: attacher{kinds: factKinds()}} }

type modVersion struct {
	path  string
	stamp stamp
}

func (r *reader) read(observe observer) Reading {
	r.Rules = r.Rules.atGame()
	game, scripts, warnings, rulesErr := r.Rules.readRules(observe)
	if rulesErr != nil {
		rulesErr = fmt.Errorf("reading the rules: %w", rulesErr)
	}
	reading := Reading{Game: game, Mods: r.readMods(observe)}
	ordered, modsErr := inOrder(reading.Mods)
	reading.Locations = locationsOf(r.Rules, ordered)
	reading.Assets = r.stackAssets(reading.Mods, ordered, observe)
	if on := len(r.Named) + len(r.Chosen); on > maxMods {
		modsErr = fmt.Errorf("%d mods are on, and the limit is %d", on, maxMods)
	}
	reading.Err = cmp.Or(rulesErr, modsErr)
	if reading.Err == nil {
		reading.Scripts, reading.Err = stackScripts(scripts, ordered)
	}
	if reading.Err == nil {
		reading.changeNumbers(ordered)
	}
	reading.addWarnings("", slices.Concat(reading.Scripts.encodingWarnings(), warnings, reading.Assets.warnings))
	if reading.Err == nil {
		r.attacher.attach(&reading, r.Sources, ordered)
		reading.Err = reading.Scripts.CheckSize()
	}
	if reading.Err != nil {
		reading.Scripts = nil
	}
	for _, mod := range ordered {
		reading.addWarnings(mod.Name, mod.warnings)
	}
	return reading
}

// stackScripts adds the mods' scripts to the rules', with the list that says in which order they load.
func stackScripts(scripts Scripts, mods []Mod) (Scripts, error) {
	for _, mod := range mods {
		for file, content := range mod.scripts {
			scripts[script.ModFile(mod.Name, file)] = content
		}
		if mod.entry != "" {
			scripts[script.ModList] = fmt.Appendln(scripts[script.ModList], script.ModFile(mod.Name, mod.entry))
		}
	}
	if scripts.CheckSize() != nil {
		scripts.dropLargeExports()
	}
	if err := scripts.CheckSize(); err != nil {
		return nil, fmt.Errorf("with the mods, %w", err)
	}
	return scripts, nil
}
