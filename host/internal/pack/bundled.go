package pack

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"strings"
)

// This file puts mods into an exported game, and finds them there again.

// bundledFolder lies beside scripts/ in an exported game's zip. It has a folder for each mod, such as 001-plums.
// The number keeps the order in which the mods were given.
const bundledFolder = "bundled-mods"

// Bundle adds some mods to a game's contents. The program comes from a reading in which they are on.
func (c *Contents) Bundle(mods []Mod, program Scripts) error {
	for i, mod := range mods {
		own, err := mod.Contents(program)
		if err != nil {
			return fmt.Errorf("the mod %s: %w", mod.Name, err)
		}
		for name, content := range own.Files {
			c.Files[fmt.Sprintf("%s/%03d-%s/%s", bundledFolder, i+1, mod.Name, name)] = content
		}
		for _, name := range own.LeftOut {
			c.LeftOut = append(c.LeftOut, path.Join(mod.Name, name))
		}
		if own.Modified.After(c.Modified) {
			c.Modified = own.Modified
		}
		if err := c.checkSize(); err != nil {
			return fmt.Errorf("with the mod %s, %w", mod.Name, err)
		}
	}
	return nil
}

func (c *Contents) checkSize() error {
	size := 0
	for _, content := range c.Files {
		size += len(content)
	}
	if size > maxContentsBytes {
		return fmt.Errorf("the files take more than %d GiB", maxContentsBytes>>30)
	}
	return checkFileCount(len(c.Files))
}

// TurnInto makes the contents of some rules into those of a game that is named after a mod, and returns that game.
// The mod may describe the game in a game.json of its own. The reading is one in which the mod is on.
func (c *Contents) TurnInto(mod Mod, reading Reading) (Game, error) {
	own, err := mod.Contents(reading.Scripts)
	if err != nil {
		return Game{}, fmt.Errorf("the mod %s: %w", mod.Name, err)
	}
	description := describeGame(GameName(mod.Name), mod.Version)
	for name, content := range own.Files {
		if strings.EqualFold(name, GameFile) {
			description = content
		}
	}
	game, _, err := parseGame(description)
	if err != nil {
		return Game{}, fmt.Errorf("the mod %s: %w", mod.Name, err)
	}
	maps.DeleteFunc(c.Files, func(name string, _ []byte) bool {
		// A download or a clone has Windfall's read-me, and a copy of the built-in assets, beside its rules.
		asset, isAsset := strings.CutPrefix(name, assetsFolder+"/")
		isCopy := isAsset && isAssetFile(asset) && !reading.Assets.isOwn(AssetKeyOf(asset))
		return isCopy || forReaders.MatchString(name) || strings.EqualFold(name, path.Join(scriptsFolder, GameFile))
	})
	maps.Copy(c.Files, own.Notes())
	c.Files[path.Join(scriptsFolder, GameFile)] = description
	return game, nil
}

// readBundled returns the mods that the rules were exported with.
func (r *reader) readBundled() (mods []Mod) {
	top, exists := r.Rules.gameTop()
	if !exists || top.zipStamp == (stamp{}) {
		return nil
	}
	var entries []fs.DirEntry
	// Most games have no such folder, and a zip that cannot be read has given its error with the rules.
	_ = top.withFS(func(fsys fs.FS) (err error) {
		entries, err = fs.ReadDir(fsys, bundledFolder)
		return err
	})
	for _, entry := range entries[:min(len(entries), maxMods)] {
		folder := top
		folder.subdir = path.Join(top.subdir, bundledFolder, entry.Name())
		version := modVersion{filepath.Join(folder.Dir, folder.subdir), folder.zipStamp}
		mod, cached := r.previous[version]
		if !cached {
			_, name, _ := strings.Cut(entry.Name(), "-")
			mod = Mod{Manifest: Manifest{Name: ModName(name)}, Path: version.path, On: true, IsBundled: true, assets: newAssets()}
			mod.Err = mod.readFolder(folder, observeNothing)
		}
		if mod.Err == nil {
			r.cache[version] = mod
		}
		mods = append(mods, mod)
	}
	return mods
}
