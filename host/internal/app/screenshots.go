package app

import (
	"fmt"

	"windfall/host/internal/scene"
)

// screenshots are written on other goroutines, since that takes several frames.
type screenshots struct {
	asked bool
	// saving has the outcomes to come, oldest first.
	saving []chan savedShot
}

type savedShot struct {
	path string
	err  error
}

// maxSavingShots bounds the pictures in memory, however fast the key is pressed.
const maxSavingShots = 8

func (a *App) takeScreenshot(view scene.Scene) {
	if len(a.screenshots.saving) == maxSavingShots {
		a.awaitScreenshot()
	}
	picture, now, outcome := a.platform.Capture(view), a.platform.Now(), make(chan savedShot, 1)
	a.screenshots = screenshots{saving: append(a.screenshots.saving, outcome)}
	go func() {
		path, err := a.profile.SaveScreenshot(picture, now)
		outcome <- savedShot{path, err}
	}()
}

func (a *App) followScreenshots() {
	if saving := a.screenshots.saving; len(saving) > 0 && len(saving[0]) > 0 {
		a.awaitScreenshot()
	}
}

func (a *App) awaitScreenshot() {
	saved := <-a.screenshots.saving[0]
	if a.screenshots.saving = a.screenshots.saving[1:]; saved.err != nil {
		a.complain(fmt.Errorf("cannot save the screenshot: %w", saved.err))
	} else {
		a.announce("Saved " + saved.path)
	}
}
