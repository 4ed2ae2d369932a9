package export

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"windfall/host/internal/bundle"
	"windfall/host/internal/pack"
)

// archiveEnding is what follows the game's name in an archive's.
var archiveEnding = regexp.MustCompile(`^(linux|windows|macos)-\w+\.zip$`)

// Output is an export that has not been written yet. Its paths are on disk.
type Output struct {
	// Folder has the game for this system, and Program is in it.
	Folder, Program string
	// Archives has a zip for each system.
	Archives []string

	game Game
	// files has what goes into each of the archives.
	files []bundle.Files
}

// Prepare makes a game for the system of each program. It fails if writing that would overwrite what no export wrote.
func Prepare(game Game, programs Programs, dir string) (*Output, error) {
	o := &Output{Folder: filepath.Join(dir, game.Program), game: game}
	o.Program = filepath.Join(o.Folder, programs[0].System.ProgramFile(game.Program))
	for _, program := range programs {
		files, err := game.filesFor(program)
		if err != nil {
			return nil, fmt.Errorf("cannot make the game for %v: %w", program.System, err)
		}
		o.files = append(o.files, files)
		o.Archives = append(o.Archives, fmt.Sprintf("%s-%v.zip", o.Folder, program.System))
	}
	return o, o.checkTargets()
}

func (o *Output) folder() folder {
	files := maps.Clone(o.files[0])
	// An export may lie inside the game's own folder, and must not become part of the next.
	files[pack.IgnoreMarker] = bundle.File{}
	return folder{dir: o.Folder, files: files}
}

func (o *Output) checkTargets() error {
	for _, archive := range o.Archives {
		if err := CheckZipTarget(archive); err != nil {
			return err
		}
	}
	return o.folder().checkTargets()
}

// Write writes the folder and the archives. Each file is whole, or as it was.
func (o *Output) Write() error {
	if err := o.checkTargets(); err != nil {
		return err
	}
	if err := o.folder().write(); err != nil {
		return err
	}
	for i, archive := range o.Archives {
		if err := WriteZip(archive, o.files[i].Inside(o.game.Program), o.game.Contents.Modified); err != nil {
			return err
		}
	}
	return nil
}

// OlderArchives lists those that an earlier export made of this game, for systems that this one leaves out.
func (o *Output) OlderArchives() (paths []string) {
	dir := filepath.Dir(o.Folder)
	entries, _ := os.ReadDir(dir) // Without the folder, there are none.
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		system, isOfGame := strings.CutPrefix(entry.Name(), o.game.Program+"-")
		if isOfGame && archiveEnding.MatchString(system) && !slices.Contains(o.Archives, path) {
			paths = append(paths, path)
		}
	}
	return paths
}
