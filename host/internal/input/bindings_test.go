package input

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestEveryKeyComesBackFromItsName(t *testing.T) {
	for _, span := range [][2]Key{{KeySpace, 348}, {MouseLeft, MouseLast}, {PadUp, PadRightStick}} {
		for key := span[0]; key <= span[1]; key++ {
			var back Key
			if err := back.UnmarshalText([]byte(key.String())); err != nil || back != key {
				t.Errorf("%d, called %v, came back as %d: %v", key, key, back, err)
			}
		}
	}
}

func TestTakingAnotherControlsOnlyKeySwapsThem(t *testing.T) {
	b := DefaultBindings()
	b.Bind(Secondary, KeySpace)
	b.Bind(Right, 'A')
	for control, want := range map[Control][]Key{
		Primary:   {MouseLeft, PadA, KeyLeftShift, KeyRightShift},
		Secondary: {MouseRight, PadX, PadRT, KeySpace},
		Left:      {KeyLeft, PadLeft},
		Right:     {PadRight, 'A'},
	} {
		if !slices.Equal(b[control], want) {
			t.Errorf("%v has %v, want %v", control, b[control], want)
		}
	}
}

func TestNoRebindingTakesAControlsLastKeyOnADevice(t *testing.T) {
	keys := []Key{KeySpace, KeyLeft, 'A', 'Q', KeyLeftShift, MouseLeft, MouseRight, MouseLast, PadA, PadX, PadLeft, PadLB}
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		b := DefaultBindings()
		for range 20 {
			before := b
			control, key := Control(random.IntN(int(Controls))), keys[random.IntN(len(keys))]
			_, refused := b.NeededBy(control, key)
			b.Bind(control, key)
			if b.Has(control, key) == refused {
				t.Fatalf("binding %v to %v made %v of %v", key, control, b, before)
			}
			for other := range Controls {
				if len(before.On(other, key.Device())) > 0 && len(b.On(other, key.Device())) == 0 {
					t.Fatalf("binding %v to %v left %v with %v", key, control, other, b[other])
				}
			}
		}
	}
}

func TestAControlWhoseOnlyKeyIsReservedGetsItsDefaultOnThatDevice(t *testing.T) {
	b := DefaultBindings()
	b[Primary] = []Key{KeyF5, PadB}
	got := b.Without(func(key Key) bool { return key == KeyF5 })
	if want := []Key{PadB, KeySpace}; !slices.Equal(got[Primary], want) {
		t.Errorf("got %v, want %v", got[Primary], want)
	}
}

func TestADeadZoneIsRoundAndHasNoJumpAtItsEdge(t *testing.T) {
	for stick, want := range map[Stick]float64{{0.14, 0.14}: 0, {0.201, 0}: 0, {0, -0.575}: 0.5, {0.95, 0}: 1, {math.NaN(), 0}: 0} {
		if got := stick.Beyond(0.2).Tilt(); !(math.Abs(got-want) < 0.01) {
			t.Errorf("%v gives a tilt of %v, want %v", stick, got, want)
		}
	}
}
