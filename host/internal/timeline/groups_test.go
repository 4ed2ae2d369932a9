package timeline

import (
	"testing"

	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
)

func TestEarlierPicturesKeepTheirGroupsAndPoints(t *testing.T) {
	r := record(t, vm.Compile(testkit.Main(`
		function init() state.points = {} end
		function update()
			local x, y = game.to_group({ x = -game.tick, scale = 0.5 }, 10, 20)
			table.insert(state.points, x)
			table.insert(state.points, y)
		end
		function snapshot()
			return { shape = "group", opacity = game.tick / 128, items = { shape = "line", points = state.points } }
		end`)))
	r.playTo(100)
	for _, tick := range []int{90, 89, 40, 41} {
		items, err := r.CachedFrame(tick)
		for items == nil && err == nil {
			items, err = r.CachedFrame(tick)
		}
		testkit.Must(t, err)
		points := items[1].Detail.Path.Points
		if items[0].Detail.Grouping.Opacity != float32(tick)/128 || len(points) != tick || points[tick-1] != (scene.Point{X: float32(20 + 2*tick), Y: 40}) {
			t.Errorf("at tick %d, the group is %+v, and the points are %v", tick, items[0].Detail.Grouping, points)
		}
	}
	if size := sizeOf(r.Items()); size <= len(r.Items())+2*itemsPerDetail {
		t.Errorf("the points take no room in a picture of %d", size)
	}
}
