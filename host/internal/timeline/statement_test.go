package timeline

import (
	"bytes"
	"io"
	"reflect"
	"testing"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
)

type bufferFile struct {
	*bytes.Buffer
	io.Closer
}

func TestAStatementIsKeptInAReplay(t *testing.T) {
	program := vm.Compile(testkit.Main(`
		stride = 1
		function init() state.x = 0 end
		function update() state.x = state.x + stride end`))
	run, err := Start(program, rules.Setup{}, true, nil)
	testkit.Must(t, err)
	var file bytes.Buffer
	recorder := run.History().Record(bufferFile{&file, io.NopCloser(nil)})
	testkit.Must(t, run.Step(Step{DT: FixedDT}, nil))

	for statement, want := range map[string]string{"state.x = = 1": "[console]:1:", "state.x = 5 error('no')": "no", "state.f = ('').gmatch('', '')": "cannot be saved"} {
		branch, err := run.Fork()
		testkit.Must(t, err)
		testkit.WantError(t, branch.Execute(statement), want)
	}
	branch, err := run.Fork()
	testkit.Must(t, err)
	testkit.Must(t, branch.Execute("state.x = state.x + 100 stride = 7"))
	testkit.Must(t, branch.Commit())
	testkit.Must(t, run.Step(Step{DT: FixedDT}, nil))
	_, err = run.Checkpoint()
	testkit.Must(t, err)
	testkit.Must(t, recorder.Close())

	history, err := replay.Read(&file)
	testkit.Must(t, err)
	again, err := Verify(history, func(int) error { return nil })
	testkit.Must(t, err)
	if got := again.ExportState(); !reflect.DeepEqual(got, run.ExportState()) || !reflect.DeepEqual(got, map[string]any{"x": 102.0}) {
		t.Errorf("the replay ends in %v, and the run in %v", got, run.ExportState())
	}
	if again.ScoringNotes()&replay.Edited == 0 {
		t.Errorf("the replay has the notes %b", again.ScoringNotes())
	}
}
