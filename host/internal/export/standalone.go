package export

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
)

// settingsFile lies at the top of the game's zip, and tells that from any other.
// Only the build that wrote it ever reads it, so it has no version.
const settingsFile = "export.json"

// Settings are what an exported program knows of itself before it has read its game.
type Settings struct {
	// Program is the name of its file, without an extension.
	Program  string `json:"program"`
	Title    string `json:"title"`
	Version  string `json:"version"`
	NoTools  bool   `json:"no_tools"`
	NoRewind bool   `json:"no_rewind"`
}

// Standalone is the game that a running program was exported with.
type Standalone struct {
	Settings
	// Zip is the file that holds the game.
	Zip string
}

// FindStandalone returns nil for Windfall itself. The path is the program's, with no link in it.
func FindStandalone(executable string) (*Standalone, error) {
	path := executable
	if dir := filepath.Dir(executable); filepath.Base(dir) == macProgramFolder {
		path = filepath.Join(dir, "..", macGameZip)
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, nil // Windfall's own program is no zip.
	}
	defer archive.Close()
	content, err := fs.ReadFile(archive, settingsFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	game := &Standalone{Zip: path}
	if err != nil || json.Unmarshal(content, &game.Settings) != nil {
		return nil, fmt.Errorf("the game in %s is damaged; download it again", path)
	}
	return game, nil
}
