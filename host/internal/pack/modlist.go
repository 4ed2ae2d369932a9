package pack

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// readMods returns the bundled mods, then the player's in the order of their names, and then the named ones.
func (r *reader) readMods(observe observer) []Mod {
	r.previous = r.cache
	r.cache = map[modVersion]Mod{}
	if r.ModsDir != "" {
		observe(r.ModsDir)
	}

	seen := map[string]bool{}
	readAll := func(paths []string, on bool) (mods []Mod) {
		for _, path := range paths[:min(len(paths), maxMods)] {
			if on {
				observe(path)
			}
			info, err := os.Stat(path)
			// A named mod that is missing stays in the list, to give its error.
			isGone := err != nil && !slices.Contains(r.Named, path)
			if seen[path] || isGone {
				continue
			}
			seen[path] = true
			mods = append(mods, r.readCached(path, info, on, observe))
		}
		return mods
	}
	named := readAll(r.Named, true)
	chosen := readAll(r.Chosen, true)
	off := readAll(slices.Concat(r.Off, r.listModsDir()), false)

	for i, mod := range chosen {
		if slices.ContainsFunc(named, func(other Mod) bool { return other.Is(mod.Name) }) {
			chosen[i].On = false
		}
	}
	mods := slices.Concat(chosen, off)
	slices.SortFunc(mods, CompareMods)
	mods = append(mods, named...)
	// A player may try another version of a bundled mod.
	bundled := slices.DeleteFunc(r.readBundled(), func(mod Mod) bool {
		return slices.ContainsFunc(mods, func(other Mod) bool { return other.On && other.Is(mod.Name) })
	})
	return append(bundled, mods...)
}

// CompareMods orders mods by name.
func CompareMods(a, b Mod) int {
	return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.Path, b.Path))
}

// readCached takes a nil info for a mod that is missing.
func (r *reader) readCached(path string, info fs.FileInfo, on bool, observe observer) Mod {
	version := modVersion{path, stampOf(info)}
	mod, cached := r.previous[version]
	if !cached && on {
		mod = readMod(path, observe)
	} else if !cached {
		mod = ReadMod(path)
		mod.scripts = nil // They will not be run, so they need not take memory.
	}
	mod.On = on

	isGoodZip := mod.Err == nil && hasExtension(path, ".zip") && info != nil && !info.IsDir()
	if !on || isGoodZip {
		r.cache[version] = mod
	}
	return mod
}

func (r *reader) listModsDir() (paths []string) {
	if r.ModsDir == "" {
		return nil
	}
	entries, _ := os.ReadDir(r.ModsDir) // Without the folder, there are none.
	for _, entry := range entries {
		path := filepath.Join(r.ModsDir, entry.Name())
		if !isHidden(entry.Name()) && LooksLikeMod(path) {
			paths = append(paths, path)
		}
	}
	return paths
}
