package session

import (
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/vm/inspect"
	"windfall/host/internal/vm/script"
)

// Inspect keeps the run itself at the playhead, even going backwards, so that its state is the one on show.
func (s *Session) Inspect(on bool) {
	if s.inspected = on; on && s.playhead != nil && s.playhead.glimpse != nil {
		s.reach(nil)
	}
}

// Outline lists the state and, below it, the tables whose paths are open.
func (s *Session) Outline(open map[string]bool) []inspect.Row {
	if s.run == nil {
		return nil
	}
	return s.run.Outline(open)
}

// HasHitboxes reports whether there are rules, and they draw hitboxes.
func (s *Session) HasHitboxes() bool { return s.run != nil && s.run.HasHitboxes() }

// Hitboxes returns what the rules draw over the step on show. A fault in that is only a warning.
func (s *Session) Hitboxes() []scene.Item {
	if s.run == nil {
		return nil
	}
	items, fault := s.run.Hitboxes()
	if fault != nil {
		s.warnOnce(s.Program(), "hitboxes", func() error { return fault })
	}
	return items
}

// Reproduce returns the fault that a history ends on, by taking that step again. The playhead must be at the end.
func (s *Session) Reproduce() error {
	s.Land()
	return s.run.Reproduce()
}

// warnings are those that have been given about one version of the scripts.
type warnings struct {
	fingerprint string
	given       map[string]bool
}

// maxWarnings bounds a script that makes up a new name in every step.
const maxWarnings = 100

func (s *Session) warnOnce(program *script.Program, key string, warning func() error) {
	if fingerprint := program.Fingerprint(); fingerprint != s.warnings.fingerprint {
		s.warnings = warnings{fingerprint, map[string]bool{}}
	}
	if given := s.warnings.given; s.options.Warn != nil && !given[key] && len(given) < maxWarnings {
		given[key] = true
		s.options.Warn(warning())
	}
}

// warnOfDoubts takes them out of an output. They are worth hearing beside a fault too, whose cause they may be.
func (s *Session) warnOfDoubts(program *script.Program, out *rules.Output, fault error) {
	for _, doubt := range out.NameWarnings {
		if doubt.ShouldReport(fault) {
			s.warnOnce(program, doubt.Message, func() error { return doubt.Fault(program) })
		}
	}
	out.NameWarnings = nil
}
