package session

import (
	"fmt"

	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/vm/script"
	"windfall/loop"
)

// Event is something that happened in a session, for its driver to show, play or act on.
// It is one of the types below.
type Event interface{ isEvent() }

// Printed is a line that the scripts printed at a tick.
type Printed struct {
	Line string
	Tick int
}

// Played is a sound that the scripts asked for.
type Played struct{ Sound scene.Sound }

// Shook is a shake of the screen that the scripts asked for, in units of the field.
type Shook struct{ Distance float32 }

// Warned is a mistake that does not stop the scripts. Each comes once for each version of them.
type Warned struct{ Err error }

// FrameEnded comes when all the steps of a frame have run.
type FrameEnded struct{ Frame loop.Frame }

// Resimulated tells how Loop.Resimulate went. Refusal is nil if the program took over.
type Resimulated struct {
	Program *script.Program
	Refusal error
}

func (Printed) isEvent()     {}
func (Played) isEvent()      {}
func (Shook) isEvent()       {}
func (Warned) isEvent()      {}
func (FrameEnded) isEvent()  {}
func (Resimulated) isEvent() {}

// TakeEvents returns, in order, the events that no call has returned yet.
func (s *Session) TakeEvents() []Event {
	events := s.events
	s.events = nil
	return events
}

func (s *Session) emit(event Event) { s.events = append(s.events, event) }

// emitOutput turns what a program's scripts have done into events. Fault is what stopped them, if anything.
func (s *Session) emitOutput(program *script.Program, fault error) {
	if !s.isFork {
		for _, line := range s.out.Lines {
			s.emit(Printed{line, s.Progress().Tick})
		}
	}
	if !s.demo {
		for _, sound := range s.out.Sounds {
			s.emit(Played{sound})
		}
	}
	if s.out.Shake > 0 {
		s.emit(Shook{s.out.Shake})
	}
	s.slips.follow(program)
	// A misspelt name may be the cause of the fault, so it is told beside that too.
	s.emitSlips(fault)
	s.emitWarnings(program, s.out.Warnings, fault)
	s.out = rules.Output{Lines: s.out.Lines[:0], Sounds: s.out.Sounds[:0]}
}

func (s *Session) emitWarnings(program *script.Program, warnings []rules.Warning, fault error) {
	for _, warning := range warnings {
		if warning.ShouldReport(fault) && s.warnings.isFirst(program, warning.Identity()) {
			s.emit(Warned{warning.Fault(program)})
		}
	}
	if s.warnings.hasMore && !s.warnings.toldOfMore {
		s.warnings.toldOfMore = true
		s.emit(Warned{fmt.Errorf("the scripts have more than %d warnings, and the rest are not listed", maxWarnings)})
	}
}

// emitSlips tells of those in the newest scripts once they are known. Only a fault waits for them.
func (s *Session) emitSlips(fault error) {
	program := s.slips.untold
	if program == nil || s.isFork || fault == nil && rules.IsProofreading(program) {
		return
	}
	s.slips.untold = nil
	s.emitWarnings(program, rules.Proofread(program, s.Declared()), fault)
}

// slipsToTell follows the versions of the scripts, so that the slips in each are told once.
type slipsToTell struct {
	fingerprint string
	untold      *script.Program
}

func (s *slipsToTell) follow(program *script.Program) {
	if fingerprint := program.Fingerprint(); fingerprint != s.fingerprint {
		*s = slipsToTell{fingerprint, program}
	}
}

// maxWarnings bounds a script that makes up a new name in every step.
const maxWarnings = 100

// givenWarnings are those that have been given about one version of the scripts.
type givenWarnings struct {
	fingerprint string
	keys        map[string]bool
	// hasMore is set once a warning has been left out.
	hasMore, toldOfMore bool
}

// isFirst reports whether a warning is yet to be given, and notes that it now is.
func (w *givenWarnings) isFirst(program *script.Program, key string) bool {
	if fingerprint := program.Fingerprint(); fingerprint != w.fingerprint {
		*w = givenWarnings{fingerprint: fingerprint, keys: map[string]bool{}}
	}
	if w.keys[key] {
		return false
	}
	if len(w.keys) == maxWarnings {
		w.hasMore = true
		return false
	}
	w.keys[key] = true
	return true
}
