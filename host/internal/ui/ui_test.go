package ui

import (
	"slices"
	"testing"
	"time"

	"windfall/host/internal/input"
)

// actions returns what a navigator makes of events that are 100 ms apart.
func actions(bindings input.Bindings, all ...input.Events) (got []Action) {
	var n Navigator
	for i, events := range all {
		for _, g := range n.Read(events, bindings, time.UnixMilli(100*int64(i))) {
			got = append(got, g.Action)
		}
	}
	return got
}

func TestAHeldDirectionRepeatsAfterADelay(t *testing.T) {
	keys := []input.Key{'S'}
	held := input.Events{Held: keys}
	got := actions(input.DefaultBindings(), input.Events{Pressed: keys, Held: keys}, held, held, held, held, held, held, input.Events{}, held)
	if !slices.Equal(got, []Action{Down, Down, Down}) {
		t.Errorf("got %v", got)
	}
}

func TestAStickThatWaversMovesOnce(t *testing.T) {
	var all []input.Events
	for _, x := range []float64{0.5, 0.6, 0.5, 0.6, 0.1, -0.9} {
		all = append(all, input.Events{Stick: input.Stick{X: x}})
	}
	if got := actions(input.DefaultBindings(), all...); !slices.Equal(got, []Action{Right, Left}) {
		t.Errorf("got %v", got)
	}
}

func TestNoBindingTakesTheMenusKeysAway(t *testing.T) {
	bindings := input.DefaultBindings()
	bindings[input.Left] = []input.Key{input.KeyEnter}
	bindings[input.Primary] = []input.Key{input.KeyDown}
	if got := actions(bindings, input.Events{Pressed: []input.Key{input.KeyEnter, input.KeyDown}}); !slices.Equal(got, []Action{Confirm, Down}) {
		t.Errorf("got %v", got)
	}
}

func TestASliderFollowsOnlyADragThatBeganOnIt(t *testing.T) {
	value := 50
	cursor := Cursor{}
	page := func() Page {
		return Page{Width: 600, Rows: []Row{Slider("Volume", value, 0, 100, func(v int) { value = v })}}
	}
	l := page().layOut()
	track := l.row.track()
	for _, c := range []struct {
		action Action
		x      float32
		want   int
	}{
		{Click, l.row.left + 30, 50}, {Drag, track.right, 50},
		{Click, track.left + 0.21*track.width(), 20}, {Drag, 5000, 100}, {Drag, -5000, 0},
		{Point, track.right, 0}, {Drag, track.right, 0},
	} {
		page().Handle(&cursor, Gesture{Action: c.action, X: c.x, Y: l.rows + 10})
		if value != c.want {
			t.Errorf("after %+v it is %d", c, value)
		}
	}
}

func TestEachClickIsAGestureAtItsOwnPlaceAndMayBeginADrag(t *testing.T) {
	gestures := keyboardLayout{}.read(input.Events{
		Pressed: []input.Key{input.MouseLeft, input.MouseLeft},
		Held:    []input.Key{input.MouseLeft},
		Clicks:  []input.Pointer{input.PointerAt(10, 0), input.PointerAt(20, 0)},
		Pointer: input.PointerAt(30, 0),
	})
	want := []Gesture{{Action: Point, X: 30}, {Action: Click, X: 10}, {Action: Click, X: 20}, {Action: Drag, X: 30}}
	if !slices.EqualFunc(gestures, want, func(a, b Gesture) bool { return a.Action == b.Action && a.X == b.X }) {
		t.Errorf("got %+v", gestures)
	}
}
