package camera

import (
	"math"

	"windfall/host/internal/scene"
)

const (
	// maxThingReach is how far on the field the parts of one thing may lie from their group's x and y.
	maxThingReach = 300
	// sampledBodies is how many bodies stand for a swarm.
	sampledBodies = 100
)

// isCamera takes the units of the field to one of those around the group.
func isCamera(group *scene.Item, members []scene.Item, outerScale float64) bool {
	return reachOfGroup(group, members, outerScale) > maxThingReach
}

// IsLevel reports whether an item is a tile map that is too large for one thing, such as a platform.
func IsLevel(item *scene.Item) bool {
	return item.Kind == scene.Tiles && reachOfSingle(item) > maxThingReach
}

// reachOfGroup returns how far a group's members lie from its x and y, in units of the field.
// It stops at the first one that makes the group a camera.
func reachOfGroup(group *scene.Item, members []scene.Item, outerScale float64) (reach float64) {
	switch group.Detail.Grouping.Role {
	case scene.CameraRole:
		return math.Inf(1)
	case scene.ThingRole:
		return 0
	}
	before, now := group.TransformAt(0), group.TransformAt(1)
	scale := outerScale * now.LargestScale()
	include := func(member *scene.Item, itsReach float64) (isEnough bool) {
		reach = max(reach, scale*math.Hypot(float64(member.Current.X), float64(member.Current.Y))+itsReach)
		if follows(before, now, member) {
			reach = math.Inf(1)
		}
		return reach > maxThingReach
	}
	for single := range Singles(members, sampledBodies) {
		if include(&single, scale*reachOfSingle(&single)) {
			return reach
		}
	}
	for i := range direct(members) {
		if members[i].Kind == scene.Group && include(&members[i], reachOfGroup(&members[i], scene.Members(members, i), scale)) {
			return reach
		}
	}
	return reach
}

// reachOfSingle is in the units around the item. It is 0 for a sprite, whose size only its file knows.
func reachOfSingle(item *scene.Item) (reach float64) {
	switch item.Kind {
	case scene.Rect, scene.Circle:
		reach = float64(max(item.W, item.H)) / 2
	case scene.Tiles:
		tiling := &item.Detail.Tiling
		reach = math.Hypot(float64(tiling.Map.Columns)*tiling.TileWidth, float64(tiling.Map.Rows)*tiling.TileHeight)
	case scene.Line, scene.Polygon:
		for _, point := range item.Detail.Path.Points {
			reach = max(reach, math.Hypot(float64(point.X), float64(point.Y)))
		}
	}
	return reach * item.TransformAt(1).LargestScale()
}

// follows reports whether a group's own move undoes that of a member, across or down, so that the member stays in view.
func follows(before, now scene.Transform, member *scene.Item) bool {
	fromX, fromY := before.Apply(float64(member.Previous.X), float64(member.Previous.Y))
	carriedX, carriedY := now.Apply(float64(member.Previous.X), float64(member.Previous.Y))
	toX, toY := now.Apply(float64(member.Current.X), float64(member.Current.Y))
	undoes := func(carried, moved float64) bool {
		return math.Abs(carried) > 0.01 && math.Abs(moved) < math.Abs(carried)/10
	}
	return undoes(carriedX-fromX, toX-fromX) || undoes(carriedY-fromY, toY-fromY)
}
