package ghost

import (
	"image/color"
	"slices"

	"windfall/host/internal/camera"
	"windfall/host/internal/scene"
)

const bodyOpacity, glowOpacity = 0.3, 0.5

// Into returns the player's picture with the ghost's player in it. Alpha is how far through its step the picture is shown.
//
// Each marked part of the ghost goes just behind the same part of the player, and so is seen through the player's camera.
func (r *Race) Into(picture []scene.Item, alpha float32) []scene.Item {
	ghosts, players := r.marker.find(r.picture), r.marker.find(picture)
	if len(ghosts) == 0 {
		return picture
	}
	picture = slices.Clone(picture)
	if len(players) == 0 {
		return r.appendOnTop(picture, camera.NewView(picture, alpha), nil, r.picture)
	}
	// Going backwards keeps the earlier indices true.
	for part, index := range slices.Backward(ghosts) {
		items, beside := faint(r.picture, index), players[min(part, len(players)-1)]
		picture = append(picture, arrowsTo(items, picture, beside, alpha)...)
		picture = insert(picture, beside, items)
	}
	return picture
}

// find returns the indices of the player's items, but not of those inside another.
func (m marker) find(items []scene.Item) (indices []int) {
	for i := 0; i < len(items); i++ {
		if m.isPlayer(&items[i]) {
			indices = append(indices, i)
			i += len(scene.Members(items, i))
		}
	}
	return indices
}

// faint returns a ghostly copy of the item at an index, with its members. It is drawn twice: once
// faded, so that it shows on a light ground, and once as a cold light, so that it shows on a dark one.
func faint(items []scene.Item, index int) []scene.Item {
	thing := items[index:][:1+len(scene.Members(items, index))]
	glow := slices.Clone(thing)
	for i := range glow {
		glow[i].Top, glow[i].Bottom = cool(glow[i].Top), cool(glow[i].Bottom)
	}
	return slices.Concat(inGroup(thing, bodyOpacity, scene.InheritedBlend), inGroup(glow, glowOpacity, scene.AddBlend))
}

// cool takes most of the red out of a colour, and some of the green.
func cool(c color.NRGBA) color.NRGBA {
	c.R /= 3
	c.G -= c.G / 3
	return c
}

func inGroup(members []scene.Item, opacity float32, blend scene.Blend) []scene.Item {
	still := scene.Pose{Scale: 1}
	grouping := scene.Grouping{Members: len(members), PreviousOpacity: opacity, Opacity: opacity, Blend: blend}
	group := scene.Item{Kind: scene.Group, Previous: still, Current: still, StretchX: 1, StretchY: 1, Detail: &scene.Detail{Grouping: grouping}}
	return append([]scene.Item{group}, members...)
}

// insert puts items before the one at an index, and into the groups that this is in.
func insert(picture []scene.Item, index int, items []scene.Item) []scene.Item {
	for _, group := range groupsAround(picture, index) {
		picture[group] = picture[group].Regrouped(func(g *scene.Grouping) { g.Members += len(items) })
	}
	return slices.Insert(picture, index, items...)
}

// appendOnTop is for a picture that has no player just now. It adds the ghost's from among the members of a space.
func (r *Race) appendOnTop(picture []scene.Item, view *camera.View, space *camera.Space, members []scene.Item) []scene.Item {
	for i := 0; i < len(members); i += 1 + len(scene.Members(members, i)) {
		if r.marker.isPlayer(&members[i]) {
			picture = view.Present(space).Append(picture, faint(members, i)...)
		}
	}
	for inner, innerMembers := range space.Groups(members) {
		if !isMarked(inner.Group) {
			picture = r.appendOnTop(picture, view, inner, innerMembers)
		}
	}
	return picture
}
