package timeline

import (
	"cmp"
	"slices"

	"windfall/host/internal/scene"
)

const (
	// ghostEvery is the ticks from one ghost of an item to its next.
	ghostEvery = 4
	// maxGhostsPerTick keeps the trails of a crowded scene quick to draw.
	maxGhostsPerTick = 100
	bodySize         = 70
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
	movers := slices.DeleteFunc(withMembers(items), func(item scene.Item) bool { return !leavesTrail(&item) })
	// Of a body made of several items, the front sprite says most.
	slices.Reverse(movers)
	slices.SortStableFunc(movers, func(a, b scene.Item) int { return cmp.Compare(a.Kind, b.Kind) })
	var seen []scene.Item
	for i := 0; i < len(movers); i += (len(movers)-1)/maxGhostsPerTick + 1 {
		if !slices.ContainsFunc(seen, func(other scene.Item) bool { return areOneBody(&movers[i], &other) }) {
			*t = append(*t, Ghost{movers[i], tick})
		}
		seen = append(seen, movers[i])
	}
}

// withMembers returns a list in which each swarm is a sample of its bodies.
func withMembers(items []scene.Item) (singles []scene.Item) {
	for _, item := range items {
		if item.Bodies == nil {
			singles = append(singles, item)
		}
		for i := 0; i < len(item.Bodies); i += (len(item.Bodies)-1)/maxGhostsPerTick + 1 {
			singles = append(singles, item.Member(i))
		}
	}
	return singles
}

// without returns the ghosts that are not at the same place and time in other.
func (t Trails) without(other Trails) Trails {
	type spot struct {
		tick int
		x, y float32
	}
	taken := make(map[spot]bool, len(other))
	for _, g := range other {
		taken[spot{g.Tick, g.Current.X, g.Current.Y}] = true
	}
	return slices.DeleteFunc(slices.Clone(t), func(g Ghost) bool { return taken[spot{g.Tick, g.Current.X, g.Current.Y}] })
}

// areOneBody reports whether two items lie together and move together.
func areOneBody(a, b *scene.Item) bool {
	near := func(gap, within float32) bool { return -within < gap && gap < within }
	dx, dy := a.Current.X-b.Current.X, a.Current.Y-b.Current.Y
	return near(dx, bodySize) && near(dy, bodySize) &&
		near(a.Previous.X-b.Previous.X-dx, 0.01) && near(a.Previous.Y-b.Previous.Y-dy, 0.01) &&
		a.Current.Angle-a.Previous.Angle == b.Current.Angle-b.Previous.Angle
}

// leavesTrail passes over words, and over the ornaments that reduced motion would hide.
func leavesTrail(item *scene.Item) bool {
	moved := item.Previous.X != item.Current.X || item.Previous.Y != item.Current.Y
	return moved && item.Kind != scene.Text && item.HiddenIn&scene.ReducedMotion == 0
}
