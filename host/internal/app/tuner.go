package app

import (
	"slices"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/literal"
	"windfall/host/internal/panel"
	"windfall/host/internal/text"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/script"
)

// stepReleaseDelay is how long after the last press a value that is stepped by keys counts as let go.
const stepReleaseDelay = 500 * time.Millisecond

// tuner is the app's side of the numbers. While a value is held it shows what that would do, and then it makes the change.
type tuner struct {
	app *App
	// held is nil unless a value is being dragged or stepped.
	held *heldValue
	// whatIf, unless it is nil, is on the field in place of the run.
	whatIf *whatIf
	// own has the changes to the player's scripts. A replay has its own.
	own numberEdits
}

type heldValue struct {
	change literal.Change
	by     input.Key
	// heldAt is when that key was last seen down.
	heldAt time.Time
}

func newTuner(a *App) tuner { return tuner{app: a, own: newNumberEdits(a, nil)} }

// edits returns the changes to the scripts on show.
func (t *tuner) edits() *numberEdits {
	if watched := findReplay(t.app); watched != nil {
		return &watched.numbers
	}
	return &t.own
}

func (t *tuner) slot() *panel.Slot { return t.app.panels.dock.SlotOf(t.app.panels.numbers) }

// reveal opens the numbers at a field such as "tuning.basket.speed", and reports whether any script has a value for that field.
func (t *tuner) reveal(field string) bool {
	found := t.app.panels.numbers.Mark(field)
	if found {
		t.app.panels.dock.Show(t.slot())
	}
	return found
}

// Scripts implements panel.Tuner.
func (t *tuner) Scripts() *script.Program { return t.edits().scripts() }

// TakeKeyboard implements panel.Tuner.
func (t *tuner) TakeKeyboard() { t.app.keyboard.giveTo(t.slot()) }

// Trying implements panel.Tuner.
func (t *tuner) Trying() (literal.Change, bool) {
	if t.held == nil {
		return literal.Change{}, false
	}
	return t.held.change, true
}

// Try implements panel.Tuner.
func (t *tuner) Try(change literal.Change, by input.Key) {
	shown := change.Old.Text
	if t.held == nil {
		t.beginWhatIf()
	} else {
		shown = t.held.change.New
	}
	t.held = &heldValue{change, by, t.app.platform.Now()}
	if t.whatIf != nil && change.New != shown {
		t.whatIf.experiment.Try(change.File, change.Inverse().Source)
	}
}

// Set implements panel.Tuner.
func (t *tuner) Set(change literal.Change) { t.edit(func(e *numberEdits) { e.make(change) }) }

// edit changes the scripts at once. A replay goes on as it was recorded, so there the change is only shown.
func (t *tuner) edit(apply func(*numberEdits)) {
	t.endWhatIf()
	edits := t.edits()
	apply(edits)
	if edits.replay != nil {
		t.beginWhatIf()
	}
}

func (t *tuner) undo()    { t.edit((*numberEdits).undo) }
func (t *tuner) redo()    { t.edit((*numberEdits).redo) }
func (t *tuner) discard() { t.edit((*numberEdits).discard) }

func (t *tuner) keepInMod() { t.edits().keepInMod() }

// allowsUndo keeps a Ctrl+Z from changing a file unseen, or while the user types in another panel.
func (t *tuner) allowsUndo() bool {
	holder := t.app.keyboard.holder
	return t.slot().Open && (holder == nil || holder == t.slot())
}

func (t *tuner) canUndo() bool  { return t.allowsUndo() && len(t.edits().done) > 0 }
func (t *tuner) canRedo() bool  { return t.allowsUndo() && len(t.edits().undone) > 0 }
func (t *tuner) hasOffer() bool { return len(t.edits().unkept()) > 0 }

// History implements panel.Tuner.
func (t *tuner) History() (buttons []ui.PaneButton) {
	if t.canUndo() {
		buttons = append(buttons, ui.PaneButton{Label: "Undo", Press: t.undo})
	}
	if t.canRedo() {
		buttons = append(buttons, ui.PaneButton{Label: "Redo", Press: t.redo})
	}
	return buttons
}

// Offer implements panel.Tuner.
func (t *tuner) Offer() (string, []ui.PaneButton) {
	if !t.hasOffer() {
		return "", nil
	}
	words := text.Count(len(t.edits().unkept()), "change") + " could not be written to the scripts"
	keep := "Keep in a mod (" + t.app.keys.ofCommand(keepNumbersCommand) + ")"
	return words, []ui.PaneButton{{Label: keep, Press: t.keepInMod}, {Label: "Discard", Press: t.discard}}
}

// handle has the first look at each gesture while a value is held, and reports whether it took it.
func (t *tuner) handle(g ui.Gesture) bool {
	if t.held == nil {
		return false
	}
	movesPointer := g.Action == ui.Drag || g.Action == ui.Point
	stepsOn := (g.Action == ui.Left || g.Action == ui.Right) && !g.Key.Types()
	switch isDragged := t.held.by == input.MouseLeft; {
	case g.Action == ui.Back:
		t.held = nil
		t.endWhatIf()
	case isDragged && movesPointer, !isDragged && stepsOn:
		if isDragged {
			// The last move comes with the button already up.
			g.Action = ui.Drag
		}
		t.app.panels.numbers.Handle(g, t.slot().Area)
	case isDragged && g.Action != ui.Click, movesPointer, g.Key.IsModifier():
	default:
		t.letGo()
		return false
	}
	return true
}

// update comes once a frame, after the input and before the run may move.
func (t *tuner) update() {
	a := t.app
	now := a.platform.Now()
	switch held := t.held; {
	case held == nil:
		t.own.update(now)
	case slices.Contains(a.input.held, held.by) && !a.input.devices.away:
		held.heldAt = now
	case held.by == input.MouseLeft || now.Sub(held.heldAt) >= stepReleaseDelay:
		t.letGo()
	}
	if t.whatIf != nil && t.whatIf.isOver(t.held != nil) {
		t.endWhatIf()
	}
}

func (t *tuner) letGo() {
	if t.held == nil {
		return
	}
	change := t.held.change
	t.held = nil
	edits := t.edits()
	if t.whatIf != nil && edits.replay == nil {
		t.whatIf.freeze()
	}
	isMade := edits.make(change)
	if !isMade && (edits.replay == nil || change.New != change.Old.Text) {
		t.endWhatIf()
	}
}

// close makes a change that is still held, and reports the changes that are in no file.
func (t *tuner) close() {
	t.letGo()
	t.endWhatIf()
	t.own.reportUnkept()
}
