package app

import (
	"testing"

	"windfall/host/internal/input"
)

const stepCounter = `
	function init() state.x = 0 end
	function update() state.x = state.x + input.x end
	function snapshot() return {} end`

func TestAPanelHasTheKeysUntilEsc(t *testing.T) {
	for name, take := range map[string]func(*rig){
		"a click":       func(r *rig) { r.frame(0, input.KeyF4); r.click("Console") },
		"a command":     func(r *rig) { r.frame(0, input.KeyLeftCtrl, 'L') },
		"a handed line": func(r *rig) { consolePrompt{r.App}.offerLine("") },
	} {
		r := newRig(t, stepCounter)
		r.frame(100)
		take(r)
		tick := r.tick()
		// D steers, Space chooses, Backspace rewinds and the full stop steps, when the game has the keys.
		r.typeText("d d.,")
		r.frame(100, input.KeyBackspace)
		r.wantOverlay("The keys go to the console")
		r.wantLine("d d.")
		if r.tick() != tick || r.session.Playhead().Active() {
			t.Errorf("after %s, typing has moved the run from tick %d to %d", name, tick, r.tick())
		}
		r.frame(0, input.KeyEscape)
		r.frame(0, 'D')
		r.frame(100)
		if r.tick() <= tick {
			t.Errorf("after %s and Esc, a control does not play on:\n%s", name, r.overlayText())
		}
	}
}

func TestAPageTakesTheKeysFromAPanel(t *testing.T) {
	r := newRig(t, stepCounter)
	r.frame(0, input.KeyLeftCtrl, 'L')
	r.frame(0, input.KeyLeftCtrl, 'P')
	r.typeText("restart")
	if r.keyboard.holder != nil || r.screens.top().(*paletteScreen).query.Text() != "restart" {
		t.Errorf("the palette did not get the keys:\n%s", r.overlayText())
	}
}
