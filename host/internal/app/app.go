// Package app is the game as a player meets it: events in, a scene out.
// It reaches the window only through Platform, so tests run it without one.
package app

import (
	"cmp"
	"errors"
	"image"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/session"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/script"
)

// listenInterval is how long a frame's steps may keep the window from listening.
const listenInterval = 30 * time.Millisecond

// Platform is a window and its clock.
type Platform interface {
	Poll() input.Events
	Now() time.Time
	// Wait passes time, and keeps what happens meanwhile for the next Poll.
	Wait(time.Duration)
	Draw(scene.Scene)
	// Capture returns the field as Draw would show it.
	Capture(scene.Scene) image.Image
	Play(scene.Sound)
	SetState(scene.WindowState)
	// UseAssets comes before the first Draw, and whenever they change.
	UseAssets(assets pack.Assets, warn func(error))
	// KeyName returns what is printed on a key, which depends on the keyboard's layout.
	KeyName(input.Key) string
}

// Options configure an App.
type Options struct {
	// Session's Input, Play, Shake, Warn, AfterStep, AfterRetake and KeepHistory are the app's to set.
	Session session.Options
	// Mode is the one to begin with, and NextSetup is asked once for each run.
	Mode      string
	NextSetup func(mode string) rules.Setup
	SkipTitle bool
	// ProfileDir holds the player's files. Without one, nothing is stored.
	ProfileDir string
	// Origin says whose last run Continue offers, and ModsOf whose choice of mods counts.
	Origin, ModsOf profile.Origin
	// RecordIn is a file that gets each run too, in place of the one before.
	RecordIn string
	// Replay, if set, is all that the app shows. It then needs only the assets of First.
	Replay *replay.History
	// First is the scripts at launch, and Edits each later version, with the Mods of the command line.
	First Edit
	Edits <-chan Edit
	Mods  []string
	// Watch gives the edits of other mods, in place of those so far. It begins with how they stand.
	Watch func(pack.Selection) <-chan Edit
	// Report hears of every error that goes on screen.
	Report func(error)
}

// App runs the game in a window.
type App struct {
	platform Platform
	options  Options
	session  *session.Session
	profile  *profile.Profile

	// running is the last program that the run accepted, and newest the one on disk.
	running, newest *script.Program
	// refusal is why the scripts on disk are not the ones in force.
	refusal  error
	reported error
	assets   pack.Assets
	mods     mods

	// onTitle is set while the run is only a demonstration behind the menus.
	onTitle bool
	mode    string
	ending  ending

	deck      deck
	viewer    *viewer
	recording recording
	// tookOver is set in the frame in which a control ends the loop. That press is meant for the game.
	tookOver bool

	polled  time.Time
	devices devices
	latch   input.Latch
	menus   menus
	notices notices
	shake   shake
	canvas  ui.Canvas

	tools     tools
	stats     statsOverlay
	stall     stall
	console   console
	tree      stateTree
	showsKeys bool

	screenshots screenshots
}

// New shows the title or starts a run. If the scripts are broken, it shows why and waits for an edit.
func New(platform Platform, options Options) (*App, error) {
	a := &App{platform: platform, options: options, mode: options.Mode, onTitle: !options.SkipTitle}
	a.recording.told, a.mods.muted, a.tree.open = map[string]bool{}, map[string]bool{}, map[string]bool{}
	hooks := &a.options.Session
	hooks.Input, hooks.Play, hooks.AfterStep, hooks.AfterRetake = a.latch.Take, a.play, a.listenIfLate, a.afterRetake
	hooks.Shake = func(distance float32) { a.shake.start(distance, platform.Now()) }
	hooks.Print = func(line string) {
		a.log(line, ui.Cream)
		options.Session.Print(line)
	}
	hooks.Warn, hooks.KeepHistory = a.advise, true
	var err error
	if a.session, err = session.New(*hooks); err != nil {
		return nil, err
	}
	a.deck = deck{session: a.session}
	a.profile = profile.Open(options.ProfileDir)
	a.showProfileProblems()
	if options.Replay != nil {
		a.useAssets(options.First.Assets)
		err = a.watch(options.Replay)
	} else {
		a.apply(a.firstEdit())
		_, err = a.session.Declared().FindMode(options.Mode)
	}
	if err != nil {
		return nil, errors.Join(err, a.Close())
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
	a.showProfileProblems()
	a.show()
}

// Close stores what is not stored yet. It fails if the file of RecordIn is not whole.
func (a *App) Close() error {
	a.session.Commit()
	a.stopRecording()
	for len(a.screenshots.saving) > 0 {
		a.awaitScreenshot()
	}
	a.profile.Close()
	a.showProfileProblems()
	return a.recording.lost
}

// Session returns the session that the app drives.
func (a *App) Session() *session.Session { return a.session }

// Trouble returns the error that is on screen, or nil.
func (a *App) Trouble() error {
	if a.viewer != nil {
		return a.viewer.session.Fault()
	}
	return cmp.Or(a.refusal, a.session.Fault())
}

func (a *App) poll() {
	a.polled = a.platform.Now()
	events, settings := a.platform.Poll(), a.profile.Settings()
	gestures := a.menus.navigator.Read(events, settings.Bindings, a.polled)
	events.Stick = events.Stick.Beyond(float64(settings.DeadZone) / 100)
	wasLive := a.live()
	a.latch.Feed(a.forTheGame(events), settings.Bindings)
	a.watchDevices(events)
	for _, gesture := range gestures {
		a.handle(gesture)
	}
	a.followRewindKey(events.Held)
	a.takeDropped(events.Dropped)
	if !wasLive && !a.tookOver || !a.live() {
		a.latch.DropPresses()
	}
	a.tookOver = false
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
	case !a.live() && a.isDeafTo(g.Key):
	case a.capturing():
		a.capture(g.Key)
	case g.Key == input.KeyF12:
		a.screenshots.asked, a.notices.news = true, notice{} // which may have the path of the last one
	case a.showsKeys:
		a.showsKeys = g.Key == 0
	case a.switchTool(g.Key), a.workPanes(g):
	case g.Key == input.KeyF11:
		setter(a, fullscreen)(!a.profile.Settings().Fullscreen)
	case g.Key == input.KeyF6 && (a.viewer != nil || a.canTravel()):
		a.shownDeck().changeSpeed(-1)
	case g.Key == input.KeyF7:
		a.shownDeck().changeSpeed(1)
	case g.Key == input.KeyF10:
		a.stall.asked = true
	case isRewindKey(g.Key):
		a.startRewind()
	case a.viewer != nil:
		a.workViewer(g)
	case g.Key == input.KeyF5:
		a.restart()
	case g.Key == input.KeyF2:
		a.toggleLoop()
	case a.deck.inUse():
		a.workTimeline(g)
	case a.scrubInPause(g):
	case a.inMenu():
		a.workMenu(g)
	case g.Key == input.KeyEscape, g.Key == input.PadStart, g.Action == ui.Click && onPauseButton(g.X, g.Y):
		a.pause()
	}
}

func (a *App) advance() {
	began, shown := a.platform.Now(), a.shownDeck()
	a.applySpeed()
	shown.session.Inspect(a.tree.visible || a.tools.showHitboxes)
	shown.drive()
	shown.session.Tick(began)
	a.stats.record(shown.session.Frame(), a.platform.Now().Sub(began))
	a.followStall(shown.session)
	if a.viewer != nil {
		a.followViewer()
	} else {
		a.followEnding()
	}
	a.watchRecording()
	a.followScreenshots()
	a.reportTrouble()
}

func (a *App) reportTrouble() {
	if trouble := a.Trouble(); trouble != a.reported {
		if a.reported = trouble; trouble != nil {
			a.report(trouble, ui.Alarm)
		}
	}
}
