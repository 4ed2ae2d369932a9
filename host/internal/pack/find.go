package pack

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Places are where the rules may be, in order of preference.
type Places struct {
	// Chosen is the folder or the zip that the user named, or empty.
	Chosen string
	// Exported is the file that holds an exported game, if the program is one. It is a zip, whatever it is called.
	Exported                  string
	ExecutableDir, WorkingDir string
	Embedded                  fs.FS
}

// FindRules returns the chosen folder or zip, else the exported game, else scripts/ beside
// the executable, else scripts/ in the working directory if it has a main.lua, else the
// embedded copy.
func FindRules(places Places) (Folder, error) {
	if places.Chosen != "" {
		return chosenRules(places.Chosen)
	}
	if places.Exported != "" {
		info, err := os.Stat(places.Exported)
		return zippedRules(places.Exported, info), err
	}
	if dir := filepath.Join(places.ExecutableDir, scriptsFolder); places.ExecutableDir != "" && isDir(dir) {
		return Folder{Dir: dir}, nil
	}
	if dir := filepath.Join(places.WorkingDir, scriptsFolder); hasMain(dir) {
		return Folder{Dir: dir}, nil
	}
	return BuiltinRules(places.Embedded), nil
}

// BuiltinRules returns the embedded copy of the rules.
func BuiltinRules(embedded fs.FS) Folder { return Builtin(embedded, scriptsFolder) }

func chosenRules(chosen string) (Folder, error) {
	info, err := os.Stat(chosen)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Folder{}, fmt.Errorf("the rules folder %s does not exist", chosen)
	case err != nil:
		return Folder{}, fmt.Errorf("cannot open the rules folder %s: %w", chosen, withoutPath(err))
	case !info.IsDir() && !isZip(info):
		return Folder{}, fmt.Errorf("%s is a file; name the folder or the .zip that holds main.lua", chosen)
	}
	// If the working directory is deleted and restored, "." still means the deleted one.
	dir, err := filepath.Abs(chosen)
	if isZip(info) {
		return zippedRules(dir, info), err
	}
	return Folder{Dir: filepath.Join(dir, Folder{Dir: dir}.findGame())}, err
}

func zippedRules(path string, info fs.FileInfo) Folder {
	return Folder{Dir: path, zipStamp: stampOf(info), zip: &zipFile{name: path}}.atGame()
}

func isZip(info fs.FileInfo) bool {
	return info.Mode().IsRegular() && hasExtension(info.Name(), ".zip")
}

func hasMain(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return findEntry(entries, mainFile) != ""
}

// atGame returns the rules folder within a zip, as the zip is now. Any other folder is returned as it is.
func (f Folder) atGame() Folder {
	if !f.isZipped() {
		return f
	}
	if info, err := os.Stat(f.Dir); err == nil {
		f.zipStamp = stampOf(info)
	}
	f.subdir = "" // A new version of the zip may be laid out in another way.
	f.subdir = f.findGame()
	return f
}

// findGame returns the path of the folder that holds main.lua: the top, or scripts/. It goes down through
// the lone folders that zipping and unzipping put around a game. Without a main.lua, the path is empty.
func (f Folder) findGame() (top string) {
	// Any error comes again when the scripts are read.
	_ = f.withFS(func(fsys fs.FS) error {
		dir := "."
		for range maxWrappers + 1 {
			entries, _ := fs.ReadDir(fsys, dir)
			if findEntry(entries, mainFile) != "" {
				top = dir
				return nil
			}
			folders := slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() || isHidden(entry.Name()) })
			next := findEntry(folders, scriptsFolder)
			if len(folders) == 1 {
				next = folders[0].Name()
			}
			if next == "" {
				return nil
			}
			dir = path.Join(dir, next)
		}
		return nil
	})
	return top
}

// gameTop returns the folder around a rules folder that is called scripts.
func (f Folder) gameTop() (top Folder, exists bool) {
	if f.isZipped() {
		name := path.Base(f.subdir)
		f.subdir = path.Dir(f.subdir)
		return f, strings.EqualFold(name, scriptsFolder)
	}
	dir, err := filepath.Abs(f.Dir)
	return Folder{Dir: filepath.Dir(dir)}, f.Dir != "" && err == nil && strings.EqualFold(filepath.Base(dir), scriptsFolder)
}

// assetFolders returns where the assets of a rules folder may be. Later ones win.
func (f Folder) assetFolders() (folders []Folder) {
	if top, exists := f.gameTop(); exists {
		folders = append(folders, top.assets())
	}
	if f.Dir != "" {
		folders = append(folders, f.assets())
	}
	return folders
}

// assets finds the assets folder in any letter case, since a game may come from a system on which case does not count.
func (f Folder) assets() Folder {
	isOnDisk := !f.isZipped()
	if exact := filepath.Join(f.Dir, assetsFolder); isOnDisk && isDir(exact) {
		return Folder{Dir: exact}
	}
	name := cmp.Or(f.find(assetsFolder), assetsFolder)
	if isOnDisk {
		return Folder{Dir: filepath.Join(f.Dir, name)}
	}
	f.subdir = path.Join(f.subdir, name)
	return f
}
