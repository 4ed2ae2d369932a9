package paint

import (
	"cmp"
	"maps"
	"slices"

	"windfall/host/internal/loading"
	"windfall/host/internal/pack"
	"windfall/host/internal/text"
	"windfall/host/internal/typeface"
)

// maxFontBytes bounds the fonts that stay in memory, because the scripts' limit on memory counts them.
const maxFontBytes = 64 << 20

// FontAssets is the part of pack.Assets that text needs. Several goroutines use it at once.
type FontAssets interface {
	DecodedSize(kind pack.AssetKind, name string) int64
	Font(name string) (*typeface.File, error)
}

// fontFile is a font among the assets. It is needed only to rasterise glyphs, so it may be read more than once.
type fontFile struct {
	name string
	// file is nil until it is read, and if it was put aside to save memory.
	file *typeface.File
	// version changes when another version of the file has been read. It is 0 before the first, and no two fonts share one.
	version  uint32
	lastUsed int

	// isStale is set until the present version of the file has been asked for.
	isStale, isLoading bool
	// isUnreadable has a bundled font stand in, until it is stale.
	isUnreadable bool
}

// fontFiles reads each font in the background when it is first needed.
type fontFiles struct {
	assets   FontAssets
	queue    *loading.Queue
	warnings loading.Warnings
	// byName has the fonts by their folded names, and bySpelling as scripts write them.
	byName, bySpelling map[string]*fontFile
	lastVersion        uint32
	// awaited are the jobs that the frame waits for.
	awaited []*loading.Job
}

func newFontFiles(warn func(error)) *fontFiles {
	return &fontFiles{
		queue: loading.NewQueue(), warnings: loading.Warnings{Kind: "font", Warn: warn},
		byName: map[string]*fontFile{}, bySpelling: map[string]*fontFile{},
	}
}

// UseFonts switches to new assets. A stale font is drawn as it was until it has been read again.
func (p *Painter) UseFonts(assets FontAssets, isStale func(name string) bool) {
	c := p.glyphs.files
	c.assets = assets
	c.warnings.Forget(isStale)
	for name, f := range c.byName {
		f.isStale = f.isStale || isStale(name)
	}
}

// find starts to read a font that is new or has changed.
func (c *fontFiles) find(name string) *fontFile {
	f := c.bySpelling[name]
	if f == nil {
		folded := text.Fold(name)
		f = cmp.Or(c.byName[folded], &fontFile{name: name, isStale: true})
		c.byName[folded], c.bySpelling[name] = f, f
	}
	if f.isStale {
		c.read(f)
	}
	return f
}

// isReady reports whether glyphs can be rasterised for a font. If not, they can be in a later frame.
func (c *fontFiles) isReady(f *fontFile, frame int) bool {
	f.lastUsed = frame
	if f.file == nil && !f.isUnreadable {
		c.read(f)
		return false
	}
	return true
}

func (c *fontFiles) read(f *fontFile) {
	if f.isLoading {
		return
	}
	assets, name, isNewVersion := c.assets, f.name, f.isStale
	f.isStale, f.isLoading = false, true
	size := func() int64 { return assets.DecodedSize(pack.Fonts, name) }
	job := c.queue.Start(size, func() func() {
		file, err := assets.Font(name)
		return func() { c.store(f, file, err, isNewVersion) }
	})
	// A frame that has something to show for the font does not wait.
	if f.version == 0 {
		c.awaited = append(c.awaited, job)
	}
}

func (c *fontFiles) store(f *fontFile, file *typeface.File, err error, isNewVersion bool) {
	f.file = file
	f.isLoading = false
	f.isUnreadable = err != nil
	// A file that goes bad later reloads the scripts, and they warn of it.
	if err != nil && f.version == 0 && !f.isStale {
		c.warnings.Add(f.name, err)
	}
	if isNewVersion {
		c.lastVersion++
		f.version = c.lastVersion
	}
	c.saveMemory(f)
}

// saveMemory puts aside the fonts that have been unused for longest. It keeps the newest, so that each gets its turn.
func (c *fontFiles) saveMemory(newest *fontFile) {
	var bytes int64
	if newest.file != nil {
		bytes = newest.file.Bytes()
	}
	latestFirst := slices.SortedFunc(maps.Values(c.byName), func(a, b *fontFile) int { return cmp.Compare(b.lastUsed, a.lastUsed) })
	for _, f := range latestFirst {
		if f.file == nil || f == newest {
			continue
		}
		bytes += f.file.Bytes()
		if bytes > maxFontBytes {
			f.file = nil
		}
	}
}

// collect takes in the fonts that have been read, and reports whether there were any.
func (c *fontFiles) collect() bool {
	if len(c.awaited) > 0 {
		loading.Wait(c.awaited, usualWait)
		c.awaited = nil
	}
	return c.queue.Collect()
}
