package panel

import (
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/script"
)

// Editor is the user's own text editor. Only a click or a key may open it.
//
// For the mouse, a panel writes a line and passes that to Pane.Link with FindLink. The app follows the click.
type Editor interface {
	// CanOpen reports whether a place's file is on disk, and so neither built in nor zipped.
	CanOpen(script.Place) bool
	// Open shows a place in the editor, or tells the user why it cannot.
	Open(script.Place)
	// FindLink is a ui.LinkFinder for the first file and line that can be opened, such as "[plums] main.lua:12".
	FindLink(line string) (ui.Link, bool)
}

// Placer is a Panel whose marked row has a place. While it has the keyboard, the editor's key opens that place.
type Placer interface {
	MarkedPlace() (script.Place, bool)
}

// linkTo makes all of some words a link to a place, if that can be opened.
func linkTo(editor Editor, place script.Place) ui.LinkFinder {
	return func(words string) (ui.Link, bool) {
		return ui.Link{To: len(words), Follow: func() { editor.Open(place) }}, editor.CanOpen(place)
	}
}
