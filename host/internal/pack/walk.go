package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// MaxFiles stops a folder that was named by mistake, such as a home
// directory, from being read to its end.
const MaxFiles = 10_000

// IgnoreMarker is a file that keeps its folder out of the one around it.
const IgnoreMarker = ".windfall-ignore"

// observer is called before a folder or a mod on disk is read, so that a watcher can subscribe to it.
// A folder comes before those inside it.
type observer func(path string)

func observeNothing(string) {}

// isHidden recognises editors' swap and lock files, what macOS adds to folders and zips,
// and version control. Backup files are left out by their extensions.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || name == "__MACOSX"
}

// walk visits each file with one of the extensions, in any letter case. It
// skips what is hidden, and what vanishes while it is read.
func (f Folder) walk(extensions []string, observe observer, visit func(fsys fs.FS, file string) error) error {
	return f.withFS(func(fsys fs.FS) error {
		w := walker{folder: f, fsys: fsys, extensions: extensions, observe: observe, visit: visit}
		return w.walkDir(".")
	})
}

type walker struct {
	folder     Folder
	fsys       fs.FS
	extensions []string
	observe    observer
	visit      func(fsys fs.FS, file string) error
	entries    int
}

func (w *walker) walkDir(dir string) error {
	if w.folder.Dir != "" {
		w.observe(filepath.Join(w.folder.Dir, w.folder.subdir, dir))
	}
	listing, err := fs.ReadDir(w.fsys, dir)
	if err != nil {
		return fmt.Errorf("cannot list %s: %w", path.Join(w.folder.subdir, dir), withoutPath(err))
	}
	if dir != "." && findEntry(listing, IgnoreMarker) != "" {
		return nil
	}
	for _, entry := range listing {
		if err := w.walkEntry(path.Join(dir, entry.Name()), entry); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (w *walker) walkEntry(name string, entry fs.DirEntry) error {
	w.entries++
	if w.entries > MaxFiles {
		return fmt.Errorf("the folder holds more than %d files", MaxFiles)
	}
	if isHidden(entry.Name()) {
		return nil
	}
	wanted := hasExtension(name, w.extensions)
	mode := entry.Type()
	// A link is followed if it is a wanted file, or might be a folder.
	if mode&fs.ModeSymlink != 0 && (wanted || path.Ext(name) == "") {
		target, err := fs.Stat(w.fsys, name)
		switch {
		case err == nil:
			mode = target.Mode()
		case wanted:
			return w.visit(w.fsys, name) // Reading it gives the error.
		default:
			return badLink(name, err)
		}
	}
	switch {
	case mode.IsDir():
		return w.walkDir(name)
	case mode.IsRegular() && wanted:
		return w.visit(w.fsys, name)
	}
	return nil
}

func hasExtension(name string, extensions []string) bool {
	for _, extension := range extensions {
		if strings.EqualFold(path.Ext(name), extension) {
			return true
		}
	}
	return false
}
