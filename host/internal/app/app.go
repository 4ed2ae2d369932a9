// Package app is the game as a player meets it: events in, a scene out.
// It reaches the window only through Platform, so tests run it without one.
package app

import (
	"cmp"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/profile"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/session"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm"
)

// listenInterval is how long a frame's steps may keep the window from listening.
const listenInterval = 30 * time.Millisecond

// Platform is a window and its clock.
type Platform interface {
	Poll() input.Events
	Now() time.Time
	Draw(scene.Scene)
	Play(scene.Sound)
	Surround(scene.Surroundings)
	// KeyName returns what is printed on a key, which depends on the keyboard's layout.
	KeyName(input.Key) string
}

// Options configure an App.
type Options struct {
	// Session's Input, Play, Shake and AfterStep are the app's to set.
	Session session.Options
	// Mode is the one to begin with, and NextSetup is asked once for each run.
	Mode      string
	NextSetup func(mode string) rules.Setup
	SkipTitle bool
	// ProfileDir holds the player's files. Without one, nothing is stored.
	ProfileDir string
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
	profile  *profile.Profile

	// running is the program in force, and newest the one on disk.
	running, newest *vm.Program
	// refusal is why the scripts on disk are not the ones in force.
	refusal  error
	reported error

	// onTitle is set while the run is only a demonstration behind the menus.
	onTitle bool
	mode    string
	run     runNotes

	polled  time.Time
	devices devices
	latch   input.Latch
	menus   menus
	notices notices
	shake   shake
	stats   statsOverlay
	canvas  ui.Canvas
}

// New shows the title or starts a run. If the scripts are broken, it shows why and waits for an edit.
func New(platform Platform, options Options) (*App, error) {
	a := &App{platform: platform, options: options, mode: options.Mode, onTitle: !options.SkipTitle}
	options.Session.Input = a.latch.Take
	options.Session.Play = a.play
	options.Session.Shake = func(distance float32) { a.shake.start(distance, platform.Now()) }
	options.Session.AfterStep = a.listenIfLate
	var err error
	if a.session, err = session.New(options.Session); err != nil {
		return nil, err
	}
	a.profile = profile.Open(options.ProfileDir, a.warn)
	a.apply(options.First)
	if _, err := a.session.Declared().FindMode(options.Mode); err != nil {
		return nil, err
	}
	// The first drawing loads sprites and shaders. It is slow, so it comes before the clock starts.
	a.show()
	return a, nil
}

// Frame runs one frame.
func (a *App) Frame() {
	a.poll()
	a.applyPendingEdit()
	a.advance()
	a.show()
}

// Close stores what is not stored yet.
func (a *App) Close() { a.profile.Close() }

// Session returns the session that the app drives.
func (a *App) Session() *session.Session { return a.session }

// Trouble returns the error that is on screen, or nil.
func (a *App) Trouble() error { return cmp.Or(a.refusal, a.session.Fault()) }

func (a *App) poll() {
	a.polled = a.platform.Now()
	events, settings := a.platform.Poll(), a.profile.Settings()
	gestures := a.menus.navigator.Read(events, settings.Bindings, a.polled)
	events.Stick = events.Stick.Beyond(float64(settings.DeadZone) / 100)
	wasLive := a.live()
	a.latch.Feed(events, settings.Bindings)
	a.watchDevices(events)
	for _, gesture := range gestures {
		a.handle(gesture)
	}
	if !wasLive || !a.live() {
		a.latch.DropPresses()
	}
	if events.Close {
		a.session.Stop()
	}
}

// live reports whether the player's input goes to the rules.
func (a *App) live() bool { return !a.onTitle && a.session.Playing() }

// listenIfLate lets pause and close end a burst of slow steps. A finished
// run ends it anyway, and must be recorded before a key can replace it.
func (a *App) listenIfLate() {
	if a.platform.Now().Sub(a.polled) >= listenInterval && !a.session.Progress().Finished {
		a.poll()
	}
}

func (a *App) handle(g ui.Gesture) {
	switch {
	case a.devices.away: // a gamepad is heard even while another program has the focus
	case a.inMenu() && a.isDeafTo(g.Key):
	case a.capturing():
		a.capture(g.Key)
	case g.Key == input.KeyF3:
		a.stats.visible = !a.stats.visible
	case g.Key == input.KeyF5:
		a.restart()
	case g.Key == input.KeyF11:
		setter(a, fullscreen)(!a.profile.Settings().Fullscreen)
	case a.inMenu():
		a.workMenu(g)
	case g.Key == input.KeyEscape, g.Key == input.PadStart, g.Action == ui.Click && onPauseButton(g.X, g.Y):
		a.pause()
	}
}

func (a *App) advance() {
	began := a.platform.Now()
	a.applySpeed()
	a.session.Tick(began)
	a.stats.record(a.session.Frame(), a.platform.Now().Sub(began))
	a.followEnding()
	a.reportTrouble()
}

func (a *App) reportTrouble() {
	if trouble := a.Trouble(); trouble != a.reported {
		if a.reported = trouble; trouble != nil {
			a.options.Report(trouble)
		}
	}
}
