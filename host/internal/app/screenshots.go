package app

import (
	"windfall/host/internal/notice"
	"windfall/host/internal/scene"
)

// screenshots saves the next picture that is drawn.
type screenshots struct {
	app   *App
	asked bool
}

// ask requests a screenshot of the next frame.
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
	a := s.app
	picture, now := a.platform.Capture(view), a.platform.Now()
	a.exports.start(func() exported {
		path, err := a.profile.SaveScreenshot(picture, now)
		return exported{what: "screenshot", path: path, err: err}
	})
}
