package pack

import (
	"os"
	"path/filepath"

	"windfall/host/internal/vm/script"
)

// Locations say where the files of the rules and of the mods lie on disk.
// They are keyed by a mod's name, or by "" for the rules. What is built in or zipped has none.
type Locations map[string]location

type location struct {
	// path is a folder's, or that of a mod which is one file.
	path string
	// loneScript is what the program calls that one file.
	loneScript string
}

func locationsOf(rules Folder, mods []Mod) Locations {
	locations := Locations{}
	addFolder := func(mod string, folder Folder) {
		dir, err := filepath.Abs(filepath.Join(folder.Dir, folder.subdir))
		if err == nil && folder.Dir != "" && !folder.isZipped() {
			locations[mod] = location{path: dir}
		}
	}
	addFolder("", rules)
	for _, mod := range mods {
		if mod.folder.Dir == "" && mod.entry != "" {
			locations[mod.Name] = location{path: mod.Path, loneScript: mod.entry}
		} else {
			addFolder(mod.Name, mod.folder)
		}
	}
	return locations
}

// Path returns the absolute path of a file that a program or a message names, if that is a plain file on disk.
// The name may come from a stranger, so neither it nor a link may lead out of its folder.
func (l Locations) Path(file string) (path string, isOnDisk bool) {
	mod, name := script.SplitModFile(file)
	home, found := l[mod]
	switch {
	case !found:
		return "", false
	case home.loneScript != "":
		return home.path, name == home.loneScript && isPlainFile(home.path)
	}
	path = filepath.Join(home.path, name)
	return path, filepath.IsLocal(name) && isPlainFile(path) && endsInside(home.path, path)
}

func isPlainFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func endsInside(dir, path string) bool {
	_, err := pathInside(dir, path)
	return err == nil
}
