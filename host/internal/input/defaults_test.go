package input

import (
	"fmt"
	"slices"
	"testing"
)

// keysIn lists a keymap's entry as "name=[keys]", for the controls that are asked for.
func keysIn(m Keymap, scheme Scheme, entry int, names ...string) (listed string) {
	for _, name := range names {
		listed += fmt.Sprint(name, "=", m[entry][scheme.ControlNamed(name)], " ")
	}
	return listed[:len(listed)-1]
}

func TestDeclaredKeysDoWhatTheirAuthorExpects(t *testing.T) {
	jump := func(keys ...Key) []Button { return []Button{{Name: "jump", Keys: keys}} }
	for name, c := range map[string]struct {
		scheme Scheme
		entry  int
		names  []string
		want   string
	}{
		"only a name":            {Scheme{Buttons: jump()}, 0, []string{"jump", "primary"}, "jump=[Z Pad B] primary=[Space Left click Pad A]"},
		"primary's key":          {Scheme{Buttons: jump(KeySpace)}, 0, []string{"jump", "primary"}, "jump=[Space Pad B] primary=[Left click Pad A Z]"},
		"a direction's key":      {Scheme{Buttons: jump(KeyUp, 'W')}, 0, []string{"jump", "up"}, "jump=[Up W Pad B] up=[Up W Pad up]"},
		"no primary":             {Scheme{Buttons: jump(), NoPrimary: true}, 0, []string{"jump", "primary"}, "jump=[Space Pad A] primary=[]"},
		"a key of the aim":       {Scheme{Buttons: jump('K'), HasAim: true}, 0, []string{"aim_up", "aim_down"}, "aim_up=[T] aim_down=[G]"},
		"Up on the left half":    {Scheme{Buttons: jump(KeyUp, KeySpace), Players: 2}, 0, []string{"jump", "up"}, "jump=[W Space Pad B] up=[W Pad up]"},
		"W on the right half":    {Scheme{Buttons: jump('W'), Players: 2}, 1, []string{"jump", "up"}, "jump=[Up Pad B] up=[Pad up Up]"},
		"the other half's Enter": {Scheme{Buttons: jump(KeyEnter), Players: 2}, 1, []string{"primary", "jump"}, "primary=[Pad A M] jump=[N Pad B]"},
		"a third player":         {Scheme{Buttons: jump('Z'), Players: 3}, 2, []string{"jump", "left"}, "jump=[Pad B] left=[Pad left]"},
	} {
		if got := keysIn(c.scheme.defaultKeymap(), c.scheme, c.entry, c.names...); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestFreeKeysAreNeverSharedOrReserved(t *testing.T) {
	for players, count := range map[int]int{1: MaxButtons, 4: 16} {
		scheme := Scheme{Players: players, HasAim: true, Buttons: make([]Button, count)}
		m := scheme.defaultKeymap()
		for entry := range players {
			for _, c := range scheme.Controls() {
				slot := Slot{entry, c}
				isBad := func(key Key) bool { return key.IsReserved() || len(m.Rivals(slot, key)) > 0 }
				if slices.ContainsFunc(m[entry][c], isBad) || (entry < defaultKeySets && len(m.on(slot, Keyboard)) == 0) {
					t.Errorf("with %d players, %v has %v", players, slot, m[entry][c])
				}
			}
		}
	}
}

func TestAChoiceGoesByNameAndComesBeforeALaterDefault(t *testing.T) {
	rules := Scheme{Buttons: []Button{{Name: "jump"}, {Name: "dash"}}}
	choices := defaultChoices()
	choices.Bind(rules, Slot{0, rules.ControlNamed("dash")}, 'Q')

	modded := Scheme{Buttons: []Button{{Name: "bomb", Keys: []Key{'Q'}}, {Name: "dash", Pad: []Key{PadLT}}}}
	if got, want := keysIn(choices.Keymap(modded), modded, 0, "dash", "bomb"), "dash=[Pad LT Q] bomb=[Pad B Z]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestKeysAreFoundByTheirUsualNames(t *testing.T) {
	for name, want := range map[string]Key{
		"z": 'Z', "SPACE": KeySpace, "return": KeyEnter, "left_shift": KeyLeftShift, "RightCtrl": KeyRightCtrl, "kp0": KeyNum0,
		"Num -": KeyNum0 + 13, "-": '-', "mouse left": MouseLeft, "pad r2": PadRT, "": 0, "  ": 0, "spcae": 0,
	} {
		if got, _ := FindKey(name); got != want {
			t.Errorf("%q is %v, want %v", name, got, want)
		}
	}
}
