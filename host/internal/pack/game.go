package pack

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"windfall/host/internal/text"
)

// GameFile is where a game describes itself. It lies beside main.lua.
const GameFile = "game.json"

const (
	maxGameName  = 64
	maxGameTitle = 100
)

// Game is what a game says of itself. All its fields are empty if it has no game.json.
type Game struct {
	// Name keeps the player's files of this game apart from those of others.
	Name string
	// Title is the name, unless the game gives one.
	Title   string
	Version string
	Colors  Colors
}

// GameName makes the name of a folder fit to be a game's.
func GameName(folderName string) string {
	name := cleanName(folderName, maxGameName, `/\`)
	if strings.Trim(name, ".") == "" {
		return "game"
	}
	return name
}

// GameFolderName returns the name of a rules folder. Any game's folder may be called scripts, so such a folder gives its parent's name.
func GameFolderName(dir string) string {
	if top, exists := (Folder{Dir: dir}).gameTop(); exists {
		dir = top.Dir
	}
	return filepath.Base(dir)
}

// cleanName shortens a name, and puts _ in place of the characters that are reserved or cannot be printed.
func cleanName(name string, maxLength int, reserved string) string {
	replaceReserved := func(r rune) rune {
		if isUnprintable(r) || strings.ContainsRune(reserved, r) {
			return '_'
		}
		return r
	}
	name = text.Shorten(norm.NFC.String(name), maxLength)
	return strings.TrimSpace(strings.Map(replaceReserved, name))
}

// isUnprintable includes the mark that JSON puts in place of bytes that are not UTF-8.
func isUnprintable(r rune) bool { return unicode.IsControl(r) || r == utf8.RuneError }

// ReadGame reads the game.json and the scripts of a rules folder.
func (f Folder) ReadGame() (Game, Scripts, error) {
	game, scripts, _, err := f.atGame().readRules(observeNothing)
	return game, scripts, err
}

func (f Folder) readRules(observe observer) (game Game, scripts Scripts, warnings []Warning, err error) {
	scripts, warnings, err = f.readScripts(observe)
	if err != nil {
		return Game{}, nil, nil, err
	}
	name := f.find(GameFile)
	if name == "" {
		if top, exists := f.gameTop(); exists && top.find(GameFile) != "" {
			warnings = append(warnings, Warning{Message: GameFile + " is not read where it is; move it into scripts/, beside main.lua"})
		}
		return Game{}, scripts, warnings, nil
	}
	err = f.withFS(func(fsys fs.FS) error {
		content, err := readFile(fsys, name, maxManifestBytes)
		if err != nil {
			return err
		}
		var gameWarnings []Warning
		game, gameWarnings, err = parseGame(content)
		warnings = append(warnings, gameWarnings...)
		return err
	})
	return game, scripts, warnings, err
}

// describeGame returns a game.json. The version may be empty.
func describeGame(name, version string) []byte {
	fields := map[string]string{"name": name}
	if version != "" {
		fields["version"] = version
	}
	content, _ := json.Marshal(fields) // Encoding strings cannot fail.
	return content
}

func parseGame(content []byte) (Game, []Warning, error) {
	const example = `{ "name": "cave-hop" }`
	var game Game
	warnings, err := parseFields(GameFile, content, example, game.set)
	if err != nil {
		return Game{}, nil, err
	}
	warnings = append(encodingWarnings(GameFile, content), warnings...)
	if game.Name == "" {
		// The warnings stay, since one of them may be of a misspelt "name".
		return Game{}, warnings, fmt.Errorf("%s:1: the game needs a name, as in %s", GameFile, example)
	}
	game.Title = cmp.Or(game.Title, game.Name)
	return game, warnings, nil
}

func (g *Game) set(field string, value json.RawMessage) error {
	switch field {
	case "name":
		return g.setName(value)
	case "title":
		return g.setTitle(value)
	case "version":
		return decodeVersion(value, &g.Version)
	case "colors":
		return g.Colors.decode(value)
	}
	return unknownField(field, "name", "title", "version", "colors")
}

func (g *Game) setName(value json.RawMessage) error {
	if err := decodeName(value, &g.Name); err != nil {
		return err
	}
	// Editors write an accent in one of two ways, and the name is the same in both.
	g.Name = norm.NFC.String(g.Name)
	if GameName(g.Name) != g.Name {
		return fmt.Errorf(`a name is 1 to %d characters on one line, has no / or \ and no space at its ends, and is not only dots`, maxGameName)
	}
	return nil
}

func (g *Game) setTitle(value json.RawMessage) error {
	if err := decodeString("title", value, &g.Title); err != nil {
		return err
	}
	g.Title = strings.TrimSpace(norm.NFC.String(g.Title))
	if utf8.RuneCountInString(g.Title) > maxGameTitle || strings.ContainsFunc(g.Title, unicode.IsControl) {
		return fmt.Errorf("a title is at most %d characters on one line", maxGameTitle)
	}
	return nil
}
