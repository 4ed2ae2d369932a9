package app

import (
	"math"

	"windfall/host/internal/camera"
	"windfall/host/internal/scene"
	"windfall/host/internal/timeline"
	"windfall/host/internal/ui"
)

const (
	// The copies fade over this many ticks to either side of the tick on show.
	fadeTicks               = 90
	nearOpacity, farOpacity = 0.4, 0.1
)

// drawTrails shows where things go under the latest rules as dots and faint copies, and where they went
// before the last save as rings. They lie in the level, as the camera of the picture on show sees it.
func drawTrails(c *ui.Canvas, latest, old timeline.Trails, picture scene.Scene, position float64) {
	if len(latest)+len(old) == 0 {
		return
	}
	view := camera.NewView(picture.Game, picture.Alpha)
	mark := func(trails timeline.Trails, radius, stroke float32, color ui.Color) {
		for i := range trails {
			point := &trails[i]
			if x, y, isShown := view.Present(point.Space).Show(point.X, point.Y); isShown {
				c.Disc(x, y, radius, stroke, color)
			}
		}
	}
	mark(old, 4, 1.5, ui.Cream.WithAlpha(0xA0))
	for i := range latest {
		if point := &latest[i]; point.Copy != nil {
			nearness := max(1-math.Abs(float64(point.Tick)-position)/fadeTicks, 0)
			c.Items = view.Present(point.Space).Append(c.Items, point.Copy...)
			fade(c.Items[len(c.Items)-len(point.Copy):], farOpacity+(nearOpacity-farOpacity)*nearness)
		}
	}
	mark(latest, 2.5, 0, ui.Gold.WithAlpha(0xD0))
}

func fade(items []scene.Item, opacity float64) {
	for i := range items {
		item := &items[i]
		item.Top.A = uint8(float64(item.Top.A) * opacity)
		item.Bottom.A = uint8(float64(item.Bottom.A) * opacity)
	}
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
