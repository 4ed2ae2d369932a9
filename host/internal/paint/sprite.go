package paint

import (
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"windfall/host/internal/loading"
	"windfall/host/internal/pack"
	"windfall/host/internal/sheet"
	"windfall/host/internal/text"
)

// Assets is the part of pack.Assets that a painter needs. Several goroutines use it at once.
type Assets interface {
	Has(kind pack.AssetKind, name string) bool
	DecodedSize(kind pack.AssetKind, name string) int64
	Sprite(name string) (pixels *image.RGBA, density float32, err error)
}

// A frame waits a while for the sprites that are new in it, so that all but the slowest are there at once.
const (
	usualWait = 80 * time.Millisecond
	// firstWait is longer, since nothing moves yet and the background is loading.
	firstWait = 200 * time.Millisecond
	// busyWait keeps the game moving while more is asked for than can be loaded.
	busyWait = 8 * time.Millisecond
)

const (
	// maxSpellings bounds the memory of a script that makes up a new name in every step.
	maxSpellings = 2 * pack.MaxFiles
	// retryFrames is how often the sprites that found no room look for it again.
	retryFrames = 30
)

// sprite is what the textures hold of one file.
type sprite struct {
	name string
	// sheet is nil unless the levels hold the frames of a declared sprite.
	sheet                 *sheet.Sheet
	halfW, halfH, density float32
	levels                [maxLevel + 1]*picture
	// sharpest is the finest level that is worth asking for.
	sharpest  int
	lastDrawn int
	// pixelsPerUnit is the largest scale that it has been drawn at since it was last requested.
	pixelsPerUnit float32

	// isStale is set until the present version of the file has been asked for.
	isStale, isLoading bool
	// isDamaged shows the placeholder, and isUnreadable keeps the levels that there are. Both last until it is stale.
	isDamaged, isUnreadable bool
	// mustMove is set if any level is on a retired page.
	mustMove bool
	// neededBytes is the room that it lacked, or 0.
	neededBytes int
}

// sprites loads each sprite in the background, and again whenever the textures lack a level that is needed.
type sprites struct {
	textures *textures
	assets   Assets
	queue    *loading.Queue
	warnings loading.Warnings

	// byName has the sprites that exist, by their folded names.
	byName map[string]*sprite
	// bySpelling has names as scripts write them. A missing one stands for the placeholder.
	bySpelling  map[string]*sprite
	bySheet     map[sheetKey]*sprite
	placeholder *sprite

	// requested are to be loaded once the frame is laid out, and awaited are the jobs that the frame waits for.
	requested []*sprite
	awaited   []*loading.Job
	// isBehind is set from a wait that ran out until the queue is empty.
	isBehind bool
	// crowdedOut are those that lacked room.
	crowdedOut map[*sprite]bool
	// unfinished is set if the frame has a sprite that is still loading.
	unfinished bool
}

func newSprites(textures *textures, warn func(error)) *sprites {
	return &sprites{
		textures: textures, queue: loading.NewQueue(), warnings: loading.Warnings{Kind: "sprite", Warn: warn},
		byName: map[string]*sprite{}, bySpelling: map[string]*sprite{}, crowdedOut: map[*sprite]bool{},
		bySheet: map[sheetKey]*sprite{}, placeholder: &sprite{isStale: true},
	}
}

func (c *sprites) use(assets Assets, isStale func(name string) bool) {
	c.assets = assets
	c.warnings.Forget(isStale)
	clear(c.bySpelling)
	for name, s := range c.byName {
		if isStale(name) {
			s.isStale = true
		}
	}
	for _, s := range c.bySheet {
		s.isStale = s.isStale || isStale(s.name)
	}
}

// find never reads a file, so a name that is missing costs no more than one that is there.
func (c *sprites) find(name string) *sprite {
	s := c.bySpelling[name]
	if s == nil {
		if len(c.bySpelling) == maxSpellings {
			clear(c.bySpelling)
		}
		s = c.findUncached(name)
		c.bySpelling[name] = s
	}
	return s
}

func (c *sprites) findUncached(name string) *sprite {
	assets := c.assets
	if !assets.Has(pack.Sprites, name) {
		job := c.warnings.AddMissing(c.queue, name, func() error {
			_, _, err := assets.Sprite(name)
			return err
		})
		if job != nil {
			c.awaited = append(c.awaited, job)
		}
		return c.placeholder
	}
	folded := text.Fold(name)
	if c.byName[folded] == nil {
		c.byName[folded] = &sprite{name: name, isStale: true}
	}
	return c.byName[folded]
}

// pictureOf returns the sprite to show, which may be the placeholder, and its best level
// for a scale, or nil if it has none yet. It requests the sprite if it could be better.
func (c *sprites) pictureOf(s *sprite, pixelsPerUnit float32) (*sprite, *picture) {
	if s.lastDrawn != c.textures.frame {
		s.lastDrawn = c.textures.frame
		s.mustMove = slices.ContainsFunc(s.levels[:], (*picture).mustMove)
	}
	s.pixelsPerUnit = max(s.pixelsPerUnit, pixelsPerUnit)
	wanted := max(levelFor(s.density, pixelsPerUnit), s.sharpest)
	best := s.levels[min(wanted, maxLevel)]
	if best.isPresent() && !s.mustMove && !s.isStale && !s.isLoading {
		return s, best
	}

	couldImprove := !s.isDamaged && !s.isUnreadable && s.neededBytes == 0
	if !s.isLoading && (s.isStale || couldImprove) {
		s.isLoading = true
		c.requested = append(c.requested, s)
	}
	c.unfinished = c.unfinished || s.isLoading
	if s.isDamaged {
		return c.pictureOf(c.placeholder, pixelsPerUnit)
	}
	return s, s.nearestLevel(wanted)
}

func (s *sprite) nearestLevel(wanted int) *picture {
	for distance := range len(s.levels) + 1 {
		for _, level := range [...]int{wanted - distance, wanted + distance} {
			if level >= 0 && level <= maxLevel && s.levels[level].isPresent() {
				return s.levels[level]
			}
		}
	}
	return nil
}

// collect starts loading what the frame has requested, and takes in what is ready. It reports whether anything was.
func (c *sprites) collect() bool {
	if c.textures.frame%retryFrames == 0 {
		c.retryCrowdedOut()
	}
	madePlaceholder := false
	for _, s := range c.requested {
		if s == c.placeholder {
			s.isStale, s.isLoading = false, false
			c.store(s, newMipmap(checkerboard(), 1, math.MaxFloat32, c.textures.sizeLimits), 0)
			madePlaceholder = true
		} else {
			c.start(s)
		}
	}
	c.requested = nil
	if len(c.awaited) > 0 && !loading.Wait(c.awaited, c.longestWait()) {
		c.isBehind = true
	}
	c.awaited = nil
	collected := c.queue.Collect()
	c.isBehind = c.isBehind && !c.queue.IsEmpty()
	return collected || madePlaceholder
}

func (c *sprites) longestWait() time.Duration {
	switch {
	case c.textures.frame == 1:
		return firstWait
	case c.isBehind:
		return busyWait
	}
	return usualWait
}

func (c *sprites) start(s *sprite) {
	assets, limits, name, declared := c.assets, c.textures.sizeLimits, s.name, s.sheet
	isNewVersion := s.isStale
	canBeDrawn := s.nearestLevel(0) != nil
	needed, hopedFor := s.pixelsPerUnit, s.pixelsPerUnit
	if canBeDrawn && !isNewVersion && !s.levels[levelFor(s.density, needed)].isPresent() {
		hopedFor *= 2 // It has grown, so it may well grow on.
	}
	s.isStale = false
	s.pixelsPerUnit = 0

	size := func() int64 { return assets.DecodedSize(pack.Sprites, name) }
	job := c.queue.Start(size, func() func() {
		loaded, err := loadMipmap(assets, name, declared, hopedFor, limits)
		if err != nil {
			return func() { c.fail(s, isNewVersion, err) }
		}
		return func() { c.store(s, loaded, levelFor(loaded.density, needed)) }
	})
	if isNewVersion || !canBeDrawn {
		c.awaited = append(c.awaited, job)
	}
}

func (c *sprites) fail(s *sprite, isNewVersion bool, err error) {
	s.isLoading = false
	switch {
	case s.isStale:
		// The file has changed again, and that version may be sound.
	case !isNewVersion && s.nearestLevel(0) != nil:
		s.isUnreadable = true
	default:
		c.releaseLevels(s)
		s.isDamaged = true
		c.warnings.Add(s.name, err)
	}
}

func (c *sprites) releaseLevels(s *sprite) {
	for level := range s.levels {
		c.textures.release(s.levels[level])
		s.levels[level] = nil
	}
}

// store puts the smallest levels in first, so that a sprite that lacks room is at least drawn blurred.
func (c *sprites) store(s *sprite, loaded *mipmap, neededLevel int) {
	c.releaseLevels(s)
	*s = sprite{
		name: s.name, sheet: s.sheet, halfW: loaded.halfW, halfH: loaded.halfH, density: loaded.density, sharpest: loaded.sharpest,
		lastDrawn: c.textures.frame, isStale: s.isStale,
	}
	for level := maxLevel; level >= 0 && loaded.levels[level] != nil && s.neededBytes == 0; level-- {
		s.levels[level] = c.textures.place(loaded.levels[level], &s.lastDrawn, func(bytes int) bool {
			hasRoom := c.textures.makeRoom(bytes)
			if !hasRoom && level >= neededLevel {
				s.neededBytes = bytes
			}
			return hasRoom
		})
		if s.levels[level] != nil {
			s.levels[level].frames = loaded.frames[level]
		}
	}
	if s.neededBytes > 0 {
		c.crowdedOut[s] = true
		c.warnings.Add(s.name, fmt.Errorf("it is blurred or not drawn, because the sprites on screen take more than %d MiB together; "+
			"use fewer or smaller ones", c.textures.maxBytes>>20))
	}
}

// retryCrowdedOut lets those sprites be requested again for which there is now room.
func (c *sprites) retryCrowdedOut() {
	if len(c.crowdedOut) == 0 {
		return
	}
	spare := c.textures.spareBytes()
	for s := range c.crowdedOut {
		if s.neededBytes <= spare {
			s.neededBytes = 0
			delete(c.crowdedOut, s)
		}
	}
}
