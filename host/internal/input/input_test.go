package input

import (
	"slices"
	"testing"
)

func TestEveryPressReachesExactlyOneStep(t *testing.T) {
	for _, stepsPerFrame := range []int{0, 1, 8} {
		party := partyOf(Scheme{})
		presses := 0
		runSteps := func(steps int) {
			for range steps {
				if step := party.Take(); step.Pressed.Primary && step.Held.Primary {
					presses++
				}
			}
		}
		for range 5 {
			party.Feed(Events{Pressed: slices.Repeat([]Key{KeySpace}, 4)})
			runSteps(stepsPerFrame)
		}
		runSteps(30)
		if presses != 20 {
			t.Errorf("%d steps a frame: %d presses, want 20", stepsPerFrame, presses)
		}
	}
}

func TestHoldingIsOnePress(t *testing.T) {
	party := partyOf(Scheme{})
	keys := []Key{KeyRightShift, 'A', KeyDown}
	party.Feed(Events{Pressed: keys, Held: keys})
	party.Take()
	if got, want := party.Take(), (Step{X: -100, Y: 100, Held: Buttons{Secondary: true}}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestOppositeDirectionsCancel(t *testing.T) {
	party := partyOf(Scheme{})
	party.Feed(Events{Held: []Key{KeyLeft, 'D'}})
	if x := party.Take().X; x != 0 {
		t.Errorf("x is %d", x)
	}
}

func TestADirectionTakesOverFromThePointer(t *testing.T) {
	party := partyOf(Scheme{})
	party.Feed(Events{Pointer: PointerAt(10.6, -1e9)})
	party.Feed(Events{})
	if got, want := party.Take().Pointer, (Pointer{11, -32768, true}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	party.Feed(Events{Pressed: []Key{KeyLeft}})
	if party.Take().Pointer.Active {
		t.Error("the pointer is still active")
	}
}

func TestAxesAreClampedHundredths(t *testing.T) {
	for value, want := range map[float64]float64{0.3: 0.3, 0.123: 0.12, -7: -1, 1e300: 1} {
		if got := AxisOf(value).Float(); got != want {
			t.Errorf("%v became %v, want %v", value, got, want)
		}
	}
}

func TestEachClickReachesAStepAtItsOwnPlace(t *testing.T) {
	first, second, last := PointerAt(1, 1), PointerAt(2, 2), PointerAt(3, 3)
	party := partyOf(Scheme{})
	party.Feed(Events{
		Pressed: []Key{MouseRight, 'Q', MouseLeft, MouseRight},
		Clicks:  []Pointer{first, second, second},
		Pointer: last,
	})
	for _, want := range []Step{
		{Pointer: first, Pressed: Buttons{Secondary: true}},
		{Pointer: second, Pressed: Buttons{Primary: true, Secondary: true}},
		{Pointer: last},
	} {
		if got := party.Take(); got.Pointer != want.Pointer || got.Pressed != want.Pressed {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func defaultChoices() *Choices { return &Choices{Bindings: DefaultBindings()} }

func partyOf(scheme Scheme) *Party {
	p := &Party{}
	p.Use(scheme, defaultChoices().Keymap(scheme))
	return p
}
