// Package app is the game as a player meets it: events in, a scene out.
// It reaches the window only through Platform, so tests run it without one.
//
// App only wires the parts together. What the player is looking at is a stack of screens
// (screen.go), and what the player can ask for is a table of commands (commands.go).
package app

import (
	"cmp"
	"errors"
	"image"
	"io/fs"
	"time"

	"windfall/host/internal/command"
	"windfall/host/internal/editor"
	"windfall/host/internal/identity"
	"windfall/host/internal/input"
	"windfall/host/internal/notice"
	"windfall/host/internal/pack"
	"windfall/host/internal/paint"
	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/session"
	"windfall/host/internal/share"
	"windfall/loop"
)

// Platform is a window and its clock.
type Platform interface {
	Poll() input.Events
	Now() time.Time
	// Wait passes time, and keeps what happens meanwhile for the next Poll.
	Wait(time.Duration)
	Draw(scene.Scene)
	// DrawAtRest is Draw for a game that stands still. It may sleep, until there is input or hasNews says so.
	DrawAtRest(s scene.Scene, hasNews func() bool) (hasSlept bool)
	// Capture returns the picture as Draw would show it.
	Capture(scene.Scene) image.Image
	// OpenOffscreen returns a way to draw pictures that are not shown.
	OpenOffscreen(size image.Point) (paint.Offscreen, error)
	Play(scene.Sound)
	// SetSoundtrack comes in each frame, with all that should be repeating.
	SetSoundtrack(scene.Soundtrack)
	SetState(scene.WindowState)
	// UseAssets comes before the first Draw, and whenever they change.
	UseAssets(assets pack.Assets, warn func(error))
	// KeyName returns what is printed on a key, which depends on the keyboard's layout.
	KeyName(input.Key) string
	Clipboard() string
}

// Options configure an App.
type Options struct {
	// Session's Input, KeepHistory and Await are the app's to set.
	Session session.Options
	// Mode is the one to begin with, and NextSetup is asked once for each run.
	Mode      string
	NextSetup func(mode string) rules.Setup
	SkipTitle bool
	// OptionFlags set options of the rules for this launch, each as NAME=VALUE.
	OptionFlags []string
	// Replay, if set, is all that the app shows. It then needs only the assets of First.
	Replay *replay.History
	// ReplayPath is the replay's file. NamedAssets come from the command line, and win over the replay's own.
	ReplayPath  string
	NamedAssets pack.Assets
	// Ghost, if set, is raced at launch, and GhostPath is its file.
	Ghost     *replay.History
	GhostPath string

	// ProfileDir holds the player's files. Without one, nothing is stored.
	ProfileDir string
	// Origin says whose last run Continue offers, and ModsOf whose choice of mods counts.
	Origin, ModsOf profile.Origin
	// Identity says which game the player's files are for, and Embedded has the files of the built-in game.
	Identity identity.Identity
	Embedded fs.FS
	// Packaging is the zero value, unless the program is an exported game.
	Packaging Packaging
	// RecordIn is a file that each run is also recorded in. A new run replaces the last.
	RecordIn string

	// First is the scripts at launch, and Edits each later version, with the Mods of the command line.
	First Edit
	Edits <-chan Edit
	Mods  []string
	// Watch gives the edits of other mods, in place of those so far. It begins with how they stand.
	Watch func(pack.Selection) <-chan Edit

	// Warning, unless it is nil, is shown at launch.
	Warning error
	// Print hears what the scripts print, and Report every warning and error.
	Print  func(line string)
	Report func(error)
	// AfterFrame, if set, hears of each frame.
	AfterFrame func(loop.Frame)
	// Patience, unless it is 0, replaces the time for which long work may leave the window undrawn.
	Patience time.Duration
}

// App runs the game in a window.
type App struct {
	platform Platform
	options  Options
	profile  *profile.Profile
	// session has the player's run, or the demo behind the title.
	session *session.Session

	screens  screenStack
	commands command.Table
	panels   panels
	notices  notice.List

	input       inputRouter
	keyboard    keyboard
	keys        keyNames
	watches     watches
	edits       edits
	editor      usersEditor
	tuner       tuner
	games       games
	mods        mods
	runs        runs
	recording   recording
	saving      saving
	choices     choices
	stepper     stepper
	waiter      waiter
	stall       stall
	problems    problems
	display     display
	screenshots screenshots
	exports     exports
	art         art
	clips       clips
	finder      finder
	inquiry     inquiry
}

// New shows the title or starts a run. If the scripts are broken, it shows why and waits for an edit.
func New(platform Platform, options Options) (*App, error) {
	a := &App{platform: platform, options: options}
	a.options.Session.KeepHistory = true
	a.options.Session.Input = func(float64) input.Step { return a.input.take() }
	a.options.Session.Await = a.waiter.await
	a.options.Session.AwaitStep = a.waiter.awaitStep
	var err error
	a.session, err = session.New(a.options.Session)
	if err != nil {
		return nil, err
	}
	a.profile = profile.Open(options.ProfileDir)
	a.wire()

	if err := a.openFirstScreen(); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	if options.Warning != nil {
		a.notices.Add(notice.Warning, options.Warning.Error())
	}
	// The first drawing loads sprites and shaders. It is slow, so it comes before the clock starts.
	a.problems.report()
	a.display.draw()
	return a, nil
}

func (a *App) wire() {
	a.screens = screenStack{session: a.session}
	a.notices = notice.List{Now: a.platform.Now, Log: a.problems.log, FindLink: a.editor.FindLink}
	a.input = newInputRouter(a)
	a.keyboard = keyboard{app: a}
	a.keys = keyNames{app: a}
	a.watches = watches{app: a}
	a.edits = edits{app: a, source: a.options.Edits, last: a.options.First}
	a.editor = usersEditor{app: a, system: editor.ThisSystem()}
	a.tuner = newTuner(a)
	a.games = games{app: a, current: a.options.First.Game}
	a.mods = mods{app: a, switchedOff: map[string]bool{}}
	a.runs = runs{app: a, mode: a.options.Mode}
	a.recording = recording{app: a, store: share.StoreIn(a.options.ProfileDir), toldCauses: map[string]bool{}}
	a.saving = saving{app: a}
	a.choices = choices{app: a, flags: a.options.OptionFlags}
	a.stepper = stepper{app: a}
	a.waiter = waiter{app: a, patience: cmp.Or(a.options.Patience, defaultPatience)}
	a.stall = stall{app: a}
	a.problems = problems{app: a}
	a.display = display{app: a}
	a.screenshots = screenshots{app: a}
	a.exports = exports{app: a}
	a.art = art{app: a}
	a.clips = clips{app: a}
	a.finder = finder{app: a}
	a.inquiry = inquiry{app: a}
	a.panels = newPanels(a)
	a.commands = newCommands(a)
}

func (a *App) openFirstScreen() error {
	a.screens.setRoot(&waitingScreen{app: a, wantsTitle: !a.options.SkipTitle || a.options.Ghost != nil})
	if a.options.Replay != nil {
		a.edits.useAssets(a.options.First.Assets)
		watched, err := newReplayScreen(a, a.options.Replay, a.options.ReplayPath)
		if err == nil {
			watched.art.assets = watched.art.assets.WithOwnOf(a.options.NamedAssets)
			a.screens.setRoot(watched)
		}
		return err
	}
	a.edits.applyFirst()
	if a.options.Ghost != nil {
		return a.runs.startPractice(sourceIn(a, a.options.Ghost, a.options.GhostPath), 0)
	}
	a.screens.update()
	if refusal := a.edits.scripts.refusal; errors.Is(refusal, rules.ErrWrongOption) || errors.Is(refusal, rules.ErrNoSuchMode) {
		return refusal
	}
	_, err := a.session.Declared().FindMode(a.options.Mode)
	return err
}

// Frame runs one frame.
func (a *App) Frame() {
	a.input.poll()
	a.tuner.update()
	a.edits.applyPending()
	a.stepper.advance()
	a.inquiry.update()
	a.finder.update()
	a.screens.update()
	a.keyboard.update()
	a.watches.update()
	followGhost(a)
	a.runs.repeatDemo()
	a.recording.update()
	a.clips.update()
	a.exports.reportDone()
	a.editor.reportFailure()
	a.problems.report()
	a.display.draw()
}

// Close stores what is not stored yet. It fails if the file of RecordIn is not whole.
func (a *App) Close() error {
	a.watches.stop()
	a.tuner.close()
	a.inquiry.end()
	a.saving.catchUp()
	err := a.recording.close()
	a.clips.finish()
	a.exports.awaitAll()
	a.profile.Close()
	a.recording.store.Prune(a.profile.ReplayFiles)
	a.problems.reportProfile()
	return err
}

// Session returns the session that the app drives.
func (a *App) Session() *session.Session { return a.session }

// Successor returns what should follow an app that has ended, or nil if the player has quit.
func (a *App) Successor() *Successor { return a.games.successor }

// ShownError returns why the scripts on show cannot run, or nil.
func (a *App) ShownError() error { return a.problems.shownError() }
