package input

import (
	"slices"
	"testing"
)

func TestEveryPressReachesExactlyOneStep(t *testing.T) {
	for _, stepsPerFrame := range []int{0, 1, 8} {
		var latch Latch
		presses := 0
		runSteps := func(steps int) {
			for range steps {
				if step := latch.Take(); step.Pressed.Primary && step.Held.Primary {
					presses++
				}
			}
		}
		for range 5 {
			latch.Feed(Events{Pressed: slices.Repeat([]Key{KeySpace}, 4)}, DefaultBindings())
			runSteps(stepsPerFrame)
		}
		runSteps(30)
		if presses != 20 {
			t.Errorf("%d steps a frame: %d presses, want 20", stepsPerFrame, presses)
		}
	}
}

func TestHoldingIsOnePress(t *testing.T) {
	var latch Latch
	keys := []Key{KeyRightShift, 'A', KeyDown}
	latch.Feed(Events{Pressed: keys, Held: keys}, DefaultBindings())
	latch.Take()
	if got, want := latch.Take(), (Step{X: -100, Y: 100, Held: Buttons{Secondary: true}}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestOppositeDirectionsCancel(t *testing.T) {
	var latch Latch
	latch.Feed(Events{Held: []Key{KeyLeft, 'D'}}, DefaultBindings())
	if x := latch.Take().X; x != 0 {
		t.Errorf("x is %d", x)
	}
}

func TestADirectionTakesOverFromThePointer(t *testing.T) {
	var latch Latch
	latch.Feed(Events{Pointer: PointerAt(10.6, -1e9)}, DefaultBindings())
	latch.Feed(Events{}, DefaultBindings())
	if got, want := latch.Take().Pointer, (Pointer{11, -32768, true}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	latch.Feed(Events{Pressed: []Key{KeyLeft}}, DefaultBindings())
	if latch.Take().Pointer.Active {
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
	var latch Latch
	latch.Feed(Events{
		Pressed: []Key{MouseRight, 'Q', MouseLeft, MouseRight},
		Clicks:  []Pointer{first, second, second},
		Pointer: last,
	}, DefaultBindings())
	for _, want := range []Step{
		{Pointer: first, Pressed: Buttons{Secondary: true}},
		{Pointer: second, Pressed: Buttons{Primary: true, Secondary: true}},
		{Pointer: last},
	} {
		if got := latch.Take(); got.Pointer != want.Pointer || got.Pressed != want.Pressed {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
