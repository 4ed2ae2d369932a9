package rules

// SideGame is a game that is put at one checkpoint after another, so that looking at those cannot change a run.
type SideGame struct{ game *Game }

// at keeps the VM for as long as the rules stay the same, since loading them takes longer than restoring a state.
func (s *SideGame) at(r *Rules, at Checkpoint) (g *Game, err error) {
	if s.game == nil || s.game.rules != r {
		s.game, err = r.RestoreWithoutSnapshot(at, nil)
	} else {
		err = s.game.restoreInPlace(at)
	}
	if err != nil {
		s.game = nil
	}
	return s.game, err
}

// Read evaluates an expression at a checkpoint.
func (s *SideGame) Read(r *Rules, at Checkpoint, expression *Line) (Reading, error) {
	g, err := s.at(r, at)
	if err != nil {
		return Reading{}, err
	}
	return g.Read(expression)
}

// Counters returns what counters() reports at a checkpoint.
func (s *SideGame) Counters(r *Rules, at Checkpoint) (map[string]float64, error) {
	g, err := s.at(r, at)
	if err != nil {
		return nil, err
	}
	counters, err := g.Counters()
	if err != nil {
		s.game = nil // It may have stopped half-way through the call.
		return nil, err
	}
	return counters, nil
}
