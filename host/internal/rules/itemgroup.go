package rules

import (
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
	"windfall/host/internal/vm/table"
)

var errSwarmOfGroups = errors.New("a swarm cannot be drawn as a group; put the swarm's item among the group's items")

// readGroup reads all of a group but its items.
func readGroup(f *itemFields, item *scene.Item) {
	opacity := f.optional("opacity", f.opacity, 1)
	grouping := scene.Grouping{Opacity: clampOpacity(opacity), PreviousOpacity: clampOpacity(f.numberOr("prev_opacity", opacity))}
	// Blend and clip may be false, so that `hurt and "add"` may stand for one.
	if blend := f.get("blend"); lua.LVAsBool(blend) {
		grouping.Blend = scene.NormalBlend + scene.Blend(f.choice("blend", blend, "normal", "add"))
	}
	if f.flag("clip") {
		grouping.HasClip = true
		grouping.Clip = f.rectangle("clip")
		grouping.PreviousClip = grouping.Clip
		if f.flag("prev_clip") {
			grouping.PreviousClip = f.rectangle("prev_clip")
		}
	}
	if f.flag("camera") {
		grouping.Role = scene.CameraRole
	} else if f.get("camera") == lua.LFalse {
		grouping.Role = scene.ThingRole
	}
	item.Kind = scene.Group
	item.Detail = &scene.Detail{Grouping: grouping}
}

func clampOpacity(n float64) float32 { return float32(min(max(n, 0), 1)) }

// rectangle reads { x =, y =, w =, h = } or a list of those four.
func (f *fieldReader) rectangle(name string) scene.Bounds {
	given := f.child(name)
	if given.table == nil {
		return scene.Bounds{}
	}
	var x, y, w, h float64
	if list := table.Of(given.table); list.Len() > 0 {
		given.prefix = name
		x, y = given.finite("[1]", list.At(1)), given.finite("[2]", list.At(2))
		w, h = given.finite("[3]", list.At(3)), given.finite("[4]", list.At(4))
		if list.Len() > 4 {
			given.fail("%s must be { x, y, w, h }, but it has %d entries", name, list.Len())
		}
	} else {
		x, y = given.numberOr("x", 0), given.numberOr("y", 0)
		w, h = given.number("w"), given.number("h")
	}
	if f.err == nil {
		f.err = given.err
	}
	left, top := float64(toFloat32(x)), float64(toFloat32(y))
	return scene.Bounds{Left: left, Top: top, Right: left + float64(length(w)), Bottom: top + float64(length(h))}
}

// group adds a group, and then its members.
func (r *snapshotReader) group(item scene.Item, given *itemFields) error {
	members := given.get("items")
	switch {
	case members.Type() != lua.LTTable && swarmOf(members) == nil:
		given.reject("items", members, "a list of items")
		return &badItem{given.err, "shape", given.get("shape")}
	case slices.Contains(r.openGroups, given.table):
		return errors.New("this group contains itself")
	case len(r.openGroups) == maxNesting:
		return fmt.Errorf("groups are nested more than %d deep", maxNesting)
	}
	start := len(r.items)
	r.add(&item, given.table)
	r.openGroups = append(r.openGroups, given.table)
	r.path = append(r.path, intoItems)
	if err := r.entry(members); err != nil {
		return err
	}
	r.path = r.path[:len(r.path)-1]
	r.openGroups = r.openGroups[:len(r.openGroups)-1]
	item.Detail.Grouping.Members = len(r.items) - start - 1
	return r.hide(table.Of(given.table), r.items[start:])
}

// listsAround counts the lists on the path. A group's own list of items is a part of the group, which has a limit of its own.
func (r *snapshotReader) listsAround() (lists int) {
	for i, index := range r.path {
		if index != intoItems && (i == 0 || r.path[i-1] != intoItems) {
			lists++
		}
	}
	return lists
}
