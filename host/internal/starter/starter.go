// Package starter writes the first files of a mod, or of a copy of the rules.
package starter

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"windfall/host/internal/pack"
)

//go:embed windfall.lua luarc.json mod
var templates embed.FS

// typesFolder is hidden, so the game does not take it for scripts.
const typesFolder = ".types"

// Files maps slash-separated paths to contents.
type Files map[string][]byte

// Mod returns a mod of that name, with the built-in rules for an editor to complete from.
func Mod(builtin fs.FS, name string) (Files, error) {
	rules, err := pack.Builtin(builtin, "scripts").ReadScripts()
	files := forEditor()
	for file, source := range rules {
		// On the first line, so that the numbers in errors hold for the copy.
		files[path.Join(typesFolder, "rules", file)] = append([]byte("--[[A copy for your editor. The game does not read it.]] "), source...)
	}
	quoted, _ := json.Marshal(name) // a string cannot fail
	files["main.lua"] = template("mod/main.lua")
	files[pack.ManifestFile] = bytes.Replace(template("mod/mod.json"), []byte(`"NAME"`), quoted, 1)
	return files, err
}

// Rules returns the built-in rules.
func Rules(builtin fs.FS) (Files, error) {
	rules, err := pack.Builtin(builtin, "scripts").ReadScripts()
	files := forEditor()
	maps.Copy(files, rules)
	return files, err
}

func forEditor() Files {
	return Files{".luarc.json": template("luarc.json"), path.Join(typesFolder, "windfall.lua"): template("windfall.lua")}
}

func template(name string) []byte {
	content, err := templates.ReadFile(name)
	if err != nil {
		panic(err) // name is a constant
	}
	return content
}

// Create writes all the files or none. It overwrites nothing.
func (f Files) Create(dir string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file, and is left as it is; name a folder", dir)
	}
	existing, _ := os.ReadDir(dir) // creating it will say what is wrong
	var tops []string
	for _, file := range slices.Sorted(maps.Keys(f)) {
		top, _, _ := strings.Cut(file, "/")
		if i := slices.IndexFunc(existing, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), top) }); i >= 0 {
			return fmt.Errorf("%s exists already, so nothing was written; name another folder", filepath.Join(dir, existing[i].Name()))
		}
		tops = append(tops, top)
	}
	for file, content := range f {
		if err := create(filepath.Join(dir, file), content); err != nil {
			for _, top := range tops {
				if !errors.Is(err, fs.ErrExist) { // or another program is writing here too
					_ = os.RemoveAll(filepath.Join(dir, top))
				}
			}
			return fmt.Errorf("cannot write into %s: %w", dir, err)
		}
	}
	return nil
}

func create(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}
