package timeline

import (
	"slices"

	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
)

const (
	// maxCachedItems keeps the cache to about 11 MiB.
	maxCachedItems = 100_000
	// bodiesPerItem is how many bodies of a swarm take the room of one item.
	bodiesPerItem = 4
	// pointsPerItem is the same for the points of lines and polygons, and itemsPerDetail the room of a scene.Detail.
	pointsPerItem  = 16
	itemsPerDetail = 2
)

// frameCache holds the pictures of ticks that follow one another.
type frameCache struct {
	firstTick int
	pictures  [][]scene.Item
	// cues has an entry for each picture.
	cues  []rules.Cues
	items int
}

// picture returns nil for a tick that is not in the cache.
func (c *frameCache) picture(tick int) []scene.Item {
	if i := tick - c.firstTick; i >= 0 && i < len(c.pictures) {
		return c.pictures[i]
	}
	return nil
}

func (c *frameCache) add(tick int, items []scene.Item, cues rules.Cues) {
	last := len(c.pictures) - 1
	if last >= 0 && tick == c.firstTick+last {
		// A reload gives a tick a second picture, which is the one to show.
		c.items -= sizeOf(c.pictures[last]) + len(c.cues[last].Loops)
		c.pictures = c.pictures[:last]
		c.cues = c.cues[:last]
	} else if tick != c.firstTick+len(c.pictures) {
		*c = frameCache{firstTick: tick}
	}
	c.pictures = append(c.pictures, scene.CloneItems(items))
	c.cues = append(c.cues, cues)
	c.items += sizeOf(items) + len(cues.Loops)
	for c.items > maxCachedItems && len(c.pictures) > 1 {
		c.dropFirst()
	}
}

func (c *frameCache) dropFirst() {
	c.items -= sizeOf(c.pictures[0]) + len(c.cues[0].Loops)
	c.cues = slices.Delete(c.cues, 0, 1)
	c.pictures = slices.Delete(c.pictures, 0, 1)
	c.firstTick++
}

// sizeOf returns the room that a picture takes, in items.
func sizeOf(items []scene.Item) int {
	bodies, details, points := 0, 0, 0
	for i := range items {
		bodies += items[i].Bodies.Len()
		if detail := items[i].Detail; detail != nil {
			details++
			points += len(detail.Path.Points) + len(detail.Path.Previous)
		}
	}
	return len(items) + details*itemsPerDetail + points/pointsPerItem + bodies/bodiesPerItem
}
