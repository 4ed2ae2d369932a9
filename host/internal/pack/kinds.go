package pack

import (
	"path"
	"slices"
	"strings"
)

// AssetKind is the usual extension of a kind's files.
type AssetKind string

const (
	Sprites AssetKind = ".png"
	Sounds  AssetKind = ".wav"
)

// assetExtensions lists the extensions of each kind. Of two files with one name in one folder, the one listed first is used.
func assetExtensions() [][]string {
	return [][]string{
		{string(Sprites), ".jpg", ".jpeg"},
		{string(Sounds), ".ogg", ".mp3"},
		{string(Fonts), ".otf", ".ttc", ".otc"},
	}
}

// kindOf returns a file's kind and the place of its extension among that kind's, or "" if it is no asset.
func kindOf(file string) (kind AssetKind, rank int) {
	for _, extensions := range assetExtensions() {
		if rank := slices.Index(extensions, strings.ToLower(path.Ext(file))); rank >= 0 {
			return AssetKind(extensions[0]), rank
		}
	}
	return "", 0
}

func isAssetFile(name string) bool {
	kind, _ := kindOf(name)
	return kind != ""
}

// outranks reports whether an asset is used in place of another file of its name.
func (a asset) outranks(other asset) bool {
	_, rank := kindOf(a.file)
	_, otherRank := kindOf(other.file)
	return rank < otherRank
}

func (k AssetKind) extensions() []string {
	all := assetExtensions()
	return all[slices.IndexFunc(all, func(extensions []string) bool { return extensions[0] == string(k) })]
}

// listed names a kind's extensions, as in ".wav, .ogg or .mp3".
func (k AssetKind) listed(conjunction string) string {
	extensions := k.extensions()
	last := len(extensions) - 1
	if last == 0 {
		return extensions[0]
	}
	return strings.Join(extensions[:last], ", ") + " " + conjunction + " " + extensions[last]
}
