package pack

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"windfall/host/internal/vm/script"
)

// factKind is a kind of asset of which scripts can learn something, such as its size.
//
// To add one, write its derive function, with Assets.read and Assets.sidecar, and give it a line in factKinds.
// The function of game then gets the bytes from Program.Attachment, and decodes them through script.Parsed.
// If the attachment is nil, there is no such asset.
type factKind struct {
	attachment script.AttachmentKind
	// function is the field of game that takes an asset's name as its first argument.
	function string
	assets   AssetKind
	// derive returns all that a script can learn of an asset, in at most a few hundred KB. It is called again only when the asset
	// or its sidecar has changed. Replays keep the bytes and scores depend on them, so they must be the same on every machine and
	// hold nothing that does not matter, such as pixels or line endings. An error becomes the attachment's Problem.
	derive func(assets Assets, name string) ([]byte, error)
}

// spriteFunction declares a sprite. A map asks for its pictures as if by that.
const spriteFunction = "sprite"

func factKinds() []factKind {
	return []factKind{
		{script.SpriteFacts, spriteFunction, Sprites, deriveSpriteFacts},
		{script.FontFacts, "font", Fonts, deriveFontFacts},
	}
}

// sidecarExtension is that of a file which describes the asset of the same name, as Aseprite's data does.
const sidecarExtension = ".json"

func (a *Assets) addSidecar(folder Folder, fsys fs.FS, file string) {
	if hasExtension(file, sidecarExtension) {
		key, _ := keyOf(strings.TrimSuffix(file, path.Ext(file)) + string(Sprites))
		info, _ := fs.Stat(fsys, file) // An error here comes again when the file is read.
		a.sidecars[strings.TrimSuffix(key, string(Sprites))] = asset{folder: folder, file: file, stamp: stampOf(info)}
	}
}

// sidecar reads the NAME.json that describes an asset. The file is what messages call it, or is empty if there is none.
// It is looked up as assets are, so a mod that replaces only a picture keeps the game's description of it.
func (a Assets) sidecar(name string) (file string, content []byte, err error) {
	found, exists := a.sidecars[script.PlainPath(name)]
	if !exists {
		return "", nil, nil
	}
	content, err = found.read(maxAttachmentBytes)
	return found.String(), content, err
}

// isInUse reports whether an asset is the game's, or that of a mod which is on.
func (a asset) isInUse(on []Mod) bool {
	return a.mod == "" || slices.ContainsFunc(on, func(mod Mod) bool { return mod.Name == a.mod && mod.folder.Dir == a.folder.Dir })
}

func (a *attacher) attachFacts(requests []request, assets Assets, on []Mod) {
	for _, kind := range a.kinds {
		ofKind := slices.DeleteFunc(slices.Clone(requests), func(r request) bool { return r.Function != kind.function })
		if len(ofKind) == 0 {
			continue
		}
		if kind.assets == Fonts {
			ofKind = withFallbacks(ofKind)
			a.explainUnreadFonts(ofKind, assets)
		}
		for _, name := range assets.Names(kind.assets) {
			found := assets.index[kind.assets.key(name)]
			isWanted, isScored := wantsAsset(ofKind, name)
			if !isWanted || !found.isInUse(on) {
				continue
			}
			files := []asset{found, assets.sidecars[name]}
			derive := func() ([]byte, error) { return kind.derive(assets, name) }
			a.put(kind.attachment, name, a.cached(kind.attachment, name, files, derive))
			if !isScored {
				a.leaveUnscored(kind.attachment.Path(name))
			}
		}
	}
}

// wantsAsset reports whether a script may ask for an asset, and whether the source points to that very one.
// A name of which nothing is known may be any asset's, but those that its file never spells must not part score tables.
func wantsAsset(requests []request, name string) (isWanted, isScored bool) {
	for _, r := range requests {
		if r.Name.Matches(name) {
			isWanted = true
			isScored = isScored || r.Name != script.NamePattern{} || r.words[name]
		}
	}
	return isWanted, isScored
}
