package docs

import (
	"fmt"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/tests/internal/gametest"
)

func TestThePaddleFromLoveCatchesACoin(t *testing.T) {
	g := playExample(t, "from-love-coins", "coins/main.lua")
	g.Step(1)
	coinX := float64(g.Scene().Game[0].Current.X)
	for range 140 {
		g.Input.X = 100
		if g.Number("paddle.x") > coinX {
			g.Input.X = -100
		}
		g.Step(1)
	}
	wantShown(t, g, "Score: 1")
}

func TestTheSequenceInPlaceOfACoroutineSaysGoAndFades(t *testing.T) {
	g := gametest.Start(t, testkit.Files("main.lua", manual.Example(t, "from-love-sequence")), 1, gametest.Options{})
	g.Step(59)
	wantShown(t, g, "Ready")
	g.Step(2)
	wantShown(t, g, "Go!")
	g.Step(30)
	g.Want(gametest.Numbers{"sign.opacity": 0})
}

func TestWindfallHasEachNameThatReplacesOneOfLoves(t *testing.T) {
	var assertions strings.Builder
	for _, entry := range manual.Listed(t, "from-love-calls") {
		for _, name := range entry.Mentions {
			fmt.Fprintf(&assertions, "assert(%s ~= nil, %q)\n", name, name+" does not exist")
		}
	}
	gametest.Start(t, testkit.Main("function update()\n"+assertions.String()+"end"), 1, gametest.Options{}).Step(1)
}
