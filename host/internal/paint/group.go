package paint

import (
	"math"

	"windfall/host/internal/scene"
)

// A group beyond these is not drawn, so that no number in a quad overflows.
const (
	maxPixelsPerUnit = 1e12
	maxGroupDistance = 1e24
)

// addGroup lays out a group's members in a layer of their own.
func (p *Painter) addGroup(group *scene.Item, members []scene.Item, alpha float32, bindings *scene.BindingNames) {
	outer := p.layer
	if p.enter(group, alpha) {
		p.useClip(p.layer.clip)
		p.addItems(members, alpha, bindings)
		p.useClip(outer.clip)
	}
	p.layer = outer
}

// enter makes the present layer that of a group's members, and reports whether any of them could be seen.
func (p *Painter) enter(group *scene.Item, alpha float32) bool {
	l, grouping := &p.layer, &group.Detail.Grouping
	l.setTransform(l.itemToScreen(group, alpha))
	l.isInGroup = true
	l.isStill = l.isStill && group.Previous == group.Current
	l.opacity *= float32(scene.Between(grouping.PreviousOpacity, grouping.Opacity, alpha))
	switch grouping.Blend {
	case scene.AddBlend:
		l.style |= Additive
	case scene.NormalBlend:
		l.style &^= Additive
	}
	isInRange := l.pixelsPerUnit <= maxPixelsPerUnit && math.Abs(l.toScreen.X)+math.Abs(l.toScreen.Y) <= maxGroupDistance
	if l.opacity == 0 || l.toScreen.Determinant() == 0 || !isInRange {
		return false
	}
	return !grouping.HasClip || p.clipTo(grouping.ClipAt(alpha))
}
