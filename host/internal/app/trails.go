package app

import (
	"math"

	"windfall/host/internal/scene"
	"windfall/host/internal/timeline"
	"windfall/host/internal/ui"
)

const (
	// Each point of a trail is a dot, and once in ticksPerCopy it is a faint copy of its item too.
	ticksPerCopy = 20
	// The copies fade over this many ticks to either side of the tick on show.
	fadeTicks               = 90
	nearOpacity, farOpacity = 0.4, 0.1
)

// drawTrails shows where things go under the latest rules as dots and faint
// copies, and where they went before the last save as rings.
func drawTrails(c *ui.Canvas, latest, old timeline.Trails, position float64) {
	for _, point := range old {
		c.Disc(point.Current.X, point.Current.Y, 4, 1.5, ui.Cream.WithAlpha(0xA0))
	}
	for _, point := range latest {
		if point.Tick%ticksPerCopy == 0 {
			nearness := max(1-math.Abs(float64(point.Tick)-position)/fadeTicks, 0)
			c.Items = append(c.Items, faded(point.Item, farOpacity+(nearOpacity-farOpacity)*nearness))
		}
	}
	for _, point := range latest {
		c.Disc(point.Current.X, point.Current.Y, 2.5, 0, ui.Gold.WithAlpha(0xD0))
	}
}

func faded(item scene.Item, opacity float64) scene.Item {
	item.Top.A = uint8(float64(item.Top.A) * opacity)
	item.Bottom.A = uint8(float64(item.Bottom.A) * opacity)
	return item
}

// trailsLegend says what a preview's trails mean. It is empty if there are none.
func trailsLegend(preview *timeline.Preview) string {
	if preview == nil {
		return ""
	}
	var parts []string
	latest, old := preview.Trails()
	if len(latest) > 0 {
		parts = append(parts, "● the next two seconds")
	}
	if len(old) > 0 {
		parts = append(parts, "○ before the save")
	}
	return joinHints(parts...)
}
