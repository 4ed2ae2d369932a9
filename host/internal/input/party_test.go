package input

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unsafe"
)

func TestWhoGetsWhat(t *testing.T) {
	pads := []Pad{{ID: 0}, {ID: 1}}
	key := func(key Key) Events { return Events{Pressed: []Key{key}, Pads: pads} }
	pad := func(id int, key Key) Events {
		return Events{Pressed: []Key{key}, PadPresses: []PadPress{{id, key}}, Pads: pads}
	}
	secondStick := Events{Pads: []Pad{{ID: 0}, {ID: 1, Stick: Stick{X: 1}}}}
	unplugged := func(e Events) Events { e.Pads = pads[:1]; return e }

	// Each event is followed by the players who felt it, and then comes the number that have joined.
	for name, c := range map[string]struct {
		events []Events
		want   string
	}{
		"one who steers with everything": {[]Events{key(KeyLeft), key('Z'), key('A'), secondStick, pad(0, PadUp), key(MouseLeft)}, "1 1 1 1 1 1 =1"},
		"one who jumps with Up":          {[]Events{key('W'), key(KeyUp)}, "1 1 =1"},
		"one with a pad":                 {[]Events{pad(1, PadA), secondStick, key(KeyLeft)}, "1 1 1 =1"},
		"two pads":                       {[]Events{pad(0, PadA), secondStick, pad(1, PadA), secondStick, pad(0, PadX), key('A')}, "1 1 2 2 1 - =2"},
		"keys and then a pad":            {[]Events{key(KeyLeft), pad(0, PadA), key(KeyLeft), key('Z'), secondStick}, "1 2 1 1 - =2"},
		"a pad and then keys":            {[]Events{pad(0, PadA), key('Z'), key(KeyLeft), key('A'), key(MouseLeft)}, "1 2 2 2 2 =2"},
		"one keyboard":                   {[]Events{key('A'), key(KeyEnter), key(KeyLeft), key('A'), key('Z'), key(KeyUp)}, "1 2 2 1 1 2 =2"},
		"the second is quicker":          {[]Events{key(KeyEnter), key('A'), key(KeyLeft)}, "2 1 2 =2"},
		"four":                           {[]Events{pad(1, PadA), pad(0, PadB), key(KeyEnter), key(KeySpace), key(KeyLeft), key('A')}, "1 2 3 4 3 4 =4"},
		"Start joins nobody":             {[]Events{key('A'), pad(0, PadStart)}, "1 - =1"},
		"a pad that comes back":          {[]Events{pad(0, PadA), pad(1, PadA), unplugged(pad(0, PadA)), secondStick}, "1 2 1 2 =2"},
		"keys in place of a lost pad":    {[]Events{pad(0, PadA), pad(1, PadA), unplugged(key(KeyLeft)), unplugged(key('Z'))}, "1 2 2 2 =2"},
		"a lost pad takes no arrows":     {[]Events{key('Z'), pad(1, PadA), unplugged(key(KeyLeft))}, "1 2 1 =2"},
	} {
		scheme := Scheme{Players: 4, Buttons: []Button{{Name: "jump", Keys: []Key{'Z', 'W'}}}}
		party := partyOf(scheme)
		var got []string
		joined := 0
		for _, events := range c.events {
			party.Admit(events)
			party.Feed(events)
			felt := ""
			joined = 0
			for i, player := range party.Take().Players(scheme.Layout()) {
				if player.X != 0 || player.Y != 0 || player.Pressed != 0 {
					felt += fmt.Sprint(i + 1)
				}
				if player.Joined {
					joined++
				}
			}
			if felt == "" {
				felt = "-"
			}
			got = append(got, felt)
		}
		if got := fmt.Sprint(strings.Join(got, " "), " =", joined); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestWithASecondStickOnlyAimingTakesOverFromThePointer(t *testing.T) {
	party := partyOf(Scheme{HasAim: true})
	party.Feed(Events{Pointer: PointerAt(1, 2), Pressed: []Key{'A'}, Stick: Stick{Y: 1}})
	if !party.Take().Pointer.Active {
		t.Error("moving has ended the pointing")
	}
	party.Feed(Events{Pressed: []Key{'J'}, Aim: Stick{Y: 0.5}})
	if player := party.Take().Players("")[0]; player.Pointer.Active || player.AimX != -100 || player.AimY != 50 {
		t.Errorf("got %+v", player)
	}
}

func TestAWaitingPressKeepsItsNameThroughAReload(t *testing.T) {
	party := partyOf(Scheme{Buttons: []Button{{Name: "gone"}, {Name: "jump"}}})
	party.Feed(Events{Pressed: []Key{'Z', 'X'}})
	after := Scheme{Buttons: []Button{{Name: "jump"}, {Name: "new"}}}
	party.Use(after, after.defaultKeymap())
	if pressed := party.Take().Players("new\ngone\njump")[0].Pressed; pressed != DeclaredButton(2) {
		t.Errorf("pressed %b", pressed)
	}
}

func TestAStepIsSmallAndComesBackFromItsPlayers(t *testing.T) {
	if size := unsafe.Sizeof(Step{}); size > 24 {
		t.Errorf("a step takes %d bytes", size)
	}
	scheme := Scheme{Players: 4, HasAim: true, Buttons: []Button{{Name: "a"}, {Name: "b"}}}
	var player RandomPlayer
	var seen Players
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		step := player.Next(random, scheme)
		if again := NewStep(step.Layout(), step.Players(step.Layout())); again != step {
			t.Fatalf("%+v came back as %+v", step, again)
		}
		for i, p := range step.Players(scheme.Layout()) {
			seen[i].Pressed |= p.Pressed
			seen[i].AimX |= p.AimX
		}
	}
	for i, p := range seen {
		if p.Pressed != 0b1111 || p.AimX == 0 {
			t.Errorf("all that the random player %d did is %+v", i+1, p)
		}
	}
}
