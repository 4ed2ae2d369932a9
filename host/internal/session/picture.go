package session

import (
	"reflect"

	"windfall/host/internal/scene"
	"windfall/host/internal/timeline"
)

// Scene returns the game as the latest frame should show it.
func (s *Session) Scene() scene.Scene {
	if s.run == nil {
		return scene.Scene{}
	}
	if picture := s.previewPicture(); picture != nil {
		// With an alpha below 1, a changed value would be drawn only part of the way to its new one.
		return scene.Scene{Game: picture, Alpha: 1}
	}
	if s.playhead.active {
		return s.playhead.scene()
	}
	return scene.Scene{Game: s.run.Items(), Alpha: s.presentAlpha()}
}

func (s *Session) presentAlpha() float32 {
	hasNextStep := s.options.Scheduler.Rate != 0 && s.stoppedBy == nil && s.owedStep == nil && !s.Progress().Finished
	// Part of a step would show a value that a statement has set only part of the way there.
	if !hasNextStep || s.run.FollowsStatement() {
		return 1
	}
	return float32(s.frame.scheduled.Alpha)
}

// Preview returns the last reload's preview while the run stands still at the reload's tick, or else nil.
func (s *Session) Preview() *timeline.Preview {
	if s.run == nil || s.Playing() || !s.playhead.standsStill() {
		return nil
	}
	return s.run.Preview()
}

// previewPicture is nil if it would only repeat the run's own, so a save that changes nothing moves nothing.
func (s *Session) previewPicture() []scene.Item {
	preview := s.Preview()
	if preview == nil || reflect.DeepEqual(preview.Picture(), s.run.Items()) {
		return nil
	}
	return preview.Picture()
}

// Hitboxes returns what the rules draw over the step on show. A fault in hitboxes() is only a warning.
func (s *Session) Hitboxes() []scene.Item {
	var items []scene.Item
	var fault error
	s.await(func() { items, fault = s.run.Hitboxes() })
	if fault != nil && s.warnings.isFirst(s.run.Program(), "hitboxes") {
		s.emit(Warned{fault})
	}
	return items
}
