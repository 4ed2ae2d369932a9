package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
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

// walk visits each file, and each link that is not known to lead to a folder. It
// skips what is hidden, and what vanishes while it is read.
func (f Folder) walk(observe observer, visit func(fsys fs.FS, file string) error) ([]Warning, error) {
	w := walker{folder: f, observe: observe, visit: visit}
	err := f.withFS(func(fsys fs.FS) error {
		w.fsys = fsys
		return w.walkDir(".")
	})
	return w.warnings, err
}

type walker struct {
	folder   Folder
	fsys     fs.FS
	observe  observer
	visit    func(fsys fs.FS, file string) error
	entries  int
	warnings []Warning
}

func (w *walker) pathOnDisk(name string) string {
	return filepath.Join(w.folder.Dir, w.folder.subdir, name)
}

func (w *walker) walkDir(dir string) error {
	if w.folder.isZipped() {
		w.observe(w.folder.Dir)
	} else if w.folder.Dir != "" {
		w.observe(w.pathOnDisk(dir))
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
	switch {
	case w.entries > MaxFiles:
		return fmt.Errorf("the folder holds more than %d files", MaxFiles)
	case isHidden(entry.Name()):
		return nil
	case entry.IsDir():
		return w.walkDir(name)
	case entry.Type().IsRegular():
		return w.visit(w.fsys, name)
	case entry.Type()&fs.ModeSymlink != 0:
		return w.walkLink(name)
	}
	return nil
}

func (w *walker) walkLink(name string) error {
	target, err := fs.Stat(w.fsys, name)
	switch {
	case errors.Is(err, errLeadsOut) && isDir(w.pathOnDisk(name)):
		message := fmt.Sprintf("the link %s leads out of its folder, so nothing in it is read", w.pathOnDisk(name))
		w.warnings = append(w.warnings, Warning{Message: message})
	case err != nil, target.Mode().IsRegular():
		return w.visit(w.fsys, name) // If the file is needed, reading it gives the error.
	case target.IsDir() && !w.isAbove(name, target):
		return w.walkDir(name)
	}
	return nil
}

// isAbove reports whether a folder holds a name. Following a link to such a folder would never end.
func (w *walker) isAbove(name string, folder fs.FileInfo) bool {
	for name != "." {
		name = path.Dir(name)
		if parent, err := fs.Stat(w.fsys, name); err == nil && os.SameFile(parent, folder) {
			return true
		}
	}
	return false
}

func hasExtension(name string, extensions ...string) bool {
	return slices.ContainsFunc(extensions, func(extension string) bool { return strings.EqualFold(path.Ext(name), extension) })
}
