package app

import (
	"slices"

	"windfall/host/internal/session"
	"windfall/host/internal/ui"
)

// screen is one thing that the player can be looking at. Each has a file called screen_*.go.
// A screen embeds screenDefaults, and writes only the methods that it needs.
type screen interface {
	traits() traits
	// handle reports whether it took a gesture. One that it leaves may run a command.
	// The pointer's place is in the field's units.
	handle(ui.Gesture) bool
	// update lets the top screen follow the run and the devices. It is called several times a frame.
	update()
	// draw adds the top screen over the field.
	draw(*ui.Canvas)
	// status is a line that shows for as long as the screen does, or is empty.
	status() string
	// timebar is asked for only if the traits say that there is one.
	timebar() ui.Timebar

	// takeScripts puts scripts that were just saved in force, or returns false to leave that to the screen below.
	takeScripts() bool
	// onEvent is given the events of the session on show.
	onEvent(session.Event)
	// beforeCovered comes just before another screen opens over this one, and close when it has left the stack.
	beforeCovered()
	close()
}

// traits are what the rest of the app needs to know of a screen.
type traits struct {
	// floats is set for a page. The screen under it still decides what the field shows.
	floats bool
	// hidesPanels is set for a page that could not be read in a field that has shrunk.
	hidesPanels bool
	// closesOnSave is set for a menu that makes way when a file is saved, so that the field can be seen.
	closesOnSave bool
	// session is set if the field shows a session of the screen's own, such as a replay or a copy of the run.
	session *session.Session
	// copyFault is set if that is a copy of the run, and has failed.
	copyFault error
	// transport is set if the timeline's commands work here.
	transport  *transport
	hasTimebar bool
	// loop is set if the field shows one, with its trails.
	loop *session.Loop
}

// screenDefaults is a screen that does nothing.
type screenDefaults struct{}

func (screenDefaults) traits() traits         { return traits{} }
func (screenDefaults) handle(ui.Gesture) bool { return false }
func (screenDefaults) update()                {}
func (screenDefaults) draw(*ui.Canvas)        {}
func (screenDefaults) status() string         { return "" }
func (screenDefaults) timebar() ui.Timebar    { return ui.Timebar{} }
func (screenDefaults) takeScripts() bool      { return false }
func (screenDefaults) onEvent(session.Event)  {}
func (screenDefaults) beforeCovered()         {}
func (screenDefaults) close()                 {}

// screenStack is the open screens. The top one gets the input and is drawn.
// The root is the title, the game in play, the wait for scripts that start, or a replay that was named at launch.
type screenStack struct {
	screens []screen
	// session is the player's. The stack pauses it whenever it is not being played.
	session *session.Session
}

func (s *screenStack) root() screen { return s.screens[0] }

func (s *screenStack) top() screen { return s.screens[len(s.screens)-1] }

// base returns the screen that decides what the field shows: the highest that does not float.
func (s *screenStack) base() screen {
	for _, screen := range slices.Backward(s.screens) {
		if !screen.traits().floats {
			return screen
		}
	}
	return s.root()
}

// shownSession returns the session whose game is on the field.
func (s *screenStack) shownSession() *session.Session {
	if other := s.base().traits().session; other != nil {
		return other
	}
	return s.session
}

// is reports whether a screen is of some type.
func is[T screen](s screen) bool {
	_, ok := s.(T)
	return ok
}

// hasPlayersRun reports whether the session has a run of the player's, and not a demo or none.
func (s *screenStack) hasPlayersRun() bool { return is[*playingScreen](s.root()) }

// isLive reports whether the player's input goes to the rules.
func (s *screenStack) isLive() bool { return is[*playingScreen](s.top()) && s.session.Playing() }

func (s *screenStack) push(next screen) {
	s.top().beforeCovered()
	s.replaceFrom(len(s.screens), next)
}

func (s *screenStack) pop() { s.replaceFrom(len(s.screens) - 1) }

// setRoot closes every screen, and opens another.
func (s *screenStack) setRoot(root screen) { s.replaceFrom(0, root) }

// setAboveRoot closes every screen but the root, and opens others, if any.
func (s *screenStack) setAboveRoot(screens ...screen) { s.replaceFrom(1, screens...) }

// replace closes a screen and those over it, and opens others, if any.
func (s *screenStack) replace(old screen, screens ...screen) {
	s.replaceFrom(slices.Index(s.screens, old), screens...)
}

// replaceFrom is the one way that the stack changes, so the run is paused exactly when the screens say so.
func (s *screenStack) replaceFrom(index int, screens ...screen) {
	for _, closed := range slices.Backward(s.screens[index:]) {
		closed.close()
	}
	s.screens = slices.Concat(s.screens[:index], screens)
	isPlayed := is[*playingScreen](s.top())
	showsDemo := is[*titleScreen](s.base())
	s.session.SetPaused(!isPlayed && !showsDemo)
}

// update also updates any screen that an update has brought to the top.
func (s *screenStack) update() {
	var updated screen
	for s.top() != updated {
		updated = s.top()
		updated.update()
	}
}

// takeScripts offers scripts that were just saved to each screen, from the top down.
func (s *screenStack) takeScripts() {
	for _, screen := range slices.Backward(s.screens) {
		if screen.takeScripts() {
			return
		}
	}
}
