package app

import (
	"cmp"
	"fmt"
	"path/filepath"

	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/session"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/number"
)

// viewer plays a replay in a session of its own, so whatever it interrupts is there afterwards.
type viewer struct {
	deck
	toldOfDivergence bool
	// finalFault is the one that the recording ends on, once the end has been reached.
	finalFault error
	reachedEnd bool
}

func (a *App) watchFile(path string) {
	history, err := replay.Load(path, filepath.Base(path))
	if err == nil {
		err = a.watch(history)
	}
	if err != nil {
		a.complain(err)
	}
}

func (a *App) watch(history *replay.History) error {
	own := a.options.Session
	s, err := session.New(session.Options{
		Scheduler: session.Scheduler("fixed", own.Scheduler.Smooth),
		Print:     own.Print, Play: own.Play, Shake: own.Shake, AfterFrame: own.AfterFrame,
	})
	if err != nil {
		return err
	}
	if err := s.Open(history, 0); err != nil {
		return fmt.Errorf("the replay's scripts cannot start: %w", err)
	}
	if a.deck.rewinding {
		a.openTimeline()
	}
	a.pause()
	a.viewer = &viewer{deck: deck{session: s, open: true, rolling: true, topSpeed: fastest}}
	a.setMenus(a.menus.stack)
	if history.CutShort {
		a.notify("This file is cut short. It plays up to its last whole record.")
	}
	return nil
}

// stopWatching quits if the replay was all that the window was opened for.
func (a *App) stopWatching() {
	if a.options.Replay != nil {
		a.session.Stop()
		return
	}
	a.viewer = nil
	a.setMenus(a.menus.stack)
	a.deafen(doubleClickSpan, isMouseButton)
}

func (a *App) workViewer(g ui.Gesture) {
	switch v := a.viewer; {
	case a.scrub(g):
	case g.Key == input.KeyF5:
		v.session.Seek(0)
		v.rolling = true
	case g.Action == ui.Confirm, g.Action == ui.Click:
		v.togglePlay()
	case g.Action == ui.Back:
		a.stopWatching()
	default:
		v.steerSpeed(g.Action)
	}
}

func (v *viewer) togglePlay() {
	if !v.rolling && v.atEnd() {
		v.session.Seek(0)
	}
	v.rolling = !v.rolling
}

func (a *App) followViewer() {
	v := a.viewer
	v.rolling = v.rolling && !v.atEnd()
	if v.atEnd() && !v.reachedEnd && !v.session.Behind() {
		if v.reachedEnd, v.finalFault = true, v.session.Reproduce(); v.finalFault != nil {
			a.report(v.finalFault, ui.Alarm)
		}
	}
	if divergence := v.session.Divergence(); divergence != nil && !v.toldOfDivergence {
		v.toldOfDivergence = true
		a.complain(fmt.Errorf("the replay %w", divergence))
	}
}

// caption says what is being watched or, at the end, how it came out.
func (v *viewer) caption() string {
	history, progress := v.session.History(), v.session.Progress()
	switch {
	case v.rolling && v.tick() > 2*session.StepsPerSecond, v.atEnd() && v.finalFault != nil:
		return ""
	case !v.atEnd() && history.Finished:
		return "Replay"
	case !v.atEnd():
		return "Replay of an unfinished run"
	case progress.Finished:
		return cmp.Or(progress.Title, "Game over") + "  ·  Score " + number.Format(progress.Score)
	}
	return "The recording of this unfinished run ends here"
}
