package session

import (
	"cmp"
	"maps"

	"windfall/host/internal/savedata"
	"windfall/host/internal/timeline"
)

// Summary is how a run stands. Its JSON names are part of the command line's contract.
type Summary struct {
	Ticks    int  `json:"ticks"`
	Finished bool `json:"finished"`
	// Score is nil until the run has finished.
	Score *float64 `json:"score"`
	Seed  int64    `json:"seed"`
	Mode  string   `json:"mode"`
	// Pacing is nil for a run that had no scheduler.
	*Pacing
	Hash  string `json:"hash"`
	State any    `json:"state"`
	// Options has those that differ from their defaults.
	Options savedata.Value `json:"options,omitempty"`
	// Saved is the game's saved data as the run has left it, and ModsSaved that of each mod which has any.
	Saved     savedata.Values            `json:"saved"`
	ModsSaved map[string]savedata.Values `json:"mods_saved,omitempty"`
}

// Pacing is what a scheduler counted.
type Pacing struct {
	Frames int `json:"frames"`
	Panics int `json:"panics"`
}

// SummaryOf describes the last good step of a run, and returns the fault that saving it uncovers, if any.
func SummaryOf(run *timeline.Run) (Summary, error) {
	checkpoint, err := run.Checkpoint()
	setup := run.Rules().Setup()
	saved := run.Saved().Only(run.Program().Mods())
	summary := Summary{
		Ticks:     checkpoint.Tick,
		Finished:  checkpoint.Finished,
		Seed:      setup.Seed,
		Mode:      setup.Mode,
		Hash:      checkpoint.State.Hash(),
		State:     run.ExportState(),
		Options:   run.Rules().ChangedOptions(),
		Saved:     savedata.Values{},
		ModsSaved: saved.Mods,
	}
	maps.Copy(summary.Saved, saved.Game)
	if checkpoint.Finished {
		summary.Score = &checkpoint.Score
	}
	return summary, err
}

// Summarize describes the last good step of a started session, and returns the
// fault that came after it, if any. It takes a run that is in its past to the end.
func (s *Session) Summarize() (Summary, error) {
	if s.playhead.active || s.run.InPast() {
		s.playhead.loop = nil
		if end := s.run.History().End().Tick; s.run.InPast() || s.playhead.Tick() != end {
			s.playhead.Seek(end)
		}
		s.playhead.PlayOn()
	}
	summary, err := SummaryOf(s.run)
	stats := s.Stats()
	summary.Pacing = &Pacing{stats.Frames, stats.Panics}
	return summary, cmp.Or(s.Fault(), err)
}
