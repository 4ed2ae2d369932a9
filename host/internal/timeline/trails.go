package timeline

import (
	"cmp"
	"math"
	"slices"

	"windfall/host/internal/camera"
	"windfall/host/internal/scene"
)

const (
	// ticksPerPoint is the time from one point of a trail to its next.
	ticksPerPoint = 4
	// ticksPerCopy is the time from one point that has a copy of its thing to the next.
	ticksPerCopy = 20
	// maxCopiedMembers bounds the memory of those copies. A larger group leaves only points.
	maxCopiedMembers = 64
	// maxPointsPerTick keeps the trails of a crowded scene quick to draw.
	maxPointsPerTick = 100
	// Items that are this near on the field and move alike are taken for parts of one thing.
	sameThingDistance = 70
)

// TrailPoint is where a thing was at a tick.
type TrailPoint struct {
	// Item is a group if the thing is made of parts.
	scene.Item
	Tick int
	// X and Y are in Space, so under a camera they are a place in the level.
	X, Y  float64
	Space *camera.Space
	// Copy is a picture of the thing in Space. Most points have none.
	Copy []scene.Item
}

// Trails shows where everything goes, in order of time.
type Trails []TrailPoint

// mover is a thing that has moved in a step.
type mover struct {
	item scene.Item
	// members are a group's.
	members            []scene.Item
	space              *camera.Space
	fromX, fromY, x, y float64
}

func (t *Trails) add(tick int, items []scene.Item) {
	if tick%ticksPerPoint != 0 {
		return
	}
	movers := appendMovers(nil, nil, items)
	// A thing made of several items is best known by its front sprite, so those come first.
	slices.Reverse(movers)
	slices.SortStableFunc(movers, func(a, b mover) int { return cmp.Compare(a.item.Kind, b.item.Kind) })

	var seen []*mover
	for i := 0; i < len(movers); i += camera.SampleGap(len(movers), maxPointsPerTick) {
		m := &movers[i]
		if !slices.ContainsFunc(seen, m.isOneThingWith) {
			point := TrailPoint{Item: m.item, Tick: tick, X: m.x, Y: m.y, Space: m.space}
			if tick%ticksPerCopy == 0 {
				point.Copy = m.picture()
			}
			*t = append(*t, point)
		}
		seen = append(seen, m)
	}
}

// appendMovers adds what moves within a space. A group that moves is one thing, unless it is a camera.
func appendMovers(movers []mover, space *camera.Space, items []scene.Item) []mover {
	addIfMoved := func(item *scene.Item, members []scene.Item) (hasMoved bool) {
		fromX, fromY := item.MiddleAt(0)
		x, y := item.MiddleAt(1)
		hasMoved = fromX != x || fromY != y
		if hasMoved {
			movers = append(movers, mover{*item, members, space, fromX, fromY, x, y})
		}
		return hasMoved
	}
	for single := range camera.Singles(items, maxPointsPerTick) {
		if mayLeaveTrail(single) {
			addIfMoved(&single, nil)
		}
	}
	for inner, members := range space.Groups(items) {
		if slices.ContainsFunc(members, mayLeaveTrail) && (inner.IsCamera || !addIfMoved(&inner.Group, members)) {
			movers = appendMovers(movers, inner, members)
		}
	}
	return movers
}

// picture returns a copy that shares nothing with the game's buffers.
func (m *mover) picture() []scene.Item {
	if len(m.members) > maxCopiedMembers {
		return nil
	}
	items := append([]scene.Item{m.item}, m.members...)
	for i, item := range items {
		if item.Bodies != nil || item.Kind != scene.Group && !mayLeaveTrail(item) {
			items[i] = scene.Item{} // This draws nothing, and keeps the groups' counts right.
		}
	}
	return items
}

// without returns the points that are not at the same place and time in other. The result is never nil.
func (t Trails) without(other Trails) Trails {
	type spot struct {
		tick int
		x, y float64
	}
	taken := make(map[spot]bool, len(other))
	for _, point := range other {
		taken[spot{point.Tick, point.X, point.Y}] = true
	}
	rest := Trails{}
	for _, point := range t {
		if !taken[spot{point.Tick, point.X, point.Y}] {
			rest = append(rest, point)
		}
	}
	return rest
}

// isOneThingWith reports whether two movers lie together and move together.
func (m *mover) isOneThingWith(other *mover) bool {
	const roundingError = 0.01
	gapX := m.x - other.x
	gapY := m.y - other.y
	a, b := &m.item, &other.item

	keepTheirGap := math.Abs(m.fromX-other.fromX-gapX) < roundingError && math.Abs(m.fromY-other.fromY-gapY) < roundingError
	turnAlike := a.Current.Angle-a.Previous.Angle == b.Current.Angle-b.Previous.Angle
	if !keepTheirGap || !turnAlike || m.space.ToField() != other.space.ToField() {
		return false
	}
	return max(math.Abs(gapX), math.Abs(gapY))*m.space.Scale() < sameThingDistance
}

// mayLeaveTrail is false for text, for a level's tiles, and for the ornaments that reduced motion would hide.
// A group goes by its members.
func mayLeaveTrail(item scene.Item) bool {
	return item.Kind != scene.Text && item.Kind != scene.Group && !camera.IsLevel(&item) && item.HiddenIn&scene.ReducedMotion == 0
}
