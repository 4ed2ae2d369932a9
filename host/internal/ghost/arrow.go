package ghost

import (
	"math"
	"slices"

	"windfall/host/internal/scene"
)

// arrowMargin is how far inside the field's edge an arrow stands.
const arrowMargin = 26

// arrowsTo returns what points at a part of the ghost that a camera has left out of sight. The part lies beside the picture's item at an index.
func arrowsTo(part, picture []scene.Item, index int, alpha float32) []scene.Item {
	first := slices.IndexFunc(part, func(item scene.Item) bool { return item.Kind != scene.Group })
	if first < 0 {
		return nil
	}
	x, y := part[first].MiddleAt(alpha)
	x, y = leaveGroups(part, first, x, y, alpha)
	x, y = leaveGroups(picture, index, x, y, alpha)
	if x >= 0 && x <= scene.Width && y >= 0 && y <= scene.Height {
		return nil
	}
	edgeX := min(max(x, arrowMargin), scene.Width-arrowMargin)
	edgeY := min(max(y, arrowMargin), scene.Height-arrowMargin)
	pose := scene.Pose{X: float32(edgeX), Y: float32(edgeY), Angle: float32(math.Atan2(y-edgeY, x-edgeX)), Scale: 1}

	points := []scene.Point{{X: 16}, {X: -12, Y: 15}, {X: -5}, {X: -12, Y: -15}}
	fill := scene.Item{
		Kind: scene.Polygon, Previous: pose, Current: pose, StretchX: 1, StretchY: 1,
		Top: scene.Color(0xDCF0FFD0), Bottom: scene.Color(0xDCF0FFD0),
		Detail: &scene.Detail{Path: scene.Path{Points: points, IsClosed: true}},
	}
	outline := fill
	outline.Stroke = 3
	outline.Top, outline.Bottom = scene.Color(0x24112BD0), scene.Color(0x24112BD0)
	return []scene.Item{fill, outline}
}

// leaveGroups takes a point from the coordinates of the item at an index to those of its list.
func leaveGroups(items []scene.Item, index int, x, y float64, alpha float32) (float64, float64) {
	for _, group := range slices.Backward(groupsAround(items, index)) {
		x, y = items[group].TransformAt(alpha).Apply(x, y)
	}
	return x, y
}

// groupsAround returns the indices of the groups that the item at an index is in, from the outermost.
func groupsAround(items []scene.Item, index int) (groups []int) {
	for i := range index {
		if i+len(scene.Members(items, i)) >= index {
			groups = append(groups, i)
		}
	}
	return groups
}
