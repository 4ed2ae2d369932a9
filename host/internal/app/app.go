// Package app is the game as a player meets it: events in, a scene out.
// It reaches the window only through Platform, so tests run it without one.
package app

import (
	"cmp"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/session"
	"windfall/host/internal/vm"
)

const (
	// listenInterval is how long a frame's steps may keep the window from listening.
	listenInterval = 30 * time.Millisecond
	// retryDelay keeps a last, late press of the action key from skipping the score.
	retryDelay = 700 * time.Millisecond
)

// Platform is a window and its clock.
type Platform interface {
	Poll() input.Events
	Now() time.Time
	Draw(scene.Scene)
	Play(scene.Sound)
}

// Options configure an App.
type Options struct {
	// Session's Input, Play and AfterStep are the app's to set.
	Session session.Options
	// NextSetup is asked once for each run.
	NextSetup func() rules.Setup
	// First is the scripts at launch, and Edits each later version.
	First Edit
	Edits <-chan Edit
	// Report hears of every error that goes on screen.
	Report func(error)
}

// App runs the game in a window.
type App struct {
	platform Platform
	options  Options
	session  *session.Session
	bindings input.Bindings
	latch    input.Latch

	// running is the program in force, and newest the one on disk.
	running, newest *vm.Program
	// refusal is why the scripts on disk are not the ones in force.
	refusal  error
	reported error

	polled, lastPlaying time.Time
	notice              notice
	stats               statsOverlay
	overlay             []scene.Item
}

// New starts a run. If the scripts are broken, it shows why and waits for an edit.
func New(platform Platform, options Options) (*App, error) {
	a := &App{platform: platform, options: options, bindings: input.DefaultBindings()}
	options.Session.Input = a.latch.Take
	options.Session.Play = platform.Play
	options.Session.AfterStep = a.listenIfLate
	var err error
	if a.session, err = session.New(options.Session); err != nil {
		return nil, err
	}
	a.apply(options.First)
	// The first drawing loads sprites and shaders. It is slow, so it comes before the clock starts.
	platform.Draw(a.scene())
	return a, nil
}

// Frame runs one frame.
func (a *App) Frame() {
	a.poll()
	a.applyPendingEdit()
	a.advance()
	a.platform.Draw(a.scene())
}

// Session returns the session that the app drives.
func (a *App) Session() *session.Session { return a.session }

// Trouble returns the error that is on screen, or nil.
func (a *App) Trouble() error { return cmp.Or(a.refusal, a.session.Fault()) }

func (a *App) poll() {
	a.polled = a.platform.Now()
	events := a.platform.Poll()
	wasPlaying := a.session.Playing()
	a.latch.Feed(events, a.bindings)
	for _, key := range events.Pressed {
		a.press(key)
	}
	if !wasPlaying || !a.session.Playing() {
		a.latch.DropPresses()
	}
	if events.Close {
		a.session.Stop()
	}
}

// listenIfLate lets pause and close end a burst of slow steps.
func (a *App) listenIfLate() {
	if a.platform.Now().Sub(a.polled) >= listenInterval {
		a.poll()
	}
}

func (a *App) press(key input.Key) {
	finished := a.session.Progress().Finished
	switch {
	case key == input.KeyF3:
		a.stats.visible = !a.stats.visible
	case key == input.KeyF5,
		key == input.KeyEnter && finished,
		key == input.KeySpace && finished && a.polled.Sub(a.lastPlaying) >= retryDelay:
		a.restart()
	case key == input.KeyEscape && (a.session.Playing() || a.session.Paused()):
		a.session.SetPaused(!a.session.Paused())
	}
}

func (a *App) advance() {
	began := a.platform.Now()
	if a.session.Playing() {
		a.lastPlaying = began
	}
	a.session.Tick(began)
	a.stats.record(a.session.Frame(), a.platform.Now().Sub(began))
	a.reportTrouble()
}

func (a *App) reportTrouble() {
	if trouble := a.Trouble(); trouble != a.reported {
		if a.reported = trouble; trouble != nil {
			a.options.Report(trouble)
		}
	}
}
