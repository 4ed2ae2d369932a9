package replay

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
)

func schemeOf(players, buttons int) input.Scheme {
	scheme := input.Scheme{Players: players, HasAim: players > 2}
	for i := range buttons {
		scheme.Buttons = append(scheme.Buttons, input.Button{Name: fmt.Sprint("button ", buttons-i)})
	}
	return scheme
}

func TestInputsOfAnyLayoutComeBackThroughRewindsAndFaults(t *testing.T) {
	schemes := []input.Scheme{{}, schemeOf(0, 1), schemeOf(2, 3), schemeOf(4, input.MaxButtons)}
	players := make([]input.RandomPlayer, len(schemes))
	random := rand.New(rand.NewPCG(3, 4))
	h, file := begin(), &memoryFile{}
	recorder := h.Record(file)
	var want []input.Step
	for range 300 {
		// One record may have steps of several layouts, as when a loop plays them again.
		steps := make([]input.Step, 1+random.IntN(StepsPerHash))
		which := random.IntN(len(schemes))
		for i := range steps {
			if random.IntN(20) == 0 {
				which = random.IntN(len(schemes))
			}
			steps[i] = players[which].Next(random, schemes[which])
		}
		want = append(want, steps...)
		h.AddSteps(steps, 0, checkpointAt(len(want)))
		if random.IntN(4) == 0 {
			want = want[:len(want)-random.IntN(len(steps))]
			h.Cut(h.At(len(want)))
		}
		if tick := random.IntN(len(want)); h.Inputs.At(tick) != want[tick] {
			t.Fatalf("the input at tick %d of %d is another", tick, len(want))
		}
	}
	failed := input.NewStep("only here", input.Players{1: {Pressed: input.DeclaredButton(0), Seat: input.Seat{Joined: true, Source: input.PadSource(15)}}})
	h.AddFault(failed, "boom")
	testkit.Must(t, recorder.Close())

	again, err := read(file.Bytes())
	testkit.Must(t, err)
	if fault, _ := again.FinalFault(); !slices.Equal(again.Inputs.All(), want) || fault.Input != failed {
		t.Errorf("%d inputs came back of %d, and the fault %+v", again.Inputs.Len(), len(want), fault)
	}
	if len(again.Inputs.layouts) != 4 {
		t.Errorf("the file has the layouts %q", again.Inputs.layouts)
	}
}

func TestAnInputCannotNameALayoutThatTheFileLacks(t *testing.T) {
	step := input.NewStep("jump", input.Players{})
	_, err := read(forge(begin().first, stepsRecord{inputs: packInputs([]input.Step{step}, []input.Layout{"jump"})}))
	testkit.WantError(t, err, "an input is out of range")
}

func TestInputsTakeLittleMemory(t *testing.T) {
	for _, c := range []struct {
		scheme       input.Scheme
		bytesPerStep int
	}{{input.Scheme{}, 3}, {schemeOf(4, 4), 8}} {
		var player input.RandomPlayer
		random := rand.New(rand.NewPCG(1, 1))
		h, steps, size := begin(), make([]input.Step, StepsPerHash), 0
		for range 100 {
			for i := range steps {
				steps[i] = player.Next(random, c.scheme)
			}
			size += len(h.pack(steps...).bytes) + int(unsafe.Sizeof(batch{}))
		}
		if size > c.bytesPerStep*100*StepsPerHash {
			t.Errorf("%d players take %d bytes in %d steps", c.scheme.PlayerCount(), size, 100*StepsPerHash)
		}
	}
}
