package pack

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"windfall/host/internal/vm/script"
)

// maxMods is how many may be on, and how many are listed of those that are off.
const maxMods = 500

// Selection says which mods are on, by paths that ModPath gave.
type Selection struct {
	// Named are on, and must exist. They load last, in this order.
	Named []string
	// Chosen are on, unless they are gone or a named one has their name. They load in the order of their names.
	Chosen []string
	// Off are listed, but not loaded.
	Off []string
}

// Sources are where the rules, the mods and the assets come from.
type Sources struct {
	Embedded fs.FS
	Rules    Folder
	// ModsDir, unless it is empty, is a folder whose mods are spare.
	ModsDir string
	Selection
}

// Reading is the result of reading the sources once.
type Reading struct {
	// Scripts are the rules' and those of the mods that are on, as one program. They are nil if Err is not.
	Scripts Scripts
	Err     error
	Assets  Assets
	// Mods has them all, on or off.
	Mods []Mod
}

// Read reads the sources.
func (s Sources) Read() Reading { return (&reader{Sources: s}).read(unobserved) }

// reader remembers the mods that need not be read every time: zips, and those that are off.
type reader struct {
	Sources
	kept map[modVersion]Mod
}

type modVersion struct {
	path  string
	stamp stamp
}

func (r *reader) read(observe observer) Reading {
	reading := Reading{Mods: r.readMods(observe)}
	ordered, err := inOrder(reading.Mods)
	reading.Assets = r.stackAssets(reading.Mods, ordered, observe)
	scripts, failure := r.Rules.readScripts(observe)
	if failure != nil {
		failure = fmt.Errorf("reading the rules: %w", failure)
	}
	if on := len(r.Named) + len(r.Chosen); on > maxMods {
		err = fmt.Errorf("%d mods are on, and the limit is %d", on, maxMods)
	}
	if reading.Err = cmp.Or(failure, err); reading.Err == nil {
		reading.Scripts, reading.Err = stackScripts(scripts, ordered)
	}
	return reading
}

func stackScripts(scripts Scripts, mods []Mod) (Scripts, error) {
	for _, mod := range mods {
		for file, content := range mod.scripts {
			scripts[script.ModFile(mod.Name, file)] = content
		}
		if mod.entry != "" {
			scripts[script.ModList] = fmt.Appendln(scripts[script.ModList], script.ModFile(mod.Name, mod.entry))
		}
	}
	if err := scripts.CheckSize(); err != nil {
		return nil, fmt.Errorf("with the mods, %w", err)
	}
	return scripts, nil
}

// readMods returns the player's by name, and then the named ones.
func (r *reader) readMods(observe observer) []Mod {
	seen, earlier := map[string]bool{}, r.kept
	r.kept = map[modVersion]Mod{}
	readAll := func(paths []string, on, mustExist bool) (mods []Mod) {
		for _, path := range paths[:min(len(paths), maxMods)] {
			observe(filepath.Dir(path), filepath.Base(path))
			if info, err := os.Stat(path); !seen[path] && (err == nil || mustExist) {
				seen[path], mods = true, append(mods, r.readMod(path, info, on, earlier, observe))
			}
		}
		return mods
	}
	named := readAll(r.Named, true, true)
	mods := slices.Concat(readAll(r.Chosen, true, false), readAll(slices.Concat(r.Off, r.shelved(observe)), false, false))
	for i, mod := range mods {
		mods[i].On = mod.On && !slices.ContainsFunc(named, func(other Mod) bool { return other.Is(mod.Name) })
	}
	slices.SortFunc(mods, CompareMods)
	return append(mods, named...)
}

// CompareMods orders them by name.
func CompareMods(a, b Mod) int {
	return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.Path, b.Path))
}

func (r *reader) readMod(path string, info fs.FileInfo, on bool, earlier map[modVersion]Mod, observe observer) Mod {
	version := modVersion{path, stampOf(info)}
	mod, known := earlier[version]
	switch {
	case known:
	case on:
		mod = readMod(path, observe)
	default:
		mod = ReadMod(path)
		mod.scripts = nil
	}
	if mod.On = on; !on || mod.Err == nil && hasExtension(path, []string{".zip"}) && !info.IsDir() {
		r.kept[version] = mod
	}
	return mod
}

func (r *reader) shelved(observe observer) (paths []string) {
	if r.ModsDir == "" {
		return nil
	}
	observe(r.ModsDir, anyName)
	entries, _ := os.ReadDir(r.ModsDir) // without the folder, there are none
	for _, entry := range entries {
		if path := filepath.Join(r.ModsDir, entry.Name()); !isHidden(entry.Name()) && LooksLikeMod(path) {
			paths = append(paths, path)
		}
	}
	return paths
}
