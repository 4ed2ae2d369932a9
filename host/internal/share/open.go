package share

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"windfall/host/internal/pack"
	"windfall/host/internal/replay"
	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

// maxListLength keeps a list of names to one line.
const maxListLength = 80

// Art is the sprites, sounds and fonts that a replay is shown with.
type Art struct {
	Assets pack.Assets
	// Lack, unless it is nil, tells of the files that the replay names, and that are neither in it nor on this machine.
	Lack error
}

// ArtOf returns the assets that a replay was played with. Path is its file, or is empty. The installed
// assets stand in for those that cannot be found, and for all of an older replay's. It may read many files.
func ArtOf(history *replay.History, path string, installed pack.Assets) Art {
	assets := installed.OnlyBuiltIn()
	if !history.NamesItsAssets {
		reason := errors.New("this replay is an older one, which carries no sprites or sounds, and not all of them are installed" + playedIn(history))
		assets = installed.WithReasonForMissing(reason)
	}
	files, notFound := findFiles(history, path)
	assets, lacking := assets.With(files).WithBorrowed(installed, notFound)
	if len(lacking) == 0 {
		return Art{Assets: assets}
	}
	lack := fmt.Errorf("this replay does not carry %s (%s)%s. Its player can make a whole copy with Share the replay",
		text.Count(len(lacking), "file"), listed(lacking), playedIn(history))
	return Art{assets.WithReasonForMissing(lack), lack}
}

// ArtToPlayOn adds to a replay's assets for a race or a takeover, which may come to some that the replay never used.
// It takes those from the replay's game and mods, as far as they are installed.
func ArtToPlayOn(history *replay.History, shown pack.Assets, installed Sources) Art {
	owners := modNames(history)
	if history.Credits != nil && history.Credits.Game.Name == installed.Game.Name {
		owners = append(owners, "")
	}
	unused := errors.New("the replay carries only the sprites and sounds that its own run used, and the rest are not installed" + playedIn(history))
	assets := shown.WithRestOf(installed.Assets, owners)
	return Art{Assets: assets.WithReasonForMissing(cmp.Or(shown.ReasonForMissing(), unused))}
}

// findFiles looks in the replay, and then in the store beside it.
func findFiles(history *replay.History, path string) (files []pack.File, notFound []string) {
	var store *Store
	if path != "" {
		store = storeBeside(path)
	}
	room := replay.MaxCarriedBytes
	for _, asset := range history.Assets() {
		content := asset.Content
		if content == nil && room > 0 {
			content, _ = store.get(asset.Sum)
			room -= len(content)
		}
		if content == nil {
			notFound = append(notFound, asset.Path)
		} else {
			files = append(files, pack.File{Path: asset.Path, Content: content})
		}
	}
	return files, notFound
}

func playedIn(history *replay.History) string {
	if description := Describe(history); description != "" {
		return ". It was played in " + description
	}
	return ""
}

// Warner returns a function that passes on warnings about the assets. All those about missing files become one.
func (a Art) Warner(warn func(error)) func(error) {
	reason := a.Assets.ReasonForMissing()
	hasTold := a.Lack != nil
	if hasTold {
		warn(a.Lack)
	}
	return func(err error) {
		if reason == nil || !errors.Is(err, reason) {
			warn(err)
		} else if !hasTold {
			hasTold = true
			warn(err)
		}
	}
}

// ModsOf returns each mod that has been on in a run. An older replay tells only of those with scripts.
func ModsOf(history *replay.History) (mods []replay.Mod) {
	if history.Credits != nil {
		mods = slices.Clone(history.Credits.Mods)
	}
	for _, edits := range []int{0, len(history.Edits)} {
		for _, name := range script.ModsIn(history.Scripts(edits)) {
			if !slices.ContainsFunc(mods, func(mod replay.Mod) bool { return mod.Name == name }) {
				mods = append(mods, replay.Mod{Name: name})
			}
		}
	}
	return mods
}

// modNames has each name once, though a mod's version may have changed in mid-run.
func modNames(history *replay.History) (names []string) {
	for _, mod := range ModsOf(history) {
		if !slices.Contains(names, mod.Name) {
			names = append(names, mod.Name)
		}
	}
	return names
}

// Describe names a replay's game and mods, as in "Cave Hop, with plums". It is empty if the replay tells of neither.
func Describe(history *replay.History) string {
	var title string
	if history.Credits != nil {
		title = history.Credits.Game.Title
	}
	if mods := modNames(history); len(mods) > 0 {
		return cmp.Or(title, "a game") + ", with " + listed(mods)
	}
	return title
}

func listed(names []string) string { return text.Shorten(strings.Join(names, ", "), maxListLength) }
