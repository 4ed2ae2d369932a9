// Package panel has the tools that show beside the field while the game goes on,
// and the dock that gives each a place of its own.
package panel

import (
	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/session"
	"windfall/host/internal/ui"
)

// Panel is a tool that can be opened beside the field.
type Panel interface {
	Needs() Needs
	Draw(View)
	// Handle is given the pointer's gestures over the panel, and the keys that were sent to it.
	Handle(g ui.Gesture, area ui.Rect)
}

// Listener is a Panel that is told what happens in the session on show, even while it is closed.
type Listener interface {
	OnEvent(session.Event)
}

// Typist is a Panel that has a line to type into. While it has the keyboard, its Handle
// is given every key but Esc and the F keys, and the game is given none.
type Typist interface {
	// WantsKeyboard reports whether a click in the panel gives it the keyboard.
	WantsKeyboard(click ui.Gesture, area ui.Rect) bool
}

// Side is where a panel goes.
type Side int

const (
	// OnField takes no room. Such a panel adds to the game's picture.
	OnField Side = iota
	Right
	Bottom
)

// Needs is what a panel asks of the host.
type Needs struct {
	Side Side
	// Height is the room that it takes. On the right, 0 means a share of what the others leave.
	Height float32
	// State is set if it reads the state of the tick on show, which makes a rewind slower.
	State bool
}

// View is what a panel draws from and on.
type View struct {
	// Session is the one on show: the player's run, or a replay. It may have no run.
	Session *session.Session
	Scene   *scene.Scene
	// Hitboxes returns the scene's hitboxes. While a number is dragged, they differ from the session's.
	Hitboxes func() []scene.Item

	Canvas *ui.Canvas
	Area   ui.Rect
	// Hint names the panel's keys.
	Hint string
	// HasKeyboard is set while the keys go to this panel.
	HasKeyboard bool
	// Editor opens a file and line.
	Editor Editor
	// Close closes the panel.
	Close func()
}

func (v View) pane(title string) ui.Pane {
	return ui.Pane{Rect: v.Area, Title: title, Hint: v.Hint, HasKeyboard: v.HasKeyboard, Close: v.Close}
}

// linesScrolled returns how far down a list a gesture of the wheel or a page key goes.
func linesScrolled(g ui.Gesture, pane ui.Pane) int {
	const wheelLines = 3
	switch {
	case g.Action == ui.ScrollUp:
		return -wheelLines
	case g.Action == ui.ScrollDown:
		return wheelLines
	case g.Key == input.KeyPageUp:
		return -(pane.Lines() - 1)
	case g.Key == input.KeyPageDown:
		return pane.Lines() - 1
	}
	return 0
}

func press(button ui.PaneButton) {
	if button.Press != nil {
		button.Press()
	}
}

// keepEnd cuts the start off words that are too long, since a path or a place ends in what matters most.
func keepEnd(words string, columns int) string {
	if letters := []rune(words); len(letters) > columns {
		return "…" + string(letters[len(letters)-columns+1:])
	}
	return words
}

// wholeLink makes all of some words a link.
func wholeLink(follow func()) ui.LinkFinder {
	return func(words string) (ui.Link, bool) { return ui.Link{To: len(words), Follow: follow}, true }
}
