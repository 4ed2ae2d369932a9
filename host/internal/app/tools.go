package app

import (
	"slices"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
)

// tools is what the console, the state tree and the hitboxes share. None of them stops the game.
type tools struct {
	// haveKeys is set while Ctrl is down beside a pane.
	haveKeys bool

	showHitboxes bool
	withHitboxes []scene.Item
}

// wheelLines is how far a notch of the wheel scrolls a pane.
const wheelLines = 3

// switchTool reports whether a key is a tool's.
func (a *App) switchTool(key input.Key) bool {
	switch key {
	case input.KeyF1:
		a.showsKeys = true
		a.pause()
	case input.KeyF3:
		a.stats.visible = !a.stats.visible
	case input.KeyF4:
		a.console.visible = !a.console.visible
	case input.KeyF8:
		a.tree.visible = !a.tree.visible
	case input.KeyF9:
		if a.tools.showHitboxes = !a.tools.showHitboxes; a.tools.showHitboxes && !a.shownDeck().session.HasHitboxes() {
			a.announce("These rules draw no hitboxes. Define hitboxes() to see some")
		}
	default:
		return false
	}
	return true
}

// showsPanes is false under a page that was opened from another, which is wide.
func (a *App) showsPanes() bool {
	return (a.console.visible || a.tree.visible) && !a.showsKeys && (len(a.menus.stack) <= 1 || a.viewer != nil)
}

func (a *App) panes() (console, tree ui.Pane) {
	top := a.underBanner()
	return a.console.pane(top), treePane(top, a.tree.tick)
}

// underConsole returns where the room under the console begins, or 0 if that does not show.
func (a *App) underConsole() float32 {
	if !a.console.visible || !a.showsPanes() {
		return 0
	}
	console, _ := a.panes()
	return console.Bottom() + 8
}

// paneAt needs the panes to show. A page lies over them.
func (a *App) paneAt(x, y float32) (onConsole, onTree bool) {
	if a.inMenu() && a.viewer == nil && a.topMenu().build().Contains(x, y) {
		return false, false
	}
	console, tree := a.panes()
	return a.console.visible && console.Contains(x, y), a.tree.visible && tree.Contains(x, y)
}

// forTheGame returns the events that are not meant for a pane.
func (a *App) forTheGame(events input.Events) input.Events {
	isCtrl := func(key input.Key) bool { return key == input.KeyLeftCtrl || key == input.KeyRightCtrl }
	if a.tools.haveKeys = false; !a.showsPanes() {
		return events
	}
	onConsole, onTree := a.paneAt(float32(events.Pointer.X), float32(events.Pointer.Y))
	a.tools.haveKeys = slices.ContainsFunc(slices.Concat(events.Held, events.Pressed), isCtrl)
	isTaken := func(key input.Key) bool {
		return a.tools.haveKeys && a.tree.visible && key >= input.KeyRight && key <= input.KeyUp || (onConsole || onTree) && isMouseButton(key)
	}
	events.Pressed, events.Held = slices.DeleteFunc(slices.Clone(events.Pressed), isTaken), slices.DeleteFunc(slices.Clone(events.Held), isTaken)
	events.Pointer.Active = events.Pointer.Active && !onConsole && !onTree
	return events
}

// workPanes reports whether a gesture was meant for one.
func (a *App) workPanes(g ui.Gesture) bool {
	if !a.showsPanes() {
		return false
	}
	console, tree := a.panes()
	onConsole, onTree := a.paneAt(g.X, g.Y)
	down := map[ui.Action]int{ui.ScrollUp: -wheelLines, ui.ScrollDown: wheelLines}[g.Action]
	switch {
	case a.tools.haveKeys && a.tree.visible && g.Action >= ui.Left && g.Action <= ui.Down:
		a.tree.steer(g.Action, tree)
	case a.tools.haveKeys && g.Key == input.KeyPageUp:
		a.console.scroll(1 - console.Lines)
	case a.tools.haveKeys && g.Key == input.KeyPageDown:
		a.console.scroll(console.Lines - 1)
	case onTree && g.Action == ui.Click:
		a.tree.click(g.Y, tree)
	case onTree && down != 0:
		a.tree.scroll(down, tree)
	case onConsole && (down != 0 || g.Action == ui.Click):
		a.console.scroll(down)
	default:
		return false
	}
	return true
}

func (a *App) drawPanes(c *ui.Canvas) {
	if !a.showsPanes() {
		return
	}
	if a.tree.visible {
		a.tree.read(a.shownDeck().session)
	}
	console, tree := a.panes()
	if a.console.visible {
		a.console.draw(c, console)
	}
	if a.tree.visible {
		a.tree.draw(c, tree)
	}
}

func (a *App) addHitboxes(game []scene.Item) []scene.Item {
	t := &a.tools
	if !t.showHitboxes {
		return game
	}
	t.withHitboxes = append(append(t.withHitboxes[:0], game...), a.shownDeck().session.Hitboxes()...)
	return t.withHitboxes
}
