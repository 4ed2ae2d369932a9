package session

import "cmp"

// Summary is how a run stands. Its JSON names are part of the command line's contract.
type Summary struct {
	Ticks    int  `json:"ticks"`
	Finished bool `json:"finished"`
	// Score is nil until the run has finished.
	Score  *float64 `json:"score"`
	Seed   int64    `json:"seed"`
	Mode   string   `json:"mode"`
	Frames int      `json:"frames"`
	Panics int      `json:"panics"`
	Hash   string   `json:"hash"`
	State  any      `json:"state"`
}

// Summarize describes the last good step of a started session, and returns the
// fault that came after it, if any.
func (s *Session) Summarize() (Summary, error) {
	checkpoint, err := s.run.Checkpoint()
	stats := s.loop.Stats()
	summary := Summary{
		Ticks:    checkpoint.Tick,
		Finished: checkpoint.Finished,
		Seed:     s.Setup().Seed,
		Mode:     s.Setup().Mode,
		Frames:   stats.Frames,
		Panics:   stats.Panics,
		Hash:     checkpoint.State.Hash(),
		State:    s.run.ExportState(),
	}
	if checkpoint.Finished {
		summary.Score = &checkpoint.Score
	}
	return summary, cmp.Or(s.fault, err)
}
