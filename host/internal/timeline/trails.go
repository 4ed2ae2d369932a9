package timeline

import (
	"cmp"
	"slices"

	"windfall/host/internal/scene"
)

const (
	// ticksPerPoint is the time from one point of a trail to its next.
	ticksPerPoint = 4
	// maxPointsPerTick keeps the trails of a crowded scene quick to draw.
	maxPointsPerTick = 100
	// Items that are this near and move alike are taken for parts of one thing.
	sameThingDistance = 70
)

// TrailPoint is an item as it was at a tick.
type TrailPoint struct {
	scene.Item
	Tick int
}

// Trails shows where everything goes, in order of time.
type Trails []TrailPoint

func (t *Trails) add(tick int, items []scene.Item) {
	if tick%ticksPerPoint != 0 {
		return
	}
	movers := slices.DeleteFunc(expandSwarms(items), func(item scene.Item) bool { return !leavesTrail(&item) })
	// A thing made of several items is best known by its front sprite, so those come first.
	slices.Reverse(movers)
	slices.SortStableFunc(movers, func(a, b scene.Item) int { return cmp.Compare(a.Kind, b.Kind) })

	var seen []scene.Item
	for i := 0; i < len(movers); i += sampleGap(len(movers)) {
		mover := &movers[i]
		if !slices.ContainsFunc(seen, func(other scene.Item) bool { return areOneThing(mover, &other) }) {
			*t = append(*t, TrailPoint{*mover, tick})
		}
		seen = append(seen, *mover)
	}
}

// sampleGap returns the step through a list that takes at most maxPointsPerTick of it.
func sampleGap(length int) int { return (length-1)/maxPointsPerTick + 1 }

// expandSwarms returns a new list, in which each swarm is replaced by a sample of its bodies.
func expandSwarms(items []scene.Item) (singles []scene.Item) {
	for _, item := range items {
		if item.Bodies == nil {
			singles = append(singles, item)
		}
		for i := 0; i < len(item.Bodies); i += sampleGap(len(item.Bodies)) {
			singles = append(singles, item.Member(i))
		}
	}
	return singles
}

// without returns the points that are not at the same place and time in other. The result is never nil.
func (t Trails) without(other Trails) Trails {
	type spot struct {
		tick int
		x, y float32
	}
	taken := make(map[spot]bool, len(other))
	for _, point := range other {
		taken[spot{point.Tick, point.Current.X, point.Current.Y}] = true
	}
	rest := Trails{}
	for _, point := range t {
		if !taken[spot{point.Tick, point.Current.X, point.Current.Y}] {
			rest = append(rest, point)
		}
	}
	return rest
}

// areOneThing reports whether two items lie together and move together.
func areOneThing(a, b *scene.Item) bool {
	const roundingError = 0.01
	within := func(limit, gap float32) bool { return -limit < gap && gap < limit }
	gapX := a.Current.X - b.Current.X
	gapY := a.Current.Y - b.Current.Y

	lieTogether := within(sameThingDistance, gapX) && within(sameThingDistance, gapY)
	keepTheirGap := within(roundingError, a.Previous.X-b.Previous.X-gapX) && within(roundingError, a.Previous.Y-b.Previous.Y-gapY)
	turnAlike := a.Current.Angle-a.Previous.Angle == b.Current.Angle-b.Previous.Angle
	return lieTogether && keepTheirGap && turnAlike
}

// leavesTrail is false for text, and for the ornaments that reduced motion would hide.
func leavesTrail(item *scene.Item) bool {
	moved := item.Previous.X != item.Current.X || item.Previous.Y != item.Current.Y
	return moved && item.Kind != scene.Text && item.HiddenIn&scene.ReducedMotion == 0
}
