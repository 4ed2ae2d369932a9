package profile

import (
	"maps"
	"path/filepath"
	"slices"
)

// modList is the mods that are on. Each rules folder has its own, since a mod for one game would break another.
type modList struct {
	Version int                 `json:"version"`
	On      map[Origin][]string `json:"on"`
}

func noMods() modList { return modList{Version: 1, On: map[Origin][]string{}} }

func (l modList) version() int { return l.Version }

func (l modList) normalized() modList {
	if l.On == nil {
		l.On = noMods().On
	}
	// A wrong value in a list is read as an empty name.
	for rules, mods := range l.On {
		l.On[rules] = slices.DeleteFunc(mods, func(name string) bool { return name == "" })
	}
	return l
}

// ModsDir returns the player's mods folder, given the folder of the player's files. Without one, there is none.
func ModsDir(dir string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, "mods")
}

// Mods returns the paths of the mods that the player has switched on for some rules.
func (p *Profile) Mods(rules Origin) (paths []string) {
	for _, stored := range p.mods.get().On[rules] {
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

// SwitchMod stores that a mod is on or off for some rules.
func (p *Profile) SwitchMod(rules Origin, path string, on bool) {
	// A mod in the mods folder is stored by its name alone, so that the player's files can move.
	stored := path
	if filepath.Dir(path) == ModsDir(p.dir) {
		stored = filepath.Base(path)
	}
	isThisMod := func(other string) bool { return p.modPath(other) == path }
	apply := func(list *modList) {
		mods := slices.DeleteFunc(slices.Clone(list.On[rules]), isThisMod)
		if on {
			mods = append(mods, stored)
		}
		list.On = maps.Clone(list.On)
		if len(mods) > 0 {
			list.On[rules] = mods
		} else {
			delete(list.On, rules)
		}
	}
	p.mods.change(change[modList]{apply: apply})
	p.requestSave()
}
