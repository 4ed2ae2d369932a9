package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"windfall/host/internal/vm/script"
)

// maxContentsBytes is the limit for all the files of a game or a mod that is being sent. docs/reference/exporting.md states it.
const maxContentsBytes = 1 << 30

var (
	// litter matches backups, what file managers leave, earlier zips and runs, and the projects that art is made in.
	litter = regexp.MustCompile(`(?i)(~|^(thumbs\.db|desktop\.ini)|\.(bak|orig|rej|tmp|sw[op]|log|zip|replay|ase|aseprite|psd|xcf|kra|blend1?|aup3|tiled-session))$`)
	// forReaders matches the files that are for people to read.
	forReaders = regexp.MustCompile(`(?i)^(readme|licen[cs]e|copying|credits)(\.txt|\.md)?$`)
)

// Contents are the files of a game or a mod that another player needs.
type Contents struct {
	// Files are keyed by slash-separated paths.
	Files map[string][]byte
	// LeftOut has the paths of the litter. What is hidden or ignored is not listed.
	LeftOut []string
	// Modified is when the newest file was saved.
	Modified time.Time
}

// Notes returns a game's read-me, licence and credits, by their names.
func (c Contents) Notes() map[string][]byte {
	notes := map[string][]byte{}
	for _, file := range slices.Sorted(maps.Keys(c.Files)) {
		dir, name := path.Dir(file), path.Base(file)
		if forReaders.MatchString(name) && (dir == "." || dir == scriptsFolder) {
			notes[name] = c.Files[file]
		}
	}
	return notes
}

// GameContents gathers a game's files, with the rules folder as scripts/. The program comes from a reading of the game.
func (f Folder) GameContents(program Scripts) (Contents, error) {
	g := gatherer{program: program}
	err := g.addFolder(f, scriptsFolder, "")
	if top, exists := f.gameTop(); exists && err == nil {
		err = g.addAroundScripts(top)
	}
	if err != nil {
		return Contents{}, err
	}
	return g.read()
}

// Contents gathers a mod's files. The program comes from a reading in which the mod is on.
func (m Mod) Contents(program Scripts) (Contents, error) {
	if m.folder.Dir == "" {
		info, err := os.Stat(m.Path)
		if err != nil {
			return Contents{}, err
		}
		return Contents{Files: m.scripts, Modified: info.ModTime()}, nil
	}
	g := gatherer{program: program, mod: m.Name}
	if err := g.addFolder(m.folder, "", ""); err != nil {
		return Contents{}, err
	}
	return g.read()
}

// gatherer lists all the files before it reads any, so that too many bytes are refused at once.
type gatherer struct {
	program Scripts
	mod     string

	found   []gatheredFile
	leftOut []string
	size    int64
	newest  time.Time
}

type gatheredFile struct {
	folder Folder
	// name is within the folder, and destination within the contents.
	name, destination string
}

// addFolder puts a folder's files under a path. Scripts know them under another, readAs.
func (g *gatherer) addFolder(folder Folder, under, readAs string) error {
	// The reading has given the warnings already.
	_, err := folder.walk(observeNothing, func(fsys fs.FS, name string) error {
		known := path.Join(readAs, name)
		if litter.MatchString(path.Base(name)) && !g.isRead(known) {
			g.leftOut = append(g.leftOut, known)
			return nil
		}
		return g.addFile(fsys, gatheredFile{folder, name, path.Join(under, name)}, known)
	})
	return err
}

// addAroundScripts takes the assets and the notes from the folder that holds scripts/. The rest there is not the game's.
func (g *gatherer) addAroundScripts(top Folder) error {
	if err := g.addFolder(top.assets(), assetsFolder, assetsFolder); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return top.withFS(func(fsys fs.FS) error {
		entries, err := fs.ReadDir(fsys, ".")
		for _, entry := range entries {
			if name := entry.Name(); err == nil && !entry.IsDir() && forReaders.MatchString(name) {
				err = g.addFile(fsys, gatheredFile{top, name, name}, name)
			}
		}
		return err
	})
}

// isRead reports whether a script may read a file. A mod's files are its own or, if it reads none, the game's.
func (g *gatherer) isRead(name string) bool {
	_, asOwn := g.program[script.DataFile.Path(script.ModFile(g.mod, name))]
	_, asGames := g.program[script.DataFile.Path(name)]
	return asOwn || asGames
}

func (g *gatherer) addFile(fsys fs.FS, file gatheredFile, known string) error {
	info, err := fs.Stat(fsys, file.name)
	if errors.Is(err, errLeadsOut) || errors.Is(err, fs.ErrNotExist) {
		// The game cannot read such a link either.
		g.leftOut = append(g.leftOut, known)
		return nil
	}
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", known, withoutPath(err))
	}
	if strings.Contains(file.name, `\`) {
		return fmt.Errorf(`%s has a \ in its name, which a zip takes for a folder; rename it`, known)
	}
	if info.Size() > maxContentsBytes-g.size {
		return fmt.Errorf("with %s, the files take more than %d GiB; to leave a folder out, put an empty file called %s in it",
			known, maxContentsBytes>>30, IgnoreMarker)
	}
	g.size += info.Size()
	if info.ModTime().After(g.newest) {
		g.newest = info.ModTime()
	}
	g.found = append(g.found, file)
	return nil
}

// checkFileCount leaves room in a zip for one more file, which is an exported game's settings.
func checkFileCount(count int) error {
	if count >= MaxFiles {
		return fmt.Errorf("there are %d files, and a zip may have fewer than %d", count, MaxFiles)
	}
	return nil
}

func (g *gatherer) read() (Contents, error) {
	if err := checkFileCount(len(g.found)); err != nil {
		return Contents{}, err
	}
	contents := Contents{Files: map[string][]byte{}, LeftOut: g.leftOut, Modified: g.newest}
	for _, file := range g.found {
		err := file.folder.withFS(func(fsys fs.FS) (err error) {
			contents.Files[file.destination], err = readFile(fsys, file.name, maxContentsBytes)
			return err
		})
		if err != nil {
			return Contents{}, err
		}
	}
	return contents, nil
}
