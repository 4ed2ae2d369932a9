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
	m := Scheme{}.defaultKeymap()
	m.bind(Slot{0, Secondary}, KeySpace)
	m.bind(Slot{0, Right}, 'A')
	b := m[0]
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

// Each rebinding goes through the settings and back, as it does in the game.
func TestEveryRebindingHoldsAndNoControlLosesItsLastKey(t *testing.T) {
	keys := []Key{KeySpace, KeyLeft, KeyEnter, 'A', 'Q', 'W', 'Z', '.', KeyLeftShift, MouseLeft, MouseRight, MouseLast, PadA, PadB, PadX, PadLeft, PadLB}
	buttons := []Button{{Name: "jump", Keys: []Key{KeySpace, 'W'}, Pad: []Key{PadA}}, {Name: "fire", Keys: []Key{MouseLeft}}, {Name: "dash"}}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 120 {
		scheme := []Scheme{{}, {Buttons: buttons}, {Players: 4, HasAim: true, Buttons: buttons}}[round%3]
		choices, controls := defaultChoices(), scheme.Controls()
		for range 20 {
			before := choices.Keymap(scheme)
			slot := Slot{random.IntN(scheme.PlayerCount()), controls[random.IntN(len(controls))]}
			key := keys[random.IntN(len(keys))]
			device := key.Device()
			if _, refused := before.NeededBy(slot, key); refused {
				continue
			}
			choices.Bind(scheme, slot, key)
			after := choices.Keymap(scheme)
			if !slices.Equal(after.on(slot, device), []Key{key}) {
				t.Fatalf("binding %v to %v gave it %v", key, slot, after.on(slot, device))
			}
			for entry := range scheme.PlayerCount() {
				for _, c := range controls {
					other := Slot{entry, c}
					had, has := before.on(other, device), after.on(other, device)
					isInExchange := slices.ContainsFunc(had, func(k Key) bool { return k == key || before[slot.Entry].Has(slot.Control, k) })
					if len(had) > 0 && !isInExchange && other != slot && !slices.Equal(had, has) {
						t.Fatalf("binding %v to %v changed %v from %v to %v", key, slot, other, had, has)
					}
					if device != Mouse && c.isBasic() && len(had) > 0 && len(has) == 0 {
						t.Fatalf("binding %v to %v left %v with %v", key, slot, other, after[entry][c])
					}
				}
			}
		}
	}
}

func TestAControlWhoseOnlyKeyIsReservedGetsItsDefaultOnThatDevice(t *testing.T) {
	choices := defaultChoices()
	choices.Bindings[Primary] = []Key{KeyF5, PadB}
	got := choices.Keymap(Scheme{})[0][Primary]
	if want := []Key{KeySpace, PadB}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestADeadZoneIsRoundAndHasNoJumpAtItsEdge(t *testing.T) {
	for stick, want := range map[Stick]float64{{0.14, 0.14}: 0, {0.201, 0}: 0, {0, -0.575}: 0.5, {0.95, 0}: 1, {math.NaN(), 0}: 0} {
		if got := stick.beyond(0.2).tilt(); !(math.Abs(got-want) < 0.01) {
			t.Errorf("%v gives a tilt of %v, want %v", stick, got, want)
		}
	}
}
