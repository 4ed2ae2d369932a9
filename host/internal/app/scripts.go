package app

import (
	"cmp"

	"windfall/host/internal/vm/script"
)

// scripts decides which scripts should run: those on disk or, if they are refused, the last that worked.
type scripts struct {
	// newest is the program on disk, or nil if that could not be read.
	newest *script.Program
	// lastGood is the last program that a run accepted, or nil if none has.
	lastGood *script.Program
	// refusal is why the scripts on disk are not the ones in force, or nil.
	refusal error
}

// update takes what is on disk now, and reports whether it differs from the newest program.
func (s *scripts) update(program *script.Program, unreadable error) (changed bool) {
	if program != nil && s.newest != nil && len(program.Changes(s.newest)) == 0 {
		return false
	}
	s.newest = program
	s.refusal = unreadable
	return true
}

// preferred returns the program to try first, or nil if there is none.
func (s *scripts) preferred() *script.Program { return cmp.Or(s.newest, s.lastGood) }

// noteResult notes how a try went. It returns the program to try next, or nil if this one worked or was the last.
func (s *scripts) noteResult(program *script.Program, refusal error) (fallback *script.Program) {
	if program == s.newest {
		s.refusal = refusal
	}
	if refusal == nil {
		s.lastGood = program
	}
	if program == s.lastGood {
		return nil
	}
	return s.lastGood
}

// use calls try with the preferred program and, if that is refused, with the fallback.
func (s *scripts) use(try func(*script.Program) error) {
	program := s.preferred()
	for program != nil {
		program = s.noteResult(program, try(program))
	}
}
