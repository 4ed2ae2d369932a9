package session

import (
	"fmt"

	"windfall/host/internal/rules"
	"windfall/host/internal/vm/script"
)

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

// emitProofreading warns of the misspelt names in the newest scripts, once proofreading has ended. After a fault, it waits for the end.
func (s *Session) emitProofreading(fault error) {
	program := s.proofreading.unreported
	if program == nil || s.isFork || fault == nil && rules.IsProofreading(program) {
		return
	}
	s.proofreading.unreported = nil
	s.emitWarnings(program, rules.Proofread(program, s.Declared()), fault)
}

// proofreading follows the versions of the scripts, so that the misspelt names in each are reported once.
type proofreading struct {
	fingerprint string
	unreported  *script.Program
}

func (p *proofreading) follow(program *script.Program) {
	if fingerprint := program.Fingerprint(); fingerprint != p.fingerprint {
		*p = proofreading{fingerprint, program}
	}
}

// maxWarnings bounds a script that makes up a new name in every step.
const maxWarnings = 100

// givenWarnings are the warnings that have been given about one version of the scripts.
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
