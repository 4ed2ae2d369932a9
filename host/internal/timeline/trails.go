package timeline

import (
	"windfall/host/internal/scene"
)

const (
	// ghostEvery is the ticks from one ghost of an item to its next.
	ghostEvery = 4
	// maxGhostsPerTick keeps the trails of a crowded scene quick to draw.
	maxGhostsPerTick = 100
)

// Ghost is an item as it was at a tick.
type Ghost struct {
	scene.Item
	Tick int
}

// Trails shows where everything goes, in order of time.
type Trails []Ghost

func (t *Trails) add(tick int, items []scene.Item) {
	if tick%ghostEvery != 0 {
		return
	}
	var movers []int
	for i := range items {
		if leavesTrail(&items[i]) {
			movers = append(movers, i)
		}
	}
	for i := 0; i < len(movers); i += (len(movers)-1)/maxGhostsPerTick + 1 {
		*t = append(*t, Ghost{items[movers[i]], tick})
	}
}

// leavesTrail passes over words, and over the ornaments that reduced motion would hide.
func leavesTrail(item *scene.Item) bool {
	moved := item.Previous.X != item.Current.X || item.Previous.Y != item.Current.Y
	return moved && item.Kind != scene.Text && item.HiddenIn&scene.ReducedMotion == 0
}
