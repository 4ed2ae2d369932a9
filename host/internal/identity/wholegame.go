package identity

import (
	"io/fs"
	"regexp"
	"strings"

	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/vm"
)

// IsWholeGame reports whether a folder or a zip that was given as a mod is a game, which replaces the rules.
// Whatever has a mod.json, or builds on the rules under it, is a mod.
func IsWholeGame(embedded fs.FS, path string) bool {
	if path == "" {
		// FindRules would take that to mean the usual places.
		return false
	}
	folder, err := pack.FindRules(pack.Places{Chosen: path})
	if err != nil {
		return false
	}
	scripts, err := folder.ReadScripts()
	mod := pack.ReadMod(path)
	if err != nil || scripts.Main() == "" || mod.HasManifest {
		return false
	}
	if mod.Err != nil {
		return true
	}
	// A game with a game.json is one even while it has a mistake.
	game, _, err := folder.ReadGame()
	hasGameFile := game.Name != "" || err != nil
	return (hasGameFile || startAlone(embedded, folder) == nil) && !buildsOnRules(embedded, path)
}

// IsMod reports whether a path that may well be a game's is a mod's. Unlike IsWholeGame, it takes a game.json
// at its word, unless there is a mod.json too or the scripts start only over the rules. What cannot be read is no mod.
func IsMod(embedded fs.FS, path string) bool {
	mod := pack.ReadMod(path)
	folder, err := pack.FindRules(pack.Places{Chosen: path})
	if mod.HasManifest || err != nil {
		return mod.HasManifest || mod.Err == nil
	}
	game, _, err := folder.ReadGame()
	if mod.Err != nil || err != nil {
		return false
	}
	if game.Name != "" {
		return startAlone(embedded, folder) != nil && buildsOnRules(embedded, path)
	}
	return !IsWholeGame(embedded, path)
}

// LacksModule reports whether some rules cannot start for want of a module. A mod that was taken for a game fails in that way.
func LacksModule(embedded fs.FS, folder pack.Folder) bool {
	err := startAlone(embedded, folder)
	return err != nil && missingModule.MatchString(err.Error())
}

var missingModule = regexp.MustCompile(`module '.*' not found`)

func startAlone(embedded fs.FS, folder pack.Folder) error {
	reading := pack.Sources{Embedded: embedded, Rules: folder}.Read()
	if reading.Err != nil {
		return reading.Err
	}
	return start(reading.Scripts)
}

// buildsOnRules loads a mod over the built-in rules, and reports whether their init() still runs.
// A mod that adds a mode of its own may well start alone, but it leaves the other modes to the rules.
func buildsOnRules(embedded fs.FS, path string) bool {
	const reached = "the init of the rules was reached"
	sources := pack.Sources{Embedded: embedded, Rules: pack.BuiltinRules(embedded), Selection: pack.Selection{Named: []string{path}}}
	reading := sources.Read()
	if reading.Err != nil {
		return false
	}
	reading.Scripts["main.lua"] = []byte(reading.Scripts.Main() + "\nfunction init() error('" + reached + "') end")
	err := start(reading.Scripts)
	return err != nil && strings.Contains(err.Error(), reached)
}

func start(scripts pack.Scripts) error {
	_, _, err := rules.Start(vm.Compile(scripts), rules.Setup{Mode: rules.DefaultMode}, nil)
	return err
}
