// Package starter writes the first files of a mod, of a game, or of a copy of the rules.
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
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/library"
	"windfall/host/internal/vm/script"
)

//go:embed windfall.lua luarc.json game.json game mod
var templates embed.FS

// editorSettingsFile is read by the Lua language server.
const editorSettingsFile = ".luarc.json"

// typesFolder is hidden, so the game does not take it for scripts.
const typesFolder = ".types"

// copyNotice shares the first line of a copied file, so that the line numbers in errors hold for the copy.
const copyNotice = "--[[A copy for your editor. The game does not read it.]] "

// Files maps slash-separated paths to contents.
type Files map[string][]byte

// Mod returns a mod of that name, with the built-in rules for an editor to complete from.
func Mod(builtin fs.FS, name string) (Files, error) {
	rules, err := pack.BuiltinRules(builtin).ReadScripts()
	files := editorFiles()
	program := vm.Compile(rules)
	for file, source := range rules {
		if file == script.ModuleFoldersFile {
			continue
		}
		// An editor finds a module by its name in require, so the copy's path follows that name.
		copyPath := path.Join(typesFolder, script.RulesName, program.ModulePath(file))
		files[copyPath] = append([]byte(copyNotice), source...)
	}
	files["main.lua"] = template("mod/main.lua")
	files[pack.ManifestFile] = namedTemplate("mod/mod.json", name)
	return files, err
}

// Game returns the smallest game that is worth playing, under that name.
func Game(name string) Files {
	files := editorFiles()
	files["main.lua"] = template("game/main.lua")
	files[pack.GameFile] = namedTemplate("game.json", name)
	return files
}

// Rules returns the built-in rules, as a game of that name.
func Rules(builtin fs.FS, name string) (Files, error) {
	rules, err := pack.BuiltinRules(builtin).ReadScripts()
	files := editorFiles()
	maps.Copy(files, rules)
	files[pack.GameFile] = namedTemplate("game.json", name)
	files[editorSettingsFile] = withModuleFolders(files[editorSettingsFile], vm.Compile(rules).ModuleFolders())
	return files, err
}

// withModuleFolders tells the editor exactly where require looks. Left to guess, it could take
// view/basket.lua for the module "basket".
func withModuleFolders(settings []byte, folders []string) []byte {
	const usualPaths = `"?.lua", "?/init.lua"`
	paths := usualPaths
	for _, folder := range folders {
		paths += fmt.Sprintf(",\n    %q, %q", folder+"/?.lua", folder+"/?/init.lua")
	}
	strict := "[\n    " + paths + "\n  ],\n  \"runtime.pathStrict\": true"
	return bytes.Replace(settings, []byte("["+usualPaths+"]"), []byte(strict), 1)
}

func editorFiles() Files {
	files := Files{
		editorSettingsFile:                     template("luarc.json"),
		path.Join(typesFolder, "windfall.lua"): template("windfall.lua"),
	}
	for file, source := range library.Files() {
		files[path.Join(typesFolder, file)] = append([]byte(copyNotice), source...)
	}
	return files
}

// namedTemplate puts a name in a JSON file.
func namedTemplate(file, name string) []byte {
	quoted, _ := json.Marshal(name) // Encoding a string cannot fail.
	return bytes.ReplaceAll(template(file), []byte(`"NAME"`), quoted)
}

func template(name string) []byte {
	content, err := templates.ReadFile(name)
	if err != nil {
		panic(err) // Every name is a constant, so this is a bug.
	}
	return content
}

// Create writes all the files or none. It overwrites nothing.
func (f Files) Create(dir string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file, and is left as it is; name a folder", dir)
	}
	existing, _ := os.ReadDir(dir) // If the folder is unusable, writing into it will report why.
	var topLevelNames []string
	for _, file := range slices.Sorted(maps.Keys(f)) {
		topLevel, _, _ := strings.Cut(file, "/")
		hasSameName := func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), topLevel) }
		if i := slices.IndexFunc(existing, hasSameName); i >= 0 {
			return fmt.Errorf("%s exists already, so nothing was written; name another folder", filepath.Join(dir, existing[i].Name()))
		}
		topLevelNames = append(topLevelNames, topLevel)
	}
	for file, content := range f {
		if err := create(filepath.Join(dir, file), content); err != nil {
			// If the file exists by now, another program is writing here too, so nothing is removed.
			if !errors.Is(err, fs.ErrExist) {
				for _, topLevel := range topLevelNames {
					_ = os.RemoveAll(filepath.Join(dir, topLevel))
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
