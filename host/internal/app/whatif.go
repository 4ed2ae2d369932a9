package app

import (
	"time"

	"windfall/host/internal/session"
	"windfall/host/internal/timeline"
)

// saveTime is how long a change that was written may take to come back as a save, on a file system that sends no events.
const saveTime = 1500 * time.Millisecond

// whatIf is an experiment on the field. The run stands still under it, and learns nothing of it.
type whatIf struct {
	app        *App
	experiment *session.Experiment
	// These say what was on show when it began.
	session *session.Session
	run     *timeline.Run
	tick    int
	preview *timeline.Preview
	// frozenAt is when the value was let go, or zero.
	frozenAt time.Time
}

// beginWhatIf stops whatever is on show. Without a run that can be copied, values can still be changed, unseen.
func (t *tuner) beginWhatIf() {
	a := t.app
	t.endWhatIf()
	t.pauseShown()
	shown := a.screens.shownSession()
	if shown.Run() == nil {
		return
	}
	if experiment, err := shown.StartExperiment(t.Scripts(), a.panels.dock.IsOpen(a.panels.hitboxes)); err == nil {
		t.whatIf = &whatIf{
			app: a, experiment: experiment, session: shown, run: shown.Run(), tick: shown.Playhead().Tick(), preview: shown.Preview(),
		}
	}
}

// pauseShown pauses whatever is on show, with no menu over it.
func (t *tuner) pauseShown() {
	a := t.app
	if top := a.screens.top(); is[*playingScreen](top) || top.traits().closesOnSave {
		openStandby(a)
	}
	if transport := a.screens.base().traits().transport; transport != nil {
		transport.stop()
	}
}

// resumeLoop sets the loop going again, if that is on show. Anything else waits for the player.
func (t *tuner) resumeLoop() {
	if loop, isLooping := t.app.screens.base().(*loopScreen); isLooping {
		loop.transport.direction = forwards
	}
}

func (t *tuner) endWhatIf() {
	if t.whatIf == nil {
		return
	}
	t.whatIf.experiment.Stop()
	if t.whatIf.standsStill() {
		t.resumeLoop()
	}
	t.whatIf = nil
}

// shown returns the result that should be on the field, or nil.
func (t *tuner) shown() *timeline.Result {
	if t.whatIf == nil || t.whatIf.isOver(t.held != nil) {
		return nil
	}
	return t.whatIf.experiment.Latest()
}

// freeze keeps the last result until the run has one of its own, so that the picture does not jump back meanwhile.
func (w *whatIf) freeze() {
	w.experiment.Stop()
	w.frozenAt = w.app.platform.Now()
}

func (w *whatIf) standsStill() bool {
	screens := &w.app.screens
	transport := screens.base().traits().transport
	isMoving := w.session.Playing() || (transport != nil && transport.direction != still)
	return !isMoving && screens.shownSession() == w.session && w.session.Run() == w.run && w.session.Playhead().Tick() == w.tick
}

func (w *whatIf) isOver(isHeld bool) bool {
	if !w.standsStill() {
		// The demo behind the title cannot be paused, and plays on unseen.
		return !isHeld || !w.app.display.showsDemo()
	}
	if w.frozenAt.IsZero() {
		return false
	}
	preview := w.session.Preview()
	hasOwnPreview := preview != nil && preview != w.preview && preview.Done()
	return hasOwnPreview || w.app.edits.scriptsOfRun().refusal != nil || w.app.platform.Now().Sub(w.frozenAt) >= saveTime
}

// status replaces the top screen's status line. It is empty once the value has gone to the run.
func (t *tuner) status() string {
	if t.held == nil {
		if t.shown() != nil && is[*replayScreen](t.app.screens.top()) {
			return "With your values. The replay plays on as it was recorded"
		}
		return ""
	}
	change := t.held.change
	return joinHints(change.Old.Path+" = "+change.New, "Let go to keep it", "Esc cancels")
}
