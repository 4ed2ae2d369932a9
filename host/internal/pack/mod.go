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

	"windfall/host/internal/literal"
)

var errWholeGame = errors.New("it is a whole game, and no mod; to play it, choose it under Mods or name it with --scripts")

// Mod is a Lua file, a folder or a zip, as it was when it was read.
type Mod struct {
	Manifest
	// Path is as ModPath gives it.
	Path string
	On   bool
	// Err is why it cannot be used.
	Err error
	// HasManifest is set if it has a mod.json, and so cannot be a whole game.
	HasManifest bool
	// IsBundled is set if it is part of an exported game. It is then always on, and Path leads to no file.
	IsBundled bool

	// entry is the script that is run first, or empty if there are only assets.
	entry   string
	scripts Scripts
	numbers literal.Values
	// folder holds its data files. It is zero for a lone script.
	folder Folder
	assets Assets
	// misplaced lists the pictures and sounds at the top, which do not count as assets there.
	misplaced []string
	warnings  []Warning
}

// ModPath gives one spelling to the ways of naming a mod. Its manifest, or the main.lua beside that, stands for a folder.
// So does the game.json of a game that is given in place of a mod.
func ModPath(given string) string {
	if absolute, err := filepath.Abs(given); err == nil && given != "" {
		given = absolute
	}
	name := strings.ToLower(filepath.Base(given))
	if name == GameFile {
		return filepath.Dir(given)
	}
	if name != ManifestFile && name != mainFile {
		return given
	}
	dir := filepath.Dir(given)
	entries, _ := os.ReadDir(dir)
	if findEntry(entries, ManifestFile) != "" && findEntry(entries, name) != "" {
		return dir
	}
	return given
}

// LooksLikeMod reports whether a path is a folder, or ends in .lua or .zip.
func LooksLikeMod(path string) bool {
	return hasExtension(path, ".lua", ".zip") || isDir(path)
}

// CheckModExists fails if there is nothing at a path.
func CheckModExists(path string) error {
	if path == "" {
		return errors.New("the path of a mod is empty")
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the mod %s does not exist", path)
	}
	return nil
}

// ReadMod reads the mod at a path that ModPath gave.
func ReadMod(path string) Mod { return readMod(path, observeNothing) }

func readMod(path string, observe observer) Mod {
	m := Mod{Path: path, assets: newAssets()}
	m.Name = ModName(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	m.Err = CheckModExists(path)
	if m.Err != nil {
		return m
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		m.Err = withoutPath(err)
	case info.IsDir():
		m.Name = ModName(filepath.Base(path))
		m.Err = m.readFolder(Folder{Dir: path}, observe)
	case !info.Mode().IsRegular() || !LooksLikeMod(path):
		m.Err = errors.New("a mod is a .lua file, a folder or a .zip")
	case hasExtension(path, ".zip"):
		m.Err = m.readFolder(Folder{Dir: path, zipStamp: stampOf(info)}, observeNothing)
	default:
		m.entry = scriptName(filepath.Base(path))
		m.scripts = Scripts{}
		m.scripts[m.entry], m.Err = readLoneFile(path)
	}
	if m.Err != nil {
		m.Err = fmt.Errorf("the mod %s cannot be read: %w\n        it is at %s", m.Name, m.Err, path)
	}
	return m
}

// scriptName replaces what would garble an error's "file:line", or the list of mods.
func scriptName(fileName string) string {
	name := strings.NewReplacer(":", "_", "\n", "_", "\r", "_").Replace(fileName)
	return strings.ToValidUTF8(name, "_")
}

func readLoneFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	return ReadAtMost(file, filepath.Base(path), maxScriptBytes)
}

func (m *Mod) readFolder(folder Folder, observe observer) error {
	var assetsDir string
	err := folder.withFS(func(fsys fs.FS) error {
		top, entries, err := findTop(fsys)
		if err != nil {
			return err
		}
		folder.subdir = path.Join(folder.subdir, top)
		assetsDir = findEntry(entries, assetsFolder)
		if top != "." {
			m.Name = ModName(path.Base(top))
		}
		for _, entry := range entries {
			if isAssetFile(entry.Name()) {
				m.misplaced = append(m.misplaced, entry.Name())
			}
		}
		if err := m.readManifest(fsys, top, findEntry(entries, ManifestFile)); err != nil {
			return err
		}
		return m.readNumbers(fsys, top, findEntry(entries, NumbersFile))
	})
	if err != nil {
		return err
	}
	scripts, warnings, err := folder.readScripts(observe)
	if err != nil {
		return err
	}
	m.scripts = scripts
	m.folder = folder
	if folder.isZipped() {
		m.folder.zip = &zipFile{name: folder.Dir}
	}
	m.warnings = append(m.warnings, warnings...)
	m.entry, err = entryOf(m.scripts)
	if err != nil && !m.HasManifest && strings.EqualFold(path.Base(folder.findGame()), scriptsFolder) {
		return errWholeGame
	}
	if err != nil || assetsDir == "" {
		return err
	}
	folder.subdir = path.Join(folder.subdir, assetsDir)
	return m.assets.add(folder, observe)
}

func (m *Mod) readManifest(fsys fs.FS, top, name string) error {
	if name == "" {
		return nil
	}
	m.HasManifest = true
	content, err := readFile(fsys, path.Join(top, name), maxManifestBytes)
	if err != nil {
		return err
	}
	manifest, warnings, err := parseManifest(content, m.Name)
	if err != nil {
		return err
	}
	m.Manifest = manifest
	m.warnings = append(encodingWarnings(ManifestFile, content), warnings...)
	return nil
}

// findTop goes down through the lone folders that zipping and unzipping put around a mod.
func findTop(fsys fs.FS) (top string, entries []fs.DirEntry, err error) {
	top = "."
	for range maxWrappers {
		entries, err = fs.ReadDir(fsys, top)
		if err != nil {
			return "", nil, fmt.Errorf("cannot list %s: %w", top, withoutPath(err))
		}
		entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return isHidden(entry.Name()) })
		isScript := func(entry fs.DirEntry) bool { return !entry.IsDir() && hasExtension(entry.Name(), ".lua") }
		has := func(name string) bool { return findEntry(entries, name) != "" }
		if has(ManifestFile) || has(NumbersFile) || has(assetsFolder) || slices.ContainsFunc(entries, isScript) {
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

// entryOf returns main.lua, or else the only script at the top. It returns "" if there are no scripts.
func entryOf(scripts Scripts) (string, error) {
	var atTop []string
	for _, file := range slices.Sorted(maps.Keys(scripts)) {
		if strings.EqualFold(file, mainFile) {
			return file, nil
		}
		if !strings.Contains(file, "/") {
			atTop = append(atTop, file)
		}
	}
	if len(atTop) == 1 {
		return atTop[0], nil
	}
	if len(scripts) > 0 {
		return "", fmt.Errorf("it has Lua files, but no %s to begin with", mainFile)
	}
	return "", nil
}
