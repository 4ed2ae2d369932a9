// Package pack finds, reads and watches scripts, mods and assets.
package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const (
	mainFile     = "main.lua"
	assetsFolder = "assets"
)

// Folder is a folder on disk or, if Dir is empty, one that is built in.
type Folder struct {
	Dir     string
	builtin fs.FS
	// zipped is set if Dir is a zip.
	zipped stamp
	// inside, unless it is empty, leads on from Dir.
	inside string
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
		panic(err) // dir is a constant
	}
	return Folder{builtin: sub}
}

func (f Folder) String() string {
	if f.Dir == "" {
		return "the built-in copy"
	}
	return f.Dir
}

// with opens the folder so that no path or link leads out of it. It opens it
// anew each time, because a folder may be replaced while it is in use.
func (f Folder) with(use func(fs.FS) error) error {
	descend := func(top fs.FS) error {
		fsys, err := fs.Sub(top, path.Clean(f.inside))
		if err != nil {
			return err
		}
		return use(fsys)
	}
	if f.Dir == "" {
		return descend(f.builtin)
	} else if f.zipped != (stamp{}) {
		return withZip(f.Dir, descend)
	}
	root, err := os.OpenRoot(f.Dir)
	if err != nil {
		return fmt.Errorf("cannot open the folder %s: %w", f.Dir, cause(err))
	}
	defer root.Close()
	return descend(root.FS())
}

// cause drops the system call and the path, which our messages word themselves.
func cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

// Places are where the rules may be, in order of preference.
type Places struct {
	// Chosen is the folder that the user named, or empty.
	Chosen                    string
	ExecutableDir, WorkingDir string
	Embedded                  fs.FS
}

// FindRules returns the chosen folder, else scripts/ beside the executable,
// else scripts/ in the working directory if it has a main.lua, else the
// embedded copy.
func FindRules(places Places) (Folder, error) {
	if places.Chosen != "" {
		info, err := os.Stat(places.Chosen)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return Folder{}, fmt.Errorf("the rules folder %s does not exist", places.Chosen)
		case err != nil:
			return Folder{}, fmt.Errorf("cannot open the rules folder %s: %w", places.Chosen, cause(err))
		case !info.IsDir():
			return Folder{}, fmt.Errorf("%s is a file; name the folder that holds main.lua", places.Chosen)
		}
		return Folder{Dir: places.Chosen}, nil
	}
	if dir := filepath.Join(places.ExecutableDir, "scripts"); places.ExecutableDir != "" && isDir(dir) {
		return Folder{Dir: dir}, nil
	}
	if dir := filepath.Join(places.WorkingDir, "scripts"); hasMain(dir) {
		return Folder{Dir: dir}, nil
	}
	return Builtin(places.Embedded, "scripts"), nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func hasMain(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return named(entries, mainFile) != ""
}

// named returns the entry that has a name in any letter case, or "".
func named(entries []fs.DirEntry, name string) string {
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), name) {
			return entry.Name()
		}
	}
	return ""
}
