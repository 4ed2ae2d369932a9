// Package export makes what an author sends to players: a stand-alone game, or the zip of a mod.
//
// A stand-alone game is a copy of Windfall's program with the game zipped onto its end.
// So nothing is compiled, and the program still plays when it is moved by itself. On a Mac, an app holds the two together.
package export

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"maps"
	"regexp"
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

// NewGame gathers the files of some rules, given a reading of them that has no error.
func NewGame(sources pack.Sources, reading pack.Reading) (Game, error) {
	about := reading.Game
	builtin, _, _ := pack.BuiltinRules(sources.Embedded).ReadGame() // If there is none, it has no name to reserve.
	switch {
	case reading.Scripts.Main() == "":
		return Game{}, fmt.Errorf("%v has no main.lua, so it is no game", sources.Rules)
	case about.Name == "":
		return Game{}, fmt.Errorf(`an exported game needs a name; put a %s such as { "name": "cave-hop" } beside its main.lua`, pack.GameFile)
	case about.Name == builtin.Name:
		return Game{}, fmt.Errorf("%s: %q is the name of the built-in game, whose files it would share; give it a name of its own", pack.GameFile, about.Name)
	}
	game := Game{Settings: Settings{Program: FileName(about.Name), Title: about.Title, Version: about.Version}}
	var contentsErr, iconErr error
	game.Contents, contentsErr = sources.Rules.GameContents(reading.Scripts)
	game.icon, iconErr = readIcon(reading.Assets)
	isBuiltIn, _ := reading.Assets.Origin(pack.Sprites, iconSprite)
	game.HasOwnIcon = !isBuiltIn
	return game, errors.Join(contentsErr, iconErr)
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
