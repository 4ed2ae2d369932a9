package camera

import (
	"math"
	"slices"

	"windfall/host/internal/scene"
)

const (
	// sampledHitboxes is how many hitboxes are looked for in the picture.
	sampledHitboxes = 32
	// A hitbox is near a thing within nearDistance, and right on it within sameDistance.
	nearDistance, sameDistance = 40, 0.5
)

// AppendHitboxes adds hitboxes to a list that is drawn over a picture. If they have a group, the script has placed
// them itself. Otherwise they are in the coordinates of their things, so they go through the camera that holds those.
func AppendHitboxes(list, picture, hitboxes []scene.Item) []scene.Item {
	if len(hitboxes) == 0 || hasGroup(hitboxes) || !hasGroup(picture) {
		return append(list, hitboxes...)
	}
	search := hitboxSearch{places: samplePlaces(hitboxes)}
	search.consider(nil, picture)
	for _, space := range search.best {
		list = space.Append(list, hitboxes...)
	}
	return list
}

func hasGroup(items []scene.Item) bool {
	return slices.ContainsFunc(items, func(item scene.Item) bool { return item.Kind == scene.Group })
}

type place struct{ x, y float64 }

func samplePlaces(hitboxes []scene.Item) (places []place) {
	all := slices.Collect(Singles(hitboxes, sampledBodies))
	for i := 0; i < len(all); i += SampleGap(len(all), sampledHitboxes) {
		x, y := all[i].MiddleAt(1)
		places = append(places, place{x, y})
	}
	return places
}

// hitboxSearch looks for the space whose things lie where the hitboxes do.
type hitboxSearch struct {
	places []place
	// best has several spaces if the field is split between views of one level.
	best     []*Space
	bestRank rank
}

// rank is the reasons to choose a space, the strongest first.
type rank [5]int

// consider ranks a space, and all those inside it.
func (h *hitboxSearch) consider(space *Space, items []scene.Item) {
	near, same := h.countFound(items)
	isCamera := space != nil && space.IsCamera
	isDeclared := space != nil && space.Group.Detail.Grouping.Role == scene.CameraRole
	// The parts of any thing lie around 0, 0, so being near them tells nothing.
	if space != nil && !isCamera {
		near = same
	}
	things := 0
	for range direct(items) {
		things++
	}
	if space == nil || isCamera || same > 0 {
		h.offer(space, rank{oneIf(isDeclared), near, same, oneIf(isCamera), things})
	}
	for inner, members := range space.Groups(items) {
		h.consider(inner, members)
	}
}

func (h *hitboxSearch) offer(space *Space, r rank) {
	// Views of one level may each list only what is in their sight, so they need not rank the same.
	isAnotherView := len(h.best) > 0 && r[0] == h.bestRank[0] && r[1] > 0 && h.bestRank[1] > 0 &&
		!slices.ContainsFunc(h.best, func(other *Space) bool { return !areApart(space, other) })
	isBetter := h.best == nil || slices.Compare(r[:], h.bestRank[:]) > 0
	switch {
	case isAnotherView:
		h.best = append(h.best, space)
	case isBetter:
		h.best = append(h.best[:0], space)
	}
	if isBetter {
		h.bestRank = r
	}
}

// areApart reports whether two cameras are clipped to different parts of the field.
func areApart(a, b *Space) bool {
	if a == nil || b == nil || !a.IsCamera || !b.IsCamera {
		return false
	}
	return a.window().Grown(-1).Intersect(b.window()).IsEmpty()
}

// window returns the part of the field that a space's clips leave.
func (s *Space) window() scene.Bounds {
	window := scene.Bounds{Right: scene.Width, Bottom: scene.Height}
	for ; s != nil; s = s.Outer {
		if grouping := &s.Group.Detail.Grouping; grouping.HasClip {
			window = window.Intersect(grouping.Clip.Transformed(s.toField))
		}
	}
	return window
}

// countFound returns how many of the hitboxes are near a thing of a list, and how many are right on one.
func (h *hitboxSearch) countFound(items []scene.Item) (near, same int) {
	var isNear, isSame [sampledHitboxes]bool
	look := func(thing *scene.Item) {
		x, y := thing.MiddleAt(1)
		for i, place := range h.places {
			if distance := math.Abs(x-place.x) + math.Abs(y-place.y); distance <= nearDistance {
				isNear[i] = true
				isSame[i] = isSame[i] || distance <= sameDistance
			}
		}
	}
	for single := range Singles(items, sampledBodies) {
		if single.Kind != scene.Text {
			look(&single)
		}
	}
	for i := range direct(items) {
		if items[i].Kind == scene.Group {
			look(&items[i])
		}
	}
	for i := range h.places {
		near += oneIf(isNear[i])
		same += oneIf(isSame[i])
	}
	return near, same
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
