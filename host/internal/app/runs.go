package app

import (
	"errors"
	"time"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/script"
)

// demoRest is how long a finished demonstration stays behind the title.
const demoRest = time.Second

// ending is how the run last finished. After a rewind it may finish again.
type ending struct {
	at time.Time
	// cuts tells one course of the run from the next.
	cuts    int
	results func() ui.Page
}

func (a *App) startPlaying() { a.start(false) }

func (a *App) showTitle() { a.start(true) }

// restart begins again whatever is running.
func (a *App) restart() { a.start(a.onTitle) }

// start prefers the scripts on disk, which may suit a new run even though they
// could not take over the old one. If neither starts, the current run goes on.
func (a *App) start(onTitle bool) {
	setup := a.nextSetup(onTitle)
	if a.newest != nil {
		if a.refusal = a.startProgram(a.newest, setup, onTitle); a.refusal == nil {
			return
		}
	}
	if a.running != nil && a.running != a.newest {
		_ = a.startProgram(a.running, setup, onTitle) // the refusal is already on screen
	}
}

// nextSetup keeps the demonstration in the mode of the launch, which is known to start.
func (a *App) nextSetup(onTitle bool) rules.Setup {
	if onTitle {
		return a.options.NextSetup(a.options.Mode)
	}
	return a.options.NextSetup(a.mode)
}

func (a *App) startProgram(program *script.Program, setup rules.Setup, onTitle bool) error {
	start := a.session.Start
	if onTitle {
		start = a.session.StartDemo
	}
	err := start(program, setup)
	if errors.Is(err, rules.ErrNoSuchMode) {
		setup.Mode = rules.DefaultMode
		err = start(program, setup)
	}
	if err != nil {
		return err
	}
	a.beginRun(program, onTitle)
	a.recordNewRun()
	return nil
}

// beginRun forgets all about the run that the session has just replaced.
func (a *App) beginRun(program *script.Program, onTitle bool) {
	a.stopRecording()
	staysOnTitle := onTitle && a.onTitle && a.inMenu() && a.running != nil
	a.running, a.onTitle, a.ending, a.deck = program, onTitle, ending{}, deck{session: a.session}
	a.latch.DropPresses()
	if !staysOnTitle {
		a.closeMenus()
		if onTitle {
			a.openTitle()
		}
	}
	a.holdRun()
}

func (a *App) applySpeed() {
	speed := float64(a.profile.Settings().Speed) / 100 * a.deck.rate()
	if a.session.SetSpeed(speed); speed < 1 && a.live() {
		a.session.History().AddNotes(replay.Slowed)
	}
}

func (a *App) followEnding() {
	if !a.session.Progress().Finished || a.deck.inUse() {
		return
	}
	switch now, cuts := a.platform.Now(), a.session.History().Cuts; {
	case a.ending.at.IsZero() || a.ending.cuts != cuts:
		if a.ending = (ending{at: now, cuts: cuts}); !a.onTitle {
			a.ending.results = a.concludeRun()
			a.closeMenus()
			a.open(a.ending.results)
		}
	case !a.onTitle && !a.inMenu():
		a.open(a.ending.results)
	case a.onTitle && now.Sub(a.ending.at) >= demoRest:
		a.ending.at = now
		a.restart()
	}
}
