package app

import (
	"errors"

	"windfall/host/internal/notice"
	"windfall/host/internal/rules"
	"windfall/host/internal/vm/script"
)

// runs starts, pauses and resumes the player's run, and the demo behind the title.
type runs struct {
	app *App
	// mode is the one that the player has chosen for the next run.
	mode  string
	speed speed
	// result is how the run last finished, or nil.
	result   *result
	demoRest restTimer
	// practice is nil unless the run comes from a replay.
	practice *practice
}

// startError is why some scripts could not start a run.
type startError struct{ error }

func (e startError) Unwrap() error { return e.error }

// chosenMode is the first mode, if an edit has removed the one that the player chose.
func (r *runs) chosenMode() rules.Mode {
	declared := r.app.session.Declared()
	mode, err := declared.FindMode(r.mode)
	if err != nil {
		return declared.Modes[0]
	}
	return mode
}

func (r *runs) startPlaying() { r.start(false) }

// showTitle shows the replay instead, if the window was opened only for that.
func (r *runs) showTitle() {
	if r.app.options.Replay != nil {
		r.practice.watchSource()
	} else {
		r.start(true)
	}
}

// restart begins again whatever is on show.
func (r *runs) restart() {
	a := r.app
	if watched := findReplay(a); watched != nil {
		watched.restart()
	} else if r.practice != nil {
		r.practice.restart()
	} else if waiting, ok := a.screens.root().(*waitingScreen); ok {
		r.start(waiting.wantsTitle)
	} else {
		r.start(!a.screens.hasPlayersRun())
	}
}

// start tries the scripts on disk first, which may suit a new run even though they
// could not take over the old one. If no scripts start, the current run goes on.
func (r *runs) start(asDemo bool) {
	setup := r.nextSetup(asDemo)
	r.app.edits.scripts.use(func(program *script.Program) error {
		if err := r.startProgram(program, setup, asDemo); err != nil {
			return startError{err}
		}
		return nil
	})
	if r.practice != nil {
		// It has not been replaced, and its banner has to say why.
		r.practice.scripts.refusal = r.app.edits.scripts.refusal
	}
}

// nextSetup keeps the demo in the mode of the launch, which is known to start.
func (r *runs) nextSetup(asDemo bool) rules.Setup {
	a := r.app
	mode := r.mode
	if asDemo {
		mode = a.options.Mode
	}
	setup := a.options.NextSetup(mode)
	setup.Saved = a.saving.current().String()
	return setup
}

func (r *runs) startProgram(program *script.Program, setup rules.Setup, asDemo bool) error {
	a := r.app
	start := a.session.Start
	if asDemo {
		start = a.session.StartDemo
	}
	if err := a.choices.parseFlags(program, setup); err != nil {
		return err
	}
	setup.Options = a.choices.next().String()
	err := start(program, setup)
	if errors.Is(err, rules.ErrNoSuchMode) {
		setup.Mode = rules.DefaultMode
		err = start(program, setup)
	}
	// The title must open even if a chosen option keeps runs from starting, or the player could not change it.
	if err != nil && asDemo && setup.Options != "" {
		setup.Options = ""
		err = start(program, setup)
	}
	if err == nil {
		r.showNewRun(asDemo)
		a.recording.startNew()
	}
	if err == nil && !asDemo {
		a.saving.start()
	}
	a.stepper.deliver(a.session.TakeEvents())
	return err
}

// showNewRun forgets all about the run that the session has just replaced.
func (r *runs) showNewRun(isDemo bool) {
	a := r.app
	a.recording.stop()
	a.input.party.DropPresses()
	*r = runs{app: a, mode: r.mode}
	r.placeOldScores()
	if !isDemo {
		a.screens.setRoot(&playingScreen{app: a})
	} else if !is[*titleScreen](a.screens.root()) {
		a.input.party.Reset(0)
		// The screens close first, so that they let go of any run that the title could offer.
		a.screens.setRoot(&waitingScreen{app: a})
		a.screens.setRoot(newTitleScreen(a))
	}
}

// repeatDemo starts the demo again, a moment after it has finished.
func (r *runs) repeatDemo() {
	a := r.app
	if is[*titleScreen](a.screens.root()) && a.session.Progress().Finished && r.demoRest.isOver(a.platform.Now()) {
		r.showTitle()
	}
}

// pause opens the menu if the run is being played, so that it does not go on by itself after an interruption.
func (r *runs) pause() {
	if is[*playingScreen](r.app.screens.top()) {
		r.showMenu()
	}
}

// showMenu opens the pause menu at the tick on show or, at the end of a finished run, its results.
func (r *runs) showMenu() {
	a := r.app
	a.screens.setAboveRoot(newPausedScreen(a))
	if playhead := a.session.Playhead(); playhead.Active() {
		playhead.SetVelocity(0)
		a.edits.catchUp()
	}
	if a.session.Progress().Finished {
		a.screens.setAboveRoot(newResultsScreen(a))
	}
}

// playOn gives the run back to the player, wherever in its history it stands.
func (r *runs) playOn() {
	a := r.app
	a.screens.setAboveRoot()
	if playhead := a.session.Playhead(); playhead.Active() {
		playhead.PlayOn()
		a.edits.catchUp()
	}
}

// playOnByControl is playOn for the press of one of the game's controls, which the game gets too.
func (r *runs) playOnByControl() {
	r.playOn()
	r.app.input.pressIsForGame = true
}

// canGoBack reports whether the player may take the run back in time.
func (r *runs) canGoBack() bool {
	return r.app.session.Run().HasHistory() && !r.app.options.Packaging.NoRewind
}

// checkHistory is canGoBack, and tells the player why not.
func (r *runs) checkHistory() bool {
	switch {
	case r.canGoBack():
		return true
	case r.app.options.Packaging.NoRewind:
		r.app.notices.Add(notice.News, "This game cannot go back in time")
	default:
		r.app.notices.Add(notice.News, "Going back in time needs a fixed step")
	}
	return false
}
