package ui

import "windfall/host/internal/scene"

// PaneButton is a button in a pane.
type PaneButton struct {
	// Key is what presses it from the keyboard, if anything does.
	Label, Key string
	// Press is nil while the button cannot be used.
	Press func()
}

// PaneButtonHeight is the room that a row of buttons takes.
const PaneButtonHeight = 30

// Buttons adds a row of buttons at the top of an area. They share its width.
func (c *Canvas) Buttons(area Rect, buttons ...PaneButton) {
	const gap, padding = 6, 9
	width := (area.Width+gap)/float32(len(buttons)) - gap
	for i, button := range buttons {
		box := Rect{area.Left + float32(i)*(width+gap), area.Top + 2, width, PaneButtonHeight - 4}
		label, key := Style{17, scene.Bold, scene.Left, Cream}, Style{15, scene.Regular, scene.Right, Muted}
		if button.Press == nil {
			label.Ink = label.Ink.WithAlpha(0x60)
			key.Ink = key.Ink.WithAlpha(0x60)
		} else {
			c.Clickable(box, button.Press)
		}
		c.Box(box.Left, box.Top, box.Width, box.Height, 7, Faint)
		middle := box.Top + box.Height/2
		room := box.Width - 2*padding
		room -= c.LabelWithin(room, button.Label, box.Left+padding, middle, label)
		if c.Width(button.Key, key) < room {
			c.Label(button.Key, box.Right()-padding, middle, key)
		}
	}
}

// Foot returns a row of buttons at the bottom of the pane, counted upwards from 0.
func (p Pane) Foot(row int) Rect {
	return Rect{p.Left + panePadding, p.Bottom() - paneFooter - float32(row+1)*PaneButtonHeight, p.Width - 2*panePadding, PaneButtonHeight}
}

// Above returns the pane without so many rows of buttons, for its lines to go in.
func (p Pane) Above(rows int) Pane {
	p.Height -= float32(rows) * PaneButtonHeight
	return p
}
