package app

import (
	"strings"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
)

// keyGroup is a heading, and pairs of keys and what they do.
type keyGroup struct {
	title string
	keys  [][2]string
}

// keyList returns two columns of groups.
func (a *App) keyList() [2][]keyGroup {
	play := keyGroup{title: "Play"}
	for control, label := range a.controlLabels() {
		var names []string
		for _, key := range a.profile.Settings().Bindings.On(input.Control(control), a.deviceInUse()) {
			names = append(names, a.keyName(key))
		}
		if len(names) == 0 && input.Control(control) <= input.Down && a.deviceInUse() == input.Mouse {
			names = []string{"Point"}
		}
		play.keys = append(play.keys, [2]string{strings.Join(names, ",  "), label})
	}
	return [2][]keyGroup{{play, {"Game", [][2]string{
		{"Esc", "Pause, or go back"},
		{"Enter", "Choose"},
		{"F1", "This list"},
		{"F5", "Restart"},
		{"F10", "Stall a frame on purpose"},
		{"F11", "Fullscreen"},
		{"F12", "Save a screenshot"},
	}}}, {{"Time", [][2]string{
		{"Backspace", "Hold to rewind"},
		{"F2", "Loop the last five seconds"},
		{"F6,  F7", "Slower, faster"},
		{"← →", "Seek, while paused"},
		{"[" + a.keyName(',') + "]  [" + a.keyName('.') + "]", "Step one tick, while paused"},
		{"Page Up, Down", "To a reload or a fault"},
		{"Home,  End", "To the start or the end"},
	}}, {"Modding", [][2]string{
		{"F3", "Stats"},
		{"F4", "Console"},
		{"F8", "State tree"},
		{"F9", "Hitboxes"},
		{"Ctrl, arrows", "Work the tree"},
		{"Ctrl, Page Up", "Scroll the console"},
	}}}}
}

func (a *App) drawKeyList(c *ui.Canvas) {
	const left, top, width, height, lineHeight, keyWidth = 110, 34, scene.Width - 220, scene.Height - 68, 31, 210
	c.Box(0, 0, scene.Width, scene.Height, 0, ui.Veil)
	c.Card(left, top, width, height, 26)
	c.Label("Keys", ui.MiddleX, top+50, 48, scene.Bold, scene.Center, ui.Cream)
	for column, groups := range a.keyList() {
		x, y := float32(left+20+keyWidth+column*(width/2-30)), float32(top+110)
		for _, group := range groups {
			c.Label(group.title, x+22, y, 25, scene.Bold, scene.Left, ui.Mint)
			for _, key := range group.keys {
				y += lineHeight
				c.Label(ui.Fit(key[0], keyWidth+10, 21), x, y, 21, scene.Bold, scene.Right, ui.Gold)
				c.Label(ui.Fit(key[1], 300, 20), x+22, y, 21, scene.Regular, scene.Left, ui.Cream)
			}
			y += 1.6 * lineHeight
		}
	}
	c.Label("Drop a mod or a replay on the window to play it. Any key closes this list", ui.MiddleX, top+height-32, 21, scene.Regular, scene.Center, ui.Muted)
}
