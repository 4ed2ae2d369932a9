// Package share makes a replay whole, so that it looks and sounds the same on another machine.
//
// A run's history only names the assets that it used, and a Store keeps one copy of each for all
// the player's runs. A replay for other people carries them. docs/reference/sharing.md has the rules.
package share

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"windfall/host/internal/loading"
	"windfall/host/internal/pack"
	"windfall/host/internal/replay"
	"windfall/host/internal/timeline"
)

// Sources are where a run's rules and assets come from.
type Sources struct {
	Game   pack.Game
	Mods   []pack.Mod
	Assets pack.Assets
}

// SourcesOf returns those of a reading.
func SourcesOf(reading pack.Reading) Sources {
	return Sources{reading.Game, reading.Mods, reading.Assets}
}

// Collector names a run's game, mods and assets in its history. It reads the files on other goroutines.
type Collector struct {
	run    *timeline.Run
	assets pack.Assets
	// store is nil if no copies are kept.
	store *Store
	queue *loading.Queue
	jobs  []*loading.Job
	// used has the run's assets by their keys, and named has those that are in the history.
	used  map[string]pack.AssetName
	named map[string]replay.Asset
	files *fileFinder
}

// NewCollector follows a run from where it stands. Call Use once the run's recorders have begun.
func NewCollector(run *timeline.Run, store *Store) *Collector {
	c := &Collector{
		run: run, store: store, queue: loading.NewQueue(), files: &fileFinder{store: store},
		used: map[string]pack.AssetName{}, named: map[string]replay.Asset{},
	}
	for _, asset := range run.History().Assets() {
		c.named[pack.AssetKeyOf(asset.Path)] = asset
	}
	run.WatchUses()
	return c
}

// Sharer returns one for a recorder of the run.
func (c *Collector) Sharer() *replay.Sharer {
	return &replay.Sharer{Fetch: c.files.fetch, Compiled: c.run.Program()}
}

// Use must come first, and whenever the sources change. It reads again the used assets that have changed.
func (c *Collector) Use(sources Sources) {
	var mods []replay.Mod
	for _, mod := range sources.Mods {
		if mod.On && mod.Err == nil {
			mods = append(mods, replay.Mod{Name: mod.Name, Version: mod.Version})
		}
	}
	c.run.History().Credit(sources.Game, mods)
	before := c.assets
	c.assets = sources.Assets
	for _, key := range slices.Sorted(maps.Keys(c.used)) {
		if name := c.used[key]; c.assets.Differs(before, name.Kind, name.Name) {
			c.read(name)
		}
	}
}

// Update begins to read the assets that are new to the run, and names those that have been read. It never waits.
func (c *Collector) Update() {
	for _, name := range c.run.TakeUses() {
		if _, isKnown := c.used[name.Key()]; !isKnown {
			c.used[name.Key()] = name
			c.read(name)
		}
	}
	c.queue.Collect()
	if c.queue.IsEmpty() {
		c.jobs = nil
	}
}

// CatchUp returns once the history names all that the run has used.
func (c *Collector) CatchUp() {
	// A job may have to wait until those before it are collected.
	for c.Update(); !c.IsUpToDate(); c.Update() {
		loading.Wait(c.jobs, 5*time.Millisecond)
	}
}

// IsUpToDate reports whether the last Update left nothing to be read.
func (c *Collector) IsUpToDate() bool { return c.queue.IsEmpty() }

func (c *Collector) read(name pack.AssetName) {
	assets := c.assets
	if builtIn, _ := assets.Origin(name.Kind, name.Name); builtIn || !assets.Has(name.Kind, name.Name) {
		return
	}
	size := func() int64 { return assets.DecodedSize(name.Kind, name.Name) }
	c.jobs = append(c.jobs, c.queue.Start(size, func() func() {
		file, err := assets.OwnFile(name)
		asset := replay.Asset{Path: file.Path}
		if file.Path != "" && err == nil {
			asset.Sum = replay.SumOf(file.Content)
			c.store.put(asset.Sum, file.Content)
		}
		return func() {
			// If the file has changed meanwhile, a later job has its newer version.
			if file.Path != "" && !c.assets.Differs(assets, name.Kind, name.Name) {
				c.files.add(asset, source{assets, name})
				c.name(name.Key(), asset)
			}
		}
	}))
}

func (c *Collector) name(key string, asset replay.Asset) {
	old, isNamed := c.named[key]
	if isNamed && old.Path == asset.Path && old.Sum == asset.Sum || !isNamed && len(c.named) == pack.MaxFiles {
		return
	}
	c.named[key] = asset
	c.run.History().NameAsset(asset.Path, asset.Sum)
}

// source is where the collector found a file.
type source struct {
	assets pack.Assets
	name   pack.AssetName
}

// fileFinder finds the bytes of an asset again, for a recorder's goroutine.
type fileFinder struct {
	store *Store
	// sources maps a path to the source of its newest version.
	sources sync.Map
}

func (f *fileFinder) add(asset replay.Asset, from source) { f.sources.Store(asset.Path, from) }

func (f *fileFinder) fetch(asset replay.Asset) ([]byte, error) {
	var failure error
	if found, isKnown := f.sources.Load(asset.Path); isKnown {
		from := found.(source)
		file, err := from.assets.OwnFile(from.name)
		if err == nil && replay.SumOf(file.Content) == asset.Sum {
			return file.Content, nil
		}
		failure = err
	}
	content, err := f.store.get(asset.Sum)
	if err != nil {
		return nil, cmp.Or(failure, err)
	}
	return content, nil
}
