package camera

import (
	"math"

	"windfall/host/internal/scene"
)

// View is the picture on show. It finds in it the cameras of other ticks' pictures.
type View struct {
	items []scene.Item
	alpha float32
	// inside has the groups that lie directly in each of the picture's spaces that has been searched.
	inside map[*Space][]shownGroup
	found  map[*Space]shownGroup
}

type shownGroup struct {
	space   *Space
	members []scene.Item
	// still is the same space, held where it is at the view's alpha.
	still *Space
}

// NewView takes a picture that is drawn at alpha of the way through its step.
func NewView(items []scene.Item, alpha float32) *View {
	return &View{items: items, alpha: alpha, inside: map[*Space][]shownGroup{}, found: map[*Space]shownGroup{}}
}

// Present returns a space of another tick, with each of its cameras where that is now. Any other group stays where it was.
func (v *View) Present(then *Space) *Space { return v.find(then).still }

// find gives no members for a group that the picture lacks.
func (v *View) find(then *Space) shownGroup {
	if then == nil {
		return shownGroup{members: v.items}
	}
	found, isKnown := v.found[then]
	if isKnown {
		return found
	}
	outer := v.find(then.Outer)
	if then.IsCamera && outer.members != nil {
		found = likest(then, v.groupsIn(outer))
	}
	if found.still == nil {
		found.still = outer.still.enter(then.Group)
	}
	v.found[then] = found
	return found
}

func (v *View) groupsIn(outer shownGroup) []shownGroup {
	groups, isKnown := v.inside[outer.space]
	if isKnown {
		return groups
	}
	for space, members := range outer.space.Groups(outer.members) {
		still := space.Group.Regrouped(func(g *scene.Grouping) { g.Clip = g.ClipAt(v.alpha) })
		still.Current = still.PoseAt(v.alpha)
		groups = append(groups, shownGroup{space, members, outer.still.enter(still)})
	}
	v.inside[outer.space] = groups
	return groups
}

// likest returns the group that is in a camera's place in the list. If groups have come or gone, it goes by their numbers of members.
func likest(camera *Space, groups []shownGroup) (best shownGroup) {
	members := camera.Group.Detail.Grouping.Members
	leastUnlikeness := math.Inf(1)
	for _, group := range groups {
		// A camera with next to nothing in it may pass for a thing while it rests.
		if !group.space.IsCamera && len(group.members) != members {
			continue
		}
		if group.space.siblings == camera.siblings && group.space.order == camera.order {
			return group
		}
		unlikeness := math.Abs(math.Log(float64(len(group.members)+1)/float64(members+1))) + math.Abs(float64(group.space.order-camera.order))/1000
		if !group.space.IsCamera {
			unlikeness += 100
		}
		if unlikeness < leastUnlikeness {
			best = group
			leastUnlikeness = unlikeness
		}
	}
	return best
}
