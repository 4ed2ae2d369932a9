package input

import (
	"math"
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

func TestADeadZoneIsRoundAndHasNoJumpAtItsEdge(t *testing.T) {
	for stick, want := range map[Stick]float64{{0.14, 0.14}: 0, {0.201, 0}: 0, {0, -0.575}: 0.5, {0.95, 0}: 1, {math.NaN(), 0}: 0} {
		if got := stick.Beyond(0.2).Tilt(); !(math.Abs(got-want) < 0.01) {
			t.Errorf("%v gives a tilt of %v, want %v", stick, got, want)
		}
	}
}
