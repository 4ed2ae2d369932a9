package app

import (
	"errors"
	"time"

	"windfall/host/internal/rules"
	"windfall/host/internal/vm"
)

// demoRest is how long a finished demonstration stays behind the title.
const demoRest = time.Second

// runNotes is what the app knows of a run and the rules do not.
type runNotes struct {
	slowed, edited bool
	ended          bool
	endedAt        time.Time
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

func (a *App) startProgram(program *vm.Program, setup rules.Setup, onTitle bool) error {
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
	staysOnTitle := onTitle && a.onTitle && a.inMenu()
	a.running, a.onTitle, a.run = program, onTitle, runNotes{}
	a.latch.DropPresses()
	if !staysOnTitle {
		a.closeMenus()
		if onTitle {
			a.openTitle()
		}
	}
	return nil
}

func (a *App) applySpeed() {
	percent := a.profile.Settings().Speed
	a.session.SetSpeed(float64(percent) / 100)
	a.run.slowed = a.run.slowed || percent < 100 && a.live()
}

func (a *App) followEnding() {
	now, finished := a.platform.Now(), a.session.Progress().Finished
	switch {
	case finished && !a.run.ended:
		a.run.ended, a.run.endedAt = true, now
		if !a.onTitle {
			a.openResults()
		}
	case finished && a.onTitle && now.Sub(a.run.endedAt) >= demoRest:
		a.run.endedAt = now
		a.restart()
	}
}
