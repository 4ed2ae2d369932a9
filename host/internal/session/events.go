package session

import (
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
	s.proofreading.follow(program)
	// A misspelt name may be the cause of the fault, so it is told beside that too.
	s.emitProofreading(fault)
	s.emitWarnings(program, s.out.Warnings, fault)
	s.out = rules.Output{Lines: s.out.Lines[:0], Sounds: s.out.Sounds[:0]}
}
