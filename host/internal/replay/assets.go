package replay

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"slices"

	"windfall/host/internal/pack"
)

// maxAssetPath is in bytes. It is as long as most systems allow a whole path to be.
const maxAssetPath = 4096

// Sum is the SHA-256 of an asset's file. It is zero for a file that could not be read.
type Sum [sha256.Size]byte

// SumOf returns the sum of a file's bytes.
func SumOf(content []byte) Sum { return sha256.Sum256(content) }

// Asset is a sprite, a sound or a font that a run has used, and that is not built in.
// It has no moment, so a rewind leaves it.
type Asset struct {
	// Path is within an assets folder.
	Path string
	Sum  Sum
	// Content is nil if the replay only names the file.
	Content []byte
}

// NameAsset notes that the run has used a file. A Sharer puts the file's bytes in place of the name.
func (h *History) NameAsset(path string, sum Sum) {
	if isAssetPath(path) {
		h.add(assetRecord{Path: path, Sum: sum})
	}
}

// Assets returns the newest file of each name, in the order in which those came.
func (h *History) Assets() (newest []Asset) {
	seen := map[string]bool{}
	for _, asset := range slices.Backward(h.assets) {
		if key := pack.AssetKeyOf(asset.Path); !seen[key] {
			seen[key] = true
			newest = append(newest, asset)
		}
	}
	slices.Reverse(newest)
	return newest
}

func isAssetPath(path string) bool { return len(path) <= maxAssetPath && fs.ValidPath(path) }

type assetRecord Asset

func (r assetRecord) applyTo(h *History) { h.assets = append(h.assets, Asset(r)) }

// encode does not pack the bytes, since the formats of most assets are packed already.
func (r assetRecord) encode(e *encoder) kind {
	e.text(r.Path)
	if r.Content == nil {
		e.out = append(e.out, r.Sum[:]...)
		return kindAssetSum
	}
	e.out = append(e.out, r.Content...)
	return kindAsset
}

func (d *decoder) asset(k kind) assetRecord {
	r := assetRecord{Path: d.text()}
	d.require(isAssetPath(r.Path), "an asset has a bad name")
	if k == kindAssetSum {
		copy(r.Sum[:], d.bytes(len(r.Sum)))
		return r
	}
	// The buffer that was read into may be twice as large.
	r.Content = bytes.Clone(d.bytes(len(d.rest)))
	r.Sum = SumOf(r.Content)
	return r
}

// checkAssets applies a mod's limit on the number of files.
func (h *History) checkAssets() error {
	if len(h.assets) > pack.MaxFiles && len(h.Assets()) > pack.MaxFiles {
		return fmt.Errorf("cannot be played: it has more than %d sprites, sounds and fonts", pack.MaxFiles)
	}
	return nil
}
