package profile

import (
	"path/filepath"
	"slices"
)

// modList is the mods that are on. Each rules folder has its own, since a mod for one game would break another.
type modList struct {
	Version int                 `json:"version"`
	On      map[Origin][]string `json:"on"`
}

func noMods() modList { return modList{Version: 1, On: map[Origin][]string{}} }

func (l modList) format() int { return l.Version }

func (l modList) tidied() modList {
	if l.On == nil {
		l.On = noMods().On
	}
	return l
}

// ModsDir returns the player's mods folder, given that of their files. Without one, there is none.
func ModsDir(dir string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, "mods")
}

// Mods returns the paths of the mods that the player has switched on for some rules.
func (p *Profile) Mods(rules Origin) (paths []string) {
	for _, stored := range p.mods.value.On[rules] {
		paths = append(paths, p.modPath(stored))
	}
	return paths
}

func (p *Profile) modPath(stored string) string {
	if filepath.IsAbs(stored) {
		return stored
	}
	return filepath.Join(ModsDir(p.dir), filepath.Base(stored))
}

// SwitchMod stores one in the mods folder by its name alone, so that the player's files can move.
func (p *Profile) SwitchMod(rules Origin, path string, on bool) {
	stored := path
	if filepath.Dir(path) == ModsDir(p.dir) {
		stored = filepath.Base(path)
	}
	p.mods.change(func(list *modList) {
		others := slices.DeleteFunc(list.On[rules], func(other string) bool { return p.modPath(other) == path })
		if list.On[rules] = others; on {
			list.On[rules] = append(others, stored)
		} else if len(others) == 0 {
			delete(list.On, rules)
		}
	})
}
