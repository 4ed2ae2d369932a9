package app

import (
	"windfall/host/internal/notice"
	"windfall/host/internal/scene"
)

// maxSavingShots bounds the pictures in memory, however fast the key is pressed.
const maxSavingShots = 8

// screenshots are written on other goroutines, since that takes several frames.
type screenshots struct {
	app   *App
	asked bool
	// saving has the outcomes to come, oldest first.
	saving []chan savedShot
}

type savedShot struct {
	path string
	err  error
}

// ask has the next frame saved.
func (s *screenshots) ask() {
	s.asked = true
	// The news may be the path of the last screenshot, which should not be in this one.
	s.app.notices.Clear(notice.News)
}

func (s *screenshots) takeIfAsked(view scene.Scene) {
	if !s.asked {
		return
	}
	s.asked = false
	if len(s.saving) == maxSavingShots {
		s.awaitOldest()
	}
	a := s.app
	picture, now := a.platform.Capture(view), a.platform.Now()
	outcome := make(chan savedShot, 1)
	s.saving = append(s.saving, outcome)
	go func() {
		path, err := a.profile.SaveScreenshot(picture, now)
		outcome <- savedShot{path, err}
	}()
}

// reportSaved tells of the oldest screenshot, if that is done. It never waits.
func (s *screenshots) reportSaved() {
	if len(s.saving) > 0 && len(s.saving[0]) > 0 {
		s.awaitOldest()
	}
}

func (s *screenshots) awaitAll() {
	for len(s.saving) > 0 {
		s.awaitOldest()
	}
}

func (s *screenshots) awaitOldest() {
	saved := <-s.saving[0]
	s.saving = s.saving[1:]
	if saved.err != nil {
		s.app.notices.Add(notice.Warning, "cannot save the screenshot: "+saved.err.Error())
	} else {
		s.app.notices.Add(notice.News, "Saved "+saved.path)
	}
}
