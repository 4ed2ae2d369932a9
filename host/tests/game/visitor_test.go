package game

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/savedata"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

// visitor is a run on its pages.
type visitor struct {
	*gametest.Game
	t *testing.T
	// places has the middle of each button of the open page.
	places map[string]input.Pointer
}

// tellsPlaces prints where the buttons are whenever the pointer is in the top left corner.
const tellsPlaces = `
	local tuning, events = require "tuning", require "events"
	events.on("input", function()
		if not (input.pointer.active and input.pointer.x == 0 and state.open_page) then return end
		for _, button in ipairs(require("pages").current().buttons()) do
			print(("%q %f %f"):format(button.id, button.x, button.y))
		end
	end)
`

// visit starts a run with a mod, and with saved data in JSON. Any warning fails the test.
func visit(t *testing.T, mode, mod, saved string) *visitor {
	t.Helper()
	v := &visitor{t: t, places: map[string]input.Pointer{}}
	var values savedata.Values
	testkit.Must(t, json.Unmarshal([]byte(saved), &values))
	notePlace := func(line string) {
		var id string
		var x, y float64
		_, err := fmt.Sscanf(line, "%q %f %f", &id, &x, &y)
		testkit.Must(t, err)
		v.places[id] = input.PointerAt(x, y)
	}
	options := gametest.Options{Mode: mode, Saved: values, Print: notePlace, Warn: func(err error) { t.Error(err) }}
	v.Game = gametest.Start(t, gametest.Shipped(t, gametest.WriteMod(t, tellsPlaces+mod)), 1, options)
	v.Step(1)
	return v
}

// tap gives each input for one step, with a rest after it.
func (v *visitor) tap(steps ...input.Step) {
	v.t.Helper()
	for _, step := range steps {
		v.Input = step
		v.Step(1)
		v.Input = input.Step{}
		v.Step(1)
	}
}

func (v *visitor) findButtons() {
	clear(v.places)
	v.tap(input.Step{Pointer: input.PointerAt(0, 0)})
}

func (v *visitor) pressOn(id string, buttons input.Buttons) {
	v.t.Helper()
	v.findButtons()
	place, found := v.places[id]
	if !found {
		v.t.Fatalf("there is no button %q among %v", id, v.places)
	}
	v.tap(input.Step{Pointer: place, Pressed: buttons})
}

func (v *visitor) click(ids ...string) {
	v.t.Helper()
	for _, id := range ids {
		v.pressOn(id, input.Buttons{Primary: true})
	}
}

// wantState compares the value at a path in state with a text. One that is missing is "<nil>".
func (v *visitor) wantState(path, want string) {
	v.t.Helper()
	value := v.Summary().State
	for key := range strings.SplitSeq(path, ".") {
		table, _ := value.(map[string]any)
		value = table[key]
	}
	if got := fmt.Sprint(value); got != want {
		v.t.Errorf("%s is %s, want %s", path, got, want)
	}
}

func (v *visitor) wantShown(texts ...string) {
	v.t.Helper()
	var shown strings.Builder
	for _, item := range v.Scene().Game {
		shown.WriteString(strings.ReplaceAll(item.Content, "\n", " ") + "|")
	}
	for _, text := range texts {
		if !strings.Contains(shown.String(), text) {
			v.t.Errorf("%q is not in %s", text, shown.String())
		}
	}
}

func (v *visitor) saved() string {
	text, err := json.Marshal(v.Summary().Saved)
	testkit.Must(v.t, err)
	return string(text)
}

func keyLeft() input.Step   { return input.Step{X: -100} }
func keyRight() input.Step  { return input.Step{X: 100} }
func keyUp() input.Step     { return input.Step{Y: -100} }
func keyDown() input.Step   { return input.Step{Y: 100} }
func keyFirst() input.Step  { return input.Step{Pressed: input.Buttons{Primary: true}} }
func keySecond() input.Step { return input.Step{Pressed: input.Buttons{Secondary: true}} }
