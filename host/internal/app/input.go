package app

import (
	"slices"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
)

// doubleClickTime keeps a second click from choosing whatever the first has put under the pointer.
const doubleClickTime = 300 * time.Millisecond

// inputRouter reads the window's events, and gives each to the game, a panel, the top screen or a command.
type inputRouter struct {
	app       *App
	navigator ui.Navigator
	devices   devices
	// party keeps the input that is meant for the game, until a step takes it.
	party    input.Party
	controls controls
	held     []input.Key
	polledAt time.Time
	barDrag  ui.DragState

	// pressIsForGame is set when a control has ended a pause, and so is the game's too.
	pressIsForGame bool
	// Until ignoredUntil, the keys that isIgnored names were meant for something else.
	isIgnored    func(input.Key) bool
	ignoredUntil time.Time
}

func newInputRouter(a *App) inputRouter {
	return inputRouter{app: a, navigator: ui.Navigator{KeyName: a.platform.KeyName}}
}

func (r *inputRouter) deviceInUse() input.Device {
	switch {
	case r.devices.padInUse:
		return input.Gamepad
	case r.party.Pointing():
		return input.Mouse
	}
	return input.Keyboard
}

func (r *inputRouter) poll() {
	a := r.app
	r.polledAt = a.platform.Now()
	events := a.platform.Poll()
	r.followControls()
	gestures := r.navigator.Read(events, r.controls.inMenus, r.polledAt)
	events = events.WithDeadZone(float64(a.profile.Settings().DeadZone) / 100)
	r.held = events.Held

	wasLive := a.screens.isLive()
	r.feedParty(r.forGame(events, gestures))
	r.followDevices(events)
	// A gamepad is heard even while another program has the focus.
	if !r.devices.away {
		for _, g := range gestures {
			r.dispatch(g)
			a.screens.update()
			a.keyboard.update()
		}
	}
	for _, path := range events.Dropped {
		openDropped(a, path)
	}

	if !a.screens.isLive() || !(wasLive || r.pressIsForGame) {
		r.party.DropPresses()
	}
	r.pressIsForGame = false
	if events.Close {
		a.session.Stop()
	}
}

func (r *inputRouter) followDevices(events input.Events) {
	if r.devices.away && !events.Away {
		// A click may have brought the window forward, and meant no more than that.
		r.ignoreSecondClick()
		r.app.edits.savedWhileAway = false
	}
	r.devices.update(events, &r.app.notices)
	r.app.screens.update()
	r.devices.forgetChanges()
}

// forGame leaves out the events that are meant for a panel or a command, and puts the pointer in the field's units.
func (r *inputRouter) forGame(events input.Events, gestures []ui.Gesture) input.Events {
	a := r.app
	field := a.display.arrange()
	isOnPanel := func(at input.Pointer) bool {
		barHeight := bottomBarHeight(a)
		isOnBar := barHeight > 0 && float32(at.Y) >= scene.Height-barHeight
		return isOnBar || a.panels.dock.At(float32(at.X), float32(at.Y)) != nil
	}
	isTaken := func(key input.Key, at input.Pointer) bool {
		isOnLink := a.display.linkAt(float32(at.X), float32(at.Y)) != nil
		return (isMouseButton(key) && (isOnPanel(at) || isOnLink)) || r.runsCtrlCommand(key, gestures)
	}
	inField := func(at input.Pointer) input.Pointer {
		x, y := field.ToField(float32(at.X), float32(at.Y))
		return input.PointerAt(float64(x), float64(y))
	}

	kept := events
	kept.Pressed, kept.Clicks = nil, nil
	for key, at := range events.Presses() {
		if isTaken(key, at) {
			continue
		}
		kept.Pressed = append(kept.Pressed, key)
		if at.Active {
			kept.Clicks = append(kept.Clicks, inField(at))
		}
	}
	kept.Held = slices.DeleteFunc(slices.Clone(events.Held), func(key input.Key) bool { return isTaken(key, events.Pointer) })
	kept.Pointer = inField(events.Pointer)
	kept.Pointer.Active = events.Pointer.Active && !isOnPanel(events.Pointer)
	return kept
}

// runsCtrlCommand reports whether a key that is pressed or held belongs, with Ctrl, to a command.
func (r *inputRouter) runsCtrlCommand(key input.Key, gestures []ui.Gesture) bool {
	if held := r.navigator.Repeating(); held.Key == key {
		gestures = append(gestures, held)
	}
	return slices.ContainsFunc(gestures, func(g ui.Gesture) bool {
		if g.Key != key {
			return false
		}
		_, found := r.app.commands.ForCtrlKey(g)
		return found
	})
}

// dispatch offers a gesture to the commands with Ctrl, then to what is beside the field,
// then to a panel that has the keyboard, then to the top screen, and last to the other commands.
func (r *inputRouter) dispatch(g ui.Gesture) {
	a := r.app
	// A click on a number is never ignored, even if it has also brought the window forward.
	isOnNumbers := g.Action == ui.Click && a.panels.dock.At(g.X, g.Y) == a.tuner.slot()
	if !a.screens.isLive() && r.polledAt.Before(r.ignoredUntil) && r.isIgnored(g.Key) && !isOnNumbers {
		return
	}
	if a.tuner.handle(g) {
		return
	}
	if c, found := a.commands.ForCtrlKey(g); found {
		c.Press(g)
		return
	}
	if follow := a.display.linkAt(g.X, g.Y); follow != nil && g.Action == ui.Click {
		follow()
		return
	}
	field := a.display.arrange()
	if g.Action.UsesPointer() && r.pointBesideField(g) {
		return
	}
	if a.finder.takesClick(g, field) || a.keyboard.handle(g) {
		return
	}
	top := a.screens.top()
	g.X, g.Y = field.ToField(g.X, g.Y)
	if top.handle(g) {
		return
	}
	if c, found := a.commands.ForKey(g, top.traits().transport != nil); found {
		c.Press(g)
	}
}

// pointBesideField reports whether a gesture of the pointer was meant for the timeline's bar or a panel.
func (r *inputRouter) pointBesideField(g ui.Gesture) bool {
	a := r.app
	isUsable := bottomBarHeight(a) > 0 && !a.screens.top().traits().floats
	if isUsable && bottomBar(a).Handle(&r.barDrag, g) {
		return true
	}
	// A drag stays with whatever it began on, such as a menu's slider.
	if slot := a.display.dock().At(g.X, g.Y); slot != nil && g.Action != ui.Drag {
		if g.Action == ui.Click {
			a.keyboard.followClick(slot, g)
		}
		slot.Panel.Handle(g, slot.Area)
		return true
	}
	return false
}

// ignoreKeysFor drops some keys for a while, unless the game is being played.
func (r *inputRouter) ignoreKeysFor(duration time.Duration, isIgnored func(input.Key) bool) {
	r.isIgnored = isIgnored
	r.ignoredUntil = r.app.platform.Now().Add(duration)
}

func (r *inputRouter) ignoreSecondClick() { r.ignoreKeysFor(doubleClickTime, isMouseButton) }
