package camera

import (
	"testing"

	"windfall/host/internal/scene"
	"windfall/host/internal/testkit/manual"
)

func TestAGroupIsACameraFromTheStatedReachOnTheField(t *testing.T) {
	manual.WantLimit(t, "drawing-camera-reach", maxThingReach)
	for _, c := range []struct {
		x, scale float32
		role     scene.Role
		want     bool
	}{
		{maxThingReach, 1, scene.UnknownRole, false},
		{maxThingReach + 1, 1, scene.UnknownRole, true},
		{maxThingReach / 2, 3, scene.UnknownRole, true},
		{maxThingReach * 2, 0.25, scene.UnknownRole, false},
		{0, 1, scene.CameraRole, true},
		{maxThingReach * 2, 1, scene.ThingRole, false},
	} {
		group := scene.Picture("", 900, 900, c.scale)
		group.Kind = scene.Group
		group.Detail = &scene.Detail{Grouping: scene.Grouping{Members: 1, Role: c.role}}
		if got := isCamera(&group, []scene.Item{scene.Picture("a", c.x, 0, 1)}, 1); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
