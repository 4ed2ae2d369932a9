// Package camera tells which groups of a picture are cameras, and draws the host's own marks through them.
// Items have no identity and a camera is only a group, so all of this goes by looks. None of it reaches a run.
package camera

import (
	"iter"
	"slices"

	"windfall/host/internal/scene"
)

// Space is the coordinates inside one group of a picture. Nil stands for those of the field.
// It keeps none of the picture's lists, so it may outlive them.
type Space struct {
	Outer *Space
	Group scene.Item
	// IsCamera is set if the group holds a level or its scenery, rather than the parts of one thing.
	IsCamera bool

	toField scene.Transform
	// order counts the groups before it in Outer, and siblings all that are there.
	order, siblings int
}

// Groups yields the space and the members of each group that lies directly in a space. Items are that space's members.
func (s *Space) Groups(items []scene.Item) iter.Seq2[*Space, []scene.Item] {
	return func(yield func(*Space, []scene.Item) bool) {
		var indices []int
		for i := range direct(items) {
			if items[i].Kind == scene.Group {
				indices = append(indices, i)
			}
		}
		for order, i := range indices {
			members := scene.Members(items, i)
			inner := s.enter(items[i])
			inner.order, inner.siblings = order, len(indices)
			inner.IsCamera = isCamera(&items[i], members, s.Scale())
			if !yield(inner, members) {
				return
			}
		}
	}
}

func (s *Space) enter(group scene.Item) *Space {
	return &Space{Outer: s, Group: group, toField: group.TransformAt(1).Then(s.ToField())}
}

// direct yields the indices of the items that are in none of the list's groups.
func direct(items []scene.Item) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < len(items) && yield(i); {
			i += 1 + len(scene.Members(items, i))
		}
	}
}

// Singles yields the items that are neither a group nor in one. In place of a swarm it yields at most so many of its bodies.
func Singles(items []scene.Item, maxBodies int) iter.Seq[scene.Item] {
	return func(yield func(scene.Item) bool) {
		for i := range direct(items) {
			item := &items[i]
			if item.Kind != scene.Group && item.Bodies == nil && !yield(*item) {
				return
			}
			for body := 0; body < item.Bodies.Len(); body += SampleGap(item.Bodies.Len(), maxBodies) {
				if !yield(item.Member(body)) {
					return
				}
			}
		}
	}
}

// SampleGap returns the step through a list that takes at most so many of it.
func SampleGap(length, most int) int { return (length-1)/most + 1 }

// ToField returns the way from the space to the field, at the end of the step.
func (s *Space) ToField() scene.Transform {
	if s == nil {
		return scene.Identity()
	}
	return s.toField
}

// Scale returns how many units of the field one of the space's takes.
func (s *Space) Scale() float64 { return s.ToField().LargestScale() }

// Show returns where a point of the space is on the field, and whether it is inside all the clips on the way.
func (s *Space) Show(x, y float64) (fieldX, fieldY float32, isShown bool) {
	for ; s != nil; s = s.Outer {
		grouping := &s.Group.Detail.Grouping
		if clip := grouping.Clip; grouping.HasClip && (x < clip.Left || x > clip.Right || y < clip.Top || y > clip.Bottom) {
			return 0, 0, false
		}
		x, y = s.Group.TransformAt(1).Apply(x, y)
	}
	return float32(x), float32(y), true
}

// Append adds items of the space to a list for the field. They move and are clipped with its groups, but do not fade or glow.
func (s *Space) Append(list []scene.Item, items ...scene.Item) []scene.Item {
	start := len(list)
	list = append(list, items...)
	for ; s != nil; s = s.Outer {
		group := s.Group.Regrouped(func(g *scene.Grouping) {
			g.Members = len(list) - start
			g.PreviousOpacity, g.Opacity = 1, 1
			g.Blend = scene.InheritedBlend
		})
		list = slices.Insert(list, start, group)
	}
	return list
}
