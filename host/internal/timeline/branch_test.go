package timeline

import (
	"bytes"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/testkit"
)

// forkAndPlay reloads a branch from tick 40 to rules that go faster, and plays it to tick 75.
func forkAndPlay(t *testing.T, run *Run) *Branch {
	branch := run.ForkAt(run.History().At(40))
	for arrived := false; !arrived; {
		var err error
		arrived, err = branch.Reach()
		testkit.Must(t, err)
	}
	testkit.Must(t, branch.Reload(rulesOf("state.x = state.x + 5", ""), nil))
	for branch.Progress().Tick < 75 {
		testkit.Must(t, branch.Step(Step{input.Step{X: input.Axis(branch.Progress().Tick % 7)}, FixedDT}))
	}
	return branch
}

func TestADroppedBranchLeavesNoTrace(t *testing.T) {
	r := record(t, rulesOf("", ""))
	r.playTo(100)
	r.load()
	file := bytes.Clone(r.file.Bytes())

	copied, err := forkAndPlay(t, r.Run).Detach()
	testkit.Must(t, err)
	testkit.Must(t, copied.Step(Step{DT: FixedDT}, nil))
	testkit.Must(t, copied.Reload(rulesOf("state.x = 0", ""), false, nil))

	r.load()
	if copied.Progress().Tick != 76 || hash(t, r.Run) != r.hashes[100] || !bytes.Equal(file, r.file.Bytes()) {
		t.Errorf("the copy is at %+v, and the run at %+v", copied.Progress(), r.Progress())
	}
}

func TestACommittedBranchIsTheRunThatWouldHaveBeenPlayed(t *testing.T) {
	r := record(t, rulesOf("", ""))
	r.playTo(100)
	hash(t, r.Run)
	testkit.Must(t, forkAndPlay(t, r.Run).Commit())
	r.playTo(120)

	direct := record(t, rulesOf("", ""))
	direct.playTo(40)
	direct.edit(rulesOf("state.x = state.x + 5", ""))
	direct.playTo(120)

	verified, err := verify(r.load())
	testkit.Must(t, err)
	if end := verified.History().End(); end != (replay.Moment{Tick: 120, Edits: 1}) || hash(t, verified) != direct.hashes[120] {
		t.Errorf("the file ends at %+v, in another state", end)
	}
}
