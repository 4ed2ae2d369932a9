package timeline

import (
	"slices"

	"windfall/host/internal/replay"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// IsPractice reports whether the run stays off the main score table, for what happened to it or because the scripts say so.
func (r *Run) IsPractice() bool {
	return r.Progress().Practice || r.ScoringNotes()&replay.Practice != 0
}

// ScoringNotes returns the history's notes, without Edited if no edit changed the code or the state.
func (r *Run) ScoringNotes() replay.Notes {
	history := r.History()
	// A run that keeps no history has only the note.
	if history.Notes&replay.Edited == 0 || len(history.Edits) == 0 {
		return history.Notes
	}
	for edit := range slices.Backward(history.Edits) {
		if !history.EditKeptState(edit) || r.codeAfter(edit) != r.Program().CodeFingerprint() {
			return history.Notes
		}
	}
	return history.Notes &^ replay.Edited
}

// codeAfter returns the fingerprint of the code after that many edits. It compiles the scripts if rememberCode has not seen them.
func (r *Run) codeAfter(edits int) string {
	if code, known := r.codeByEdits[edits]; known {
		return code
	}
	return vm.Recompile(r.Program(), r.History().Scripts(edits)).CodeFingerprint()
}

// rememberCode is for the program of the history's last edit.
func (r *Run) rememberCode(program *script.Program) {
	if r.codeByEdits == nil {
		r.codeByEdits = map[int]string{}
	}
	r.codeByEdits[len(r.History().Edits)] = program.CodeFingerprint()
}
