package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Mod is a Lua file, a folder or a zip, as it was when it was read.
type Mod struct {
	Manifest
	// Path is as ModPath gives it.
	Path string
	On   bool
	// Err is why it cannot be used.
	Err error

	// entry is the script that is run first, or empty if there are only assets.
	entry   string
	scripts Scripts
	assets  Assets
	// strays are pictures and sounds at the top, where they are no assets.
	strays []string
}

// ModPath gives one spelling to the ways of naming a mod. Its manifest, or the main.lua beside that, stands for a folder.
func ModPath(given string) string {
	if absolute, err := filepath.Abs(given); err == nil && given != "" {
		given = absolute
	}
	if dir, name := filepath.Dir(given), strings.ToLower(filepath.Base(given)); name == ManifestFile || name == mainFile {
		if entries, _ := os.ReadDir(dir); named(entries, ManifestFile) != "" && named(entries, name) != "" {
			return dir
		}
	}
	return given
}

// LooksLikeMod judges by the name, and by whether it is a folder.
func LooksLikeMod(path string) bool {
	return hasExtension(path, []string{".lua", ".zip"}) || isDir(path)
}

// CheckModExists fails if there is nothing at a path.
func CheckModExists(path string) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the mod %s does not exist", path)
	}
	return nil
}

// ReadMod reads the mod at a path that ModPath gave.
func ReadMod(path string) Mod { return readMod(path, unobserved) }

func readMod(path string, observe observer) Mod {
	m := Mod{Path: path, assets: newAssets()}
	m.Name = ModName(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	if m.Err = CheckModExists(path); m.Err != nil {
		return m
	}
	switch info, err := os.Stat(path); {
	case err != nil:
		m.Err = cause(err)
	case info.IsDir():
		m.Name = ModName(filepath.Base(path))
		m.Err = m.readFolder(Folder{Dir: path}, observe)
	case !info.Mode().IsRegular() || !LooksLikeMod(path):
		m.Err = errors.New("a mod is a .lua file, a folder or a .zip")
	case hasExtension(path, []string{".zip"}):
		m.Err = m.readFolder(Folder{Dir: path, zipped: stampOf(info)}, unobserved)
	default:
		m.entry = strings.ToValidUTF8(strings.NewReplacer(":", "_", "\n", "_", "\r", "_").Replace(filepath.Base(path)), "_")
		m.scripts = Scripts{}
		m.scripts[m.entry], m.Err = readLoneFile(path)
	}
	if m.Err != nil {
		m.Err = fmt.Errorf("the mod %s cannot be read: %w\n        it is at %s", m.Name, m.Err, path)
	}
	return m
}

func readLoneFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, cause(err)
	}
	defer file.Close()
	return ReadAtMost(file, filepath.Base(path), maxScriptBytes)
}

func (m *Mod) readFolder(folder Folder, observe observer) error {
	var assets string
	err := folder.with(func(fsys fs.FS) error {
		top, entries, err := findTop(fsys)
		if err != nil {
			return err
		}
		if folder.inside, assets = top, named(entries, assetsFolder); top != "." {
			m.Name = ModName(path.Base(top))
		}
		for _, entry := range entries {
			if hasExtension(entry.Name(), []string{string(Sprites), string(Sounds)}) {
				m.strays = append(m.strays, entry.Name())
			}
		}
		return m.readManifest(fsys, top, named(entries, ManifestFile))
	})
	if err != nil {
		return err
	}
	if m.scripts, err = folder.readScripts(observe); err != nil {
		return err
	}
	if m.entry, err = entryOf(m.scripts); err != nil || assets == "" {
		return err
	}
	folder.inside = path.Join(folder.inside, assets)
	return m.assets.add(folder, observe)
}

func (m *Mod) readManifest(fsys fs.FS, top, name string) error {
	if name == "" {
		return nil
	}
	content, err := readFile(fsys, path.Join(top, name), maxManifestBytes)
	if err != nil {
		return err
	}
	manifest, err := parseManifest(content, m.Name)
	if err == nil {
		m.Manifest = manifest
	}
	return err
}

// findTop goes down through the lone folders that zipping and unzipping put around a mod.
func findTop(fsys fs.FS) (top string, entries []fs.DirEntry, err error) {
	const deepest = 4
	top = "."
	for range deepest {
		if entries, err = fs.ReadDir(fsys, top); err != nil {
			return "", nil, fmt.Errorf("cannot list %s: %w", top, cause(err))
		}
		entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return isHidden(entry.Name()) })
		isScript := func(entry fs.DirEntry) bool { return hasExtension(entry.Name(), []string{".lua"}) }
		if named(entries, ManifestFile) != "" || named(entries, assetsFolder) != "" || slices.ContainsFunc(entries, isScript) {
			return top, entries, nil
		}
		folders := slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() })
		if len(folders) != 1 {
			break
		}
		top = path.Join(top, folders[0].Name())
	}
	return "", nil, fmt.Errorf("it has no %s, no %s and no %s folder", mainFile, ManifestFile, assetsFolder)
}

// entryOf takes main.lua, or else the only script at the top.
func entryOf(scripts Scripts) (string, error) {
	atTop := slices.DeleteFunc(slices.Sorted(maps.Keys(scripts)), func(file string) bool { return strings.Contains(file, "/") })
	switch main := slices.IndexFunc(atTop, func(file string) bool { return strings.EqualFold(file, mainFile) }); {
	case main >= 0:
		return atTop[main], nil
	case len(atTop) == 1:
		return atTop[0], nil
	case len(scripts) > 0:
		return "", fmt.Errorf("it has Lua files, but no %s to begin with", mainFile)
	}
	return "", nil
}
