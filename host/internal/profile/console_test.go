package profile

import (
	"fmt"
	"slices"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
)

func TestVersion1OfTheConsolesHistoryOpensAndTakesLinesFromTwoGames(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "console.json", string(read(t, "testdata", "v1", "console.json")))
	p, other := open(t, dir), open(t, dir)
	p.AddConsoleLine("1 + 1")
	p.Flush()
	other.AddConsoleLine("watch #state.objects > 3")
	other.Flush()
	p.wantTold(t)
	want := []string{"state.name = \"Éva\" -- a comment\nstate.lives = 2", "state.lives", "1 + 1", "watch #state.objects > 3"}
	if got := open(t, dir).ConsoleLines(); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTheConsolesHistoryKeepsTheLatestLines(t *testing.T) {
	p := open(t, "")
	for i := range maxConsoleLines + 2 {
		p.AddConsoleLine(fmt.Sprint(i))
	}
	if lines := p.ConsoleLines(); len(lines) != maxConsoleLines || lines[0] != "2" {
		t.Errorf("it has %d lines, from %q", len(lines), lines[0])
	}
	manual.WantLimit(t, "console-history", maxConsoleLines)
}
