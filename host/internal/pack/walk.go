package pack

import (
	"errors"
	"fmt"
	"io"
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

// observer hears of a name in a folder on disk, or of anyName, before that is read.
type observer func(dir, name string)

const anyName = ""

func unobserved(string, string) {}

// isHidden leaves out, with the check of extensions, editors' swap, lock and
// backup files, what macOS adds to folders and zips, and version control.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || name == "__MACOSX"
}

// walk visits each file with one of the extensions, in any letter case. It
// skips what is hidden, and what vanishes while it is read.
func (f Folder) walk(extensions []string, observe observer, visit func(fsys fs.FS, file string) error) error {
	return f.with(func(fsys fs.FS) error {
		return (&walker{folder: f, fsys: fsys, extensions: extensions, observe: observe, visit: visit}).walkDir(".")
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
		w.observe(filepath.Join(w.folder.Dir, w.folder.inside, dir), anyName)
	}
	listing, err := fs.ReadDir(w.fsys, dir)
	if err != nil {
		return fmt.Errorf("cannot list %s: %w", path.Join(w.folder.inside, dir), cause(err))
	} else if dir != "." && named(listing, IgnoreMarker) != "" {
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
	if w.entries++; w.entries > MaxFiles {
		return fmt.Errorf("the folder holds more than %d files", MaxFiles)
	}
	if isHidden(entry.Name()) {
		return nil
	}
	wanted, mode := hasExtension(name, w.extensions), entry.Type()
	if mode&fs.ModeSymlink != 0 && (wanted || path.Ext(name) == "") {
		switch target, err := fs.Stat(w.fsys, name); {
		case err == nil:
			mode = target.Mode()
		case wanted:
			return w.visit(w.fsys, name) // whoever reads it will hear why not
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

func badLink(name string, err error) error {
	return fmt.Errorf("cannot follow the link %s (links must stay inside the folder): %w", name, cause(err))
}

func hasExtension(name string, extensions []string) bool {
	for _, extension := range extensions {
		if strings.EqualFold(path.Ext(name), extension) {
			return true
		}
	}
	return false
}

func readFile(fsys fs.FS, name string, limit int) ([]byte, error) {
	// Opening a pipe could wait for ever.
	if info, err := fs.Stat(fsys, name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", name)
	}
	file, err := fsys.Open(name)
	if err != nil {
		if info, _ := fs.Lstat(fsys, name); info != nil && info.Mode()&fs.ModeSymlink != 0 {
			return nil, badLink(name, err)
		}
		return nil, fmt.Errorf("cannot read %s: %w", name, cause(err))
	}
	defer file.Close()
	return ReadAtMost(file, name, limit)
}

// ReadAtMost refuses a file of more than limit bytes without reading it all.
func ReadAtMost(file io.Reader, name string, limit int) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, cause(err))
	}
	if len(content) > limit {
		return nil, fmt.Errorf("%s is larger than %d MiB", name, limit>>20)
	}
	return content, nil
}
