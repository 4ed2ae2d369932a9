// Package export makes what an author sends to players: a stand-alone game, or the zip of a mod.
//
// A stand-alone game is a copy of Windfall's program with the game zipped onto its end.
// So nothing is compiled, and the program still plays when it is moved by itself. On a Mac, an app holds the two together.
package export

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"windfall/host/internal/bundle"
	"windfall/host/internal/pack"
)

//go:embed start.txt
var startTemplate string

// Game is one that is ready to be exported.
type Game struct {
	Settings
	Contents pack.Contents
	// HasOwnIcon is false if the icon is Windfall's.
	HasOwnIcon bool
	icon       image.Image
}

// NewGame gathers the files of some rules and of the mods that are on, given a reading of them that has no error.
// The game is named after the mod at the path namesake or, if that is empty, by the game.json of the rules.
func NewGame(sources pack.Sources, reading pack.Reading, namesake string) (Game, error) {
	if reading.Scripts.Main() == "" {
		return Game{}, fmt.Errorf("%v has no main.lua, so it is no game", sources.Rules)
	}
	contents, err := sources.Rules.GameContents(reading.Scripts)
	if err != nil {
		return Game{}, err
	}
	about := reading.Game
	if i := slices.IndexFunc(reading.Mods, func(mod pack.Mod) bool { return mod.Path == namesake }); i >= 0 {
		about, err = contents.TurnInto(reading.Mods[i], reading)
	}
	if err := cmp.Or(err, checkName(about.Name, sources.Embedded)); err != nil {
		return Game{}, err
	}
	if err := contents.Bundle(reading.Mods, reading.Scripts); err != nil {
		return Game{}, err
	}
	icon, err := readIcon(reading.Assets)
	return Game{
		Settings:   Settings{Program: FileName(about.Name), Title: about.Title, Version: about.Version},
		Contents:   contents,
		HasOwnIcon: reading.Assets.IsOwn(pack.AssetName{Kind: pack.Sprites, Name: iconSprite}),
		icon:       icon,
	}, err
}

func checkName(name string, embedded fs.FS) error {
	builtin, _, _ := pack.BuiltinRules(embedded).ReadGame() // If there is none, it has no name to reserve.
	switch name {
	case "":
		return fmt.Errorf(`an exported game needs a name; put a %s such as { "name": "cave-hop" } beside its main.lua`, pack.GameFile)
	case builtin.Name:
		return fmt.Errorf("%q is the name of the built-in game, whose files it would share; give it a name of its own in %s", name, pack.GameFile)
	}
	return nil
}

var (
	// Windows allows none of these in a name, and drops a last dot. At the start, the others hide a file or make it a flag.
	unsafeInFileName = regexp.MustCompile(`[<>:"/\\|?*]|^[.#-]|\.$`)
	// These are Windows' devices, and names that have another meaning in a zip or beside the program.
	reservedFileName = regexp.MustCompile(`(?i)^((con|prn|aux|nul|com[0-9]|lpt[0-9])(\.|$)|(assets|start\.txt|notices\.txt)$)`)
)

// FileName makes the name of a game or a mod fit to be a file's, on every system.
func FileName(name string) string {
	name = unsafeInFileName.ReplaceAllString(name, "_")
	if reservedFileName.MatchString(name) {
		return "_" + name
	}
	return name
}

// filesFor returns all that a player gets, on the system of a program.
func (g Game) filesFor(program bundle.Program) (bundle.Files, error) {
	system := program.System
	start, err := fillIn(startTemplate, map[string]any{"Game": g, "OS": system.OS, "File": system.ProgramFile(g.Program)})
	if err != nil {
		return nil, err
	}
	files := bundle.PlainFiles(g.Contents.Notes())
	files[bundle.StartFile] = system.TextFile(start)
	files[bundle.NoticesFile] = system.TextFile(fmt.Sprintf("%s is made with Windfall.\n%s", g.Title, bundle.Notices()))

	makeProgram := g.singleProgram
	if system.OS == "darwin" {
		makeProgram = g.macApp
	}
	made, err := makeProgram(program)
	maps.Copy(files, made)
	return files, err
}

// singleProgram is the game as one file.
func (g Game) singleProgram(program bundle.Program) (files bundle.Files, err error) {
	content := program.Content
	if program.System.OS == "windows" {
		content, err = bundle.WithResources(content, bundle.Label{Title: g.Title, Version: g.Version, Icon: g.icon})
		if err != nil {
			return nil, err
		}
	}
	content, err = g.zipAfter(content)
	return bundle.Files{program.System.ProgramFile(g.Program): {Content: content, IsExecutable: true}}, err
}

func (g Game) zipAfter(program []byte) ([]byte, error) {
	settings, err := json.Marshal(g.Settings)
	if err != nil {
		return nil, err
	}
	files := bundle.PlainFiles(g.Contents.Files)
	files[settingsFile] = bundle.File{Content: settings}
	return files.ZipAfter(program, g.Contents.Modified)
}

func fillIn(form string, values any) (string, error) {
	var filled strings.Builder
	err := template.Must(template.New("").Parse(form)).Execute(&filled, values)
	return filled.String(), err
}
