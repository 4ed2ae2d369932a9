package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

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
			return Folder{}, fmt.Errorf("cannot open the rules folder %s: %w", places.Chosen, withoutPath(err))
		case !info.IsDir():
			return Folder{}, fmt.Errorf("%s is a file; name the folder that holds main.lua", places.Chosen)
		}
		// If the working directory is deleted and restored, "." still means the deleted one.
		dir, err := filepath.Abs(places.Chosen)
		return Folder{Dir: dir}, err
	}
	if dir := filepath.Join(places.ExecutableDir, "scripts"); places.ExecutableDir != "" && isDir(dir) {
		return Folder{Dir: dir}, nil
	}
	if dir := filepath.Join(places.WorkingDir, "scripts"); hasMain(dir) {
		return Folder{Dir: dir}, nil
	}
	return Builtin(places.Embedded, "scripts"), nil
}

func hasMain(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return findEntry(entries, mainFile) != ""
}
