package session

import (
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
)

const (
	// A change is fresh for this many ticks. One that is first noticed later was not played through, but jumped to.
	freshTicks = 15
	// jumpFade is the seconds in which the music changes after a jump.
	jumpFade = 0.1
)

// Soundtrack returns the music and the loops that belong with the picture on show. Its volumes are the caller's to set.
func (s *Session) Soundtrack() scene.Soundtrack {
	if s.run == nil {
		return scene.Soundtrack{}
	}
	// A seek passes ticks that nobody should hear, so what played before it goes on.
	if !s.playhead.seeking {
		s.soundtrack = s.soundtrackOnShow()
	}
	soundtrack := s.soundtrack
	if !s.runsForwards() {
		soundtrack.Loops = nil
	}
	return soundtrack
}

func (s *Session) soundtrackOnShow() scene.Soundtrack {
	tick := s.playhead.Tick()
	cues := s.run.Cues()
	switch {
	case s.demo && !s.isFork:
		cues = rules.Cues{Music: s.Declared().MusicCue()}
	case s.playhead.cachedFrame != nil:
		cues = s.run.CachedCues(tick)
	}
	return SoundtrackAt(cues, tick)
}

// SoundtrackAt returns what some cues sound like at a tick.
func SoundtrackAt(cues rules.Cues, tick int) scene.Soundtrack {
	soundtrack := scene.Soundtrack{Music: cueAt(cues.Music, tick)}
	for _, loop := range cues.Loops {
		soundtrack.Loops = append(soundtrack.Loops, cueAt(loop, tick))
	}
	return soundtrack
}

// runsForwards reports whether the game on show is one whose sounds are played.
func (s *Session) runsForwards() bool {
	if s.demo || s.stoppedBy != nil || s.Progress().Finished {
		return false
	}
	p := s.playhead
	if !p.active {
		return s.Playing()
	}
	_, end := p.Span()
	return p.velocity > 0 && p.loop == nil && p.position < float64(end)
}

// cueAt works out how far a sound has come by a tick.
func cueAt(cue rules.Cue, tick int) scene.Cue {
	heard := scene.Cue{Sound: cue.Sound, ID: cue.ID, Began: cue.Began, Fade: cue.Fade}
	// A frame may run several steps, and must not cost a new sound its beginning.
	if age := tick - cue.Began; age > freshTicks {
		heard.Position = float64(age) / StepsPerSecond * float64(cue.Pitch)
	}
	if tick-cue.Changed > freshTicks {
		heard.Fade = jumpFade
	}
	return heard
}
