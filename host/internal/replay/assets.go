package replay

import "io/fs"

// AddAsset puts a sprite, a sound or a font in the history, for a replay that is to be shown elsewhere.
// It replaces one of the same path. The bytes must not be changed afterwards.
func (h *History) AddAsset(path string, content []byte) { h.add(assetRecord{path, content}) }

// assetRecord has no moment, so a rewind leaves it. The formats of assets are packed already.
type assetRecord struct {
	path    string
	content []byte
}

func (r assetRecord) applyTo(h *History) {
	if h.Assets == nil {
		h.Assets = map[string][]byte{}
	}
	h.Assets[r.path] = r.content
}

func (r assetRecord) encode(e *encoder) kind {
	e.text(r.path)
	e.out = append(e.out, r.content...)
	return kindAsset
}

func (d *decoder) asset() assetRecord {
	path := d.text()
	d.require(fs.ValidPath(path), "an asset has a bad name")
	return assetRecord{path, d.bytes(len(d.rest))}
}
