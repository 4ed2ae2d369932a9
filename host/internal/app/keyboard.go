package app

import (
	"windfall/host/internal/input"
	"windfall/host/internal/panel"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/script"
)

// keyboard knows which panel has the keys in place of the top screen, if any does.
// Such a panel is not a screen, so the timeline's bar and the loop go on working meanwhile.
type keyboard struct {
	app *App
	// holder is nil while the screens have the keys.
	holder *panel.Slot
	// over is the screen that was on top when the holder last had them.
	over screen
}

// giveTo opens a panel and sends the keys there. A run that is being played waits, since nobody can steer it.
func (k *keyboard) giveTo(slot *panel.Slot) {
	a := k.app
	switch a.screens.top().(type) {
	case *playingScreen:
		openStandby(a)
	case *findingScreen:
		// The player has gone on to something else, and that screen would hold the playhead still.
		a.screens.pop()
	}
	a.panels.dock.Show(slot)
	k.holder = slot
	k.over = a.screens.top()
	a.input.navigator.StopRepeating()
}

func (k *keyboard) takeBack() { k.holder = nil }

// update takes the keys back once the panel has closed, the game plays on or a page has opened.
func (k *keyboard) update() {
	if k.holder == nil {
		return
	}
	top := k.app.screens.top()
	topNeedsKeys := top != k.over && (is[*playingScreen](top) || top.traits().floats)
	k.over = top
	if !k.holder.Open || topNeedsKeys {
		k.takeBack()
	}
}

// handle reports whether a gesture was meant for the holder. The F keys are left to their commands.
func (k *keyboard) handle(g ui.Gesture) bool {
	isCommand := k.app.commands.Reserves(g.Key) && g.Key != input.KeyBackspace
	switch {
	case k.holder == nil:
		return false
	case g.Action == ui.Back, g.Action == ui.Click:
		// A click that gets here is on the field, and means no more than Esc does.
		k.takeBack()
	case g.Action.UsesPointer(), isCommand:
		return false
	default:
		k.holder.Panel.Handle(g, k.holder.Area)
	}
	return true
}

// followClick moves the keys to the panel that was clicked, if it wants them, and away from any other.
func (k *keyboard) followClick(slot *panel.Slot, click ui.Gesture) {
	if typist, ok := slot.Panel.(panel.Typist); ok && typist.WantsKeyboard(click, slot.Area) {
		k.giveTo(slot)
	} else if slot != k.holder {
		k.takeBack()
	}
}

// status replaces the top screen's status line, since the keys that it names do not work now.
func (k *keyboard) status() string {
	return joinHints("The keys go to the "+k.holder.Name, k.app.keys.ofAction(ui.Back)+" goes back")
}

// markedPlace returns the file and line that the holder has marked, if it has.
func (k *keyboard) markedPlace() (script.Place, bool) {
	if k.holder != nil {
		if placer, ok := k.holder.Panel.(panel.Placer); ok {
			return placer.MarkedPlace()
		}
	}
	return script.Place{}, false
}
