package rules

import (
	"maps"

	"windfall/host/internal/vm"
)

// statementFile is what a fault calls a statement that was run between two steps.
const statementFile = "[console]"

// Execute runs some Lua between two steps, in a new game. It touches no running one. Only what
// the statement does to the state is kept, since nothing else would survive a rewind.
func (r *Rules) Execute(statement string, from Checkpoint, out *Output) (*Game, Checkpoint, error) {
	// The statement joins the program for the moment, so that a fault can quote it.
	files := maps.Clone(r.program.Files())
	files[statementFile] = []byte(statement)
	withStatement := *r
	withStatement.program = vm.Recompile(r.program, files)
	file := withStatement.program.File(statementFile)
	if file.Fault != nil {
		return nil, Checkpoint{}, file.Fault
	}
	scratch, err := withStatement.RestoreWithoutSnapshot(from, nil)
	if err != nil {
		return nil, Checkpoint{}, err
	}
	scratch.out = out
	clear(scratch.savedCopies)
	scratch.mayChangeRun = true
	err = scratch.vm.Protect(func() error {
		scratch.vm.Call(scratch.vm.L.NewFunctionFromProto(file.Code.Proto))
		return nil
	})
	if err != nil {
		return nil, Checkpoint{}, err
	}
	after, err := scratch.Save()
	if err != nil {
		return nil, Checkpoint{}, err
	}
	g, err := r.Restore(after)
	return g, after, err
}
