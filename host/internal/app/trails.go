package app

import (
	"image/color"
	"math"

	"windfall/host/internal/scene"
	"windfall/host/internal/timeline"
	"windfall/host/internal/ui"
)

const (
	// Each ghost is a dot, and one in every skinEvery ticks is a faint copy of its item too.
	skinEvery = 20
	// The copies fade over this many ticks to either side of the playhead.
	skinReach                 = 90
	nearSkin, farSkin float64 = 0.4, 0.1
)

// drawTrails shows where things go under the loop's rules as dots and faint
// copies, and where they went before the last save as rings.
func drawTrails(c *ui.Canvas, latest, earlier timeline.Trails, position float64) {
	for i := range earlier {
		c.Disc(earlier[i].Current.X, earlier[i].Current.Y, 3.5, 1.5, ui.Cream&^0xFF|0x70)
	}
	for _, ghost := range latest {
		if ghost.Tick%skinEvery == 0 {
			nearness := max(1-math.Abs(float64(ghost.Tick)-position)/skinReach, 0)
			c.Items = append(c.Items, faded(ghost.Item, farSkin+(nearSkin-farSkin)*nearness))
		}
	}
	for i := range latest {
		c.Disc(latest[i].Current.X, latest[i].Current.Y, 2.5, 0, ui.Gold&^0xFF|0xD0)
	}
}

func faded(item scene.Item, opacity float64) scene.Item {
	for _, c := range []*color.NRGBA{&item.Top, &item.Bottom} {
		c.A = uint8(float64(c.A) * opacity)
	}
	return item
}
