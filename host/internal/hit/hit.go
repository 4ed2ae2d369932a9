// Package hit tells which things of a picture lie at a point.
package hit

import (
	"cmp"
	"image"
	"math"
	"slices"

	"windfall/host/internal/scene"
)

const (
	// A click within reach of a thing counts, if it is on no other.
	reach = 8
	// leastCover is the opacity from which a thing counts as being there.
	leastCover = 0.15
	// A thing that has more of the field than this is scenery, and comes after all else.
	sceneryShare = 0.25
)

// Spot names one thing of a picture.
type Spot struct {
	// Item is an index of the picture's list.
	Item int
	// Body counts the bodies of a swarm from 1, and Cell those of a tile map. They are 0 for any other item.
	Body int
	Cell image.Point
}

// Thing is an item, a body or a tile, as it lies on the field.
type Thing struct {
	Spot
	// Bounds are the part of it that can be seen.
	Bounds scene.Bounds

	item    *scene.Item
	toField scene.Transform
	opacity float64
}

// Middle returns the middle of its bounds.
func (t Thing) Middle() (x, y float64) {
	return (t.Bounds.Left + t.Bounds.Right) / 2, (t.Bounds.Top + t.Bounds.Bottom) / 2
}

func (t Thing) isScenery() bool {
	return (t.Bounds.Right-t.Bounds.Left)*(t.Bounds.Bottom-t.Bounds.Top) > sceneryShare*scene.Width*scene.Height
}

// Picture is the things that a scene shows.
type Picture struct {
	shapes shapes
	// things are from front to back.
	things []Thing
}

// NewPicture takes the game of a scene, whose items must not change while the picture is in use.
func NewPicture(view scene.Scene, sprites Sprites) *Picture {
	p := &Picture{shapes: newShapes(sprites, view.Alpha)}
	p.addAll(&view, 0, len(view.Game), Thing{Bounds: scene.Bounds{Right: scene.Width, Bottom: scene.Height}, toField: scene.Identity(), opacity: 1})
	slices.Reverse(p.things)
	return p
}

// addAll adds the items from one index to another, which are in a group that lies as around does.
func (p *Picture) addAll(view *scene.Scene, from, to int, around Thing) {
	for i := from; i < to; i += 1 + len(scene.Members(view.Game, i)) {
		item := &view.Game[i]
		switch {
		case item.HiddenIn&view.HideFlags != 0:
		case item.Kind == scene.Group:
			grouping := &item.Detail.Grouping
			inner := around
			inner.toField = item.TransformAt(view.Alpha).Then(around.toField)
			inner.opacity *= float64(grouping.Opacity)
			if grouping.HasClip {
				inner.Bounds = inner.Bounds.Intersect(grouping.ClipAt(view.Alpha).Transformed(inner.toField))
			}
			p.addAll(view, i+1, i+1+grouping.Members, inner)
		case item.Bodies != nil:
			for body := range item.Bodies.Len() {
				p.add(Spot{Item: i, Body: body + 1}, new(item.Member(body)), around)
			}
		default:
			p.add(Spot{Item: i}, item, around)
		}
	}
}

func (p *Picture) add(spot Spot, item *scene.Item, around Thing) {
	thing := Thing{Spot: spot, item: item, toField: item.TransformAt(p.shapes.alpha).Then(around.toField)}
	thing.opacity = around.opacity * float64(max(item.Top.A, item.Bottom.A)) / 0xFF
	thing.Bounds = p.shapes.boundsOf(item).Transformed(thing.toField).Intersect(around.Bounds)
	if thing.opacity > 0 && !thing.Bounds.IsEmpty() {
		p.things = append(p.things, thing)
	}
}

// At returns the things at a point of the field, from the likeliest to be meant: those
// that are drawn there, from the front; then those that are near it; then the scenery.
func (p *Picture) At(x, y float64) []Thing {
	var drawn, near, scenery []Thing
	for _, thing := range p.things {
		if !contains(thing.Bounds.Grown(reach), x, y) {
			continue
		}
		toItem, hasArea := thing.toField.Inverse()
		if !hasArea {
			continue
		}
		itemX, itemY := toItem.Apply(x, y)
		if thing.item.Kind == scene.Tiles {
			var hasTile bool
			thing, hasTile = thing.tileAt(itemX, itemY)
			if !hasTile {
				continue
			}
		}
		switch {
		case thing.isScenery():
			scenery = append(scenery, thing)
		case contains(thing.Bounds, x, y) && thing.opacity*p.shapes.coverOf(thing.item, itemX, itemY) >= leastCover:
			drawn = append(drawn, thing)
		default:
			near = append(near, thing)
		}
	}
	distance := func(t Thing) float64 {
		middleX, middleY := t.Middle()
		return math.Hypot(middleX-x, middleY-y)
	}
	slices.SortStableFunc(near, func(a, b Thing) int { return cmp.Compare(distance(a), distance(b)) })
	return slices.Concat(drawn, near, scenery)
}

// tileAt narrows a tile map down to the tile at a point of its own coordinates, if one is drawn there.
func (t Thing) tileAt(x, y float64) (Thing, bool) {
	tiling := &t.item.Detail.Tiling
	cell := image.Pt(int(math.Floor(x/tiling.TileWidth)), int(math.Floor(y/tiling.TileHeight)))
	if !cell.In(tiling.Map.Bounds()) || !tiling.Draws(tiling.Map.At(cell.X, cell.Y)) {
		return t, false
	}
	left, top := float64(cell.X)*tiling.TileWidth, float64(cell.Y)*tiling.TileHeight
	inMap := scene.Bounds{Left: left, Top: top, Right: left + tiling.TileWidth, Bottom: top + tiling.TileHeight}
	t.Cell = cell.Add(image.Pt(1, 1))
	t.Bounds = inMap.Transformed(t.toField).Intersect(t.Bounds)
	return t, true
}

// Beside returns the nearest thing that lies in a direction from a point, such as 1, 0 for the right. It passes over scenery.
func (p *Picture) Beside(x, y, towardsX, towardsY float64) (nearest Thing, found bool) {
	// Being off to the side counts for more, so that a row of things is gone through in order.
	const sideways = 3
	least := math.Inf(1)
	for _, thing := range p.things {
		middleX, middleY := thing.Middle()
		ahead := (middleX-x)*towardsX + (middleY-y)*towardsY
		aside := math.Abs((middleX-x)*towardsY - (middleY-y)*towardsX)
		if distance := ahead + sideways*aside; ahead >= 1 && distance < least && !thing.isScenery() {
			least = distance
			nearest = thing
			found = true
		}
	}
	return nearest, found
}

func contains(b scene.Bounds, x, y float64) bool {
	return x >= b.Left && x <= b.Right && y >= b.Top && y <= b.Bottom
}
