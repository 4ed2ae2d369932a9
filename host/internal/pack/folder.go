// Package pack finds, reads and watches scripts, mods and assets.
package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
)

const (
	mainFile      = "main.lua"
	assetsFolder  = "assets"
	scriptsFolder = "scripts"
)

// maxWrappers is how deep in lone folders a mod or a game is looked for.
const maxWrappers = 4

// Folder is a folder on disk or, if Dir is empty, one that is built in.
type Folder struct {
	Dir     string
	builtin fs.FS
	// isCarried is set if the files of builtin are not Windfall's own, but came in a replay.
	isCarried bool
	// zipStamp is set if Dir is a zip.
	zipStamp stamp
	// zip, if it is set, is shared by the copies of a folder, so that they list the zip only once.
	zip *zipFile
	// subdir is the path from Dir to the files. It may be empty.
	subdir string
}

// stamp tells one version of a file from the next, without reading it.
type stamp struct{ size, modified int64 }

func stampOf(info fs.FileInfo) stamp {
	if info == nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// Builtin returns the folder dir of the embedded files.
func Builtin(embedded fs.FS, dir string) Folder {
	sub, err := fs.Sub(embedded, dir)
	if err != nil {
		panic(err) // The callers pass constants.
	}
	return Folder{builtin: sub}
}

func (f Folder) isZipped() bool { return f.zipStamp != (stamp{}) }

func (f Folder) String() string {
	if f.Dir == "" {
		return "the built-in copy"
	}
	return f.Dir
}

// withFS opens the folder so that no path or link leads out of it. It opens it
// anew each time, because a folder may be replaced while it is in use.
func (f Folder) withFS(use func(fs.FS) error) error {
	descend := func(top fs.FS) error {
		fsys, err := fs.Sub(top, path.Clean(f.subdir))
		if err != nil {
			return err
		}
		return use(fsys)
	}
	if f.Dir == "" {
		return descend(f.builtin)
	}
	if f.zip != nil {
		return f.zip.with(descend)
	}
	if f.isZipped() {
		return withZip(f.Dir, descend)
	}
	root, err := os.OpenRoot(f.Dir)
	if err != nil {
		return fmt.Errorf("cannot open the folder %s: %w", f.Dir, withoutPath(err))
	}
	defer root.Close()
	return descend(diskFS{root.FS(), f.Dir})
}

// find returns the name of the folder's entry that has a name in any letter case, or "".
func (f Folder) find(name string) (found string) {
	// A folder that cannot be listed gives its error when it is read.
	_ = f.withFS(func(fsys fs.FS) error {
		entries, err := fs.ReadDir(fsys, ".")
		found = findEntry(entries, name)
		return err
	})
	return found
}

// withoutPath drops the system call and the path from an error, since our messages name the file themselves.
func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// findEntry returns the entry that has a name in any letter case, or "".
func findEntry(entries []fs.DirEntry, name string) string {
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), name) {
			return entry.Name()
		}
	}
	return ""
}
