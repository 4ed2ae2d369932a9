package app

import (
	"cmp"
	"fmt"
	"path/filepath"

	"windfall/host/internal/notice"
	"windfall/host/internal/replay"
	"windfall/host/internal/session"
	"windfall/host/internal/share"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/number"
)

// replayScreen plays a replay in a session of its own, so whatever it interrupts is there afterwards.
type replayScreen struct {
	screenDefaults
	app       *App
	session   *session.Session
	transport *transport
	// path is the replay's file, or is empty. Credits names its game and its mods.
	path, credits string
	art           *replayArt
	// numbers are the changes that were made while it was watched.
	numbers numberEdits

	toldOfDivergence bool
	reachedEnd       bool
	// finalFault is the one that the recording ends on, once the end has been reached.
	finalFault error
}

func newReplayScreen(a *App, history *replay.History, path string) (*replayScreen, error) {
	scheduler := session.Scheduler("fixed", a.options.Session.Scheduler.Smooth)
	own, err := session.New(session.Options{Scheduler: scheduler, ReadOnly: true, Await: a.waiter.await})
	if err != nil {
		return nil, err
	}
	if err := own.Open(history, 0); err != nil {
		return nil, fmt.Errorf("the replay's scripts cannot start: %w", err)
	}
	if history.CutShort {
		a.notices.Add(notice.Warning, "This file is cut short. It plays up to its last whole record.")
	}
	s := &replayScreen{app: a, session: own, transport: newTransport(a, own, &speed{max: fastest})}
	s.path, s.credits = path, share.Describe(history)
	s.art = loadArt(a, history, path)
	s.numbers = newNumberEdits(a, s)
	s.transport.direction = forwards
	return s, nil
}

// openReplay plays a file, in place of any replay that is open.
func openReplay(a *App, path string) {
	history, err := loadReplay(a, path)
	if err != nil {
		a.notices.Add(notice.Warning, err.Error())
		return
	}
	watchReplay(a, history, path)
}

// loadReplay keeps the file's bytes, since a takeover may be recorded further.
func loadReplay(a *App, path string) (history *replay.History, err error) {
	a.waiter.await(func() { history, err = replay.LoadToContinue(path, filepath.Base(path)) })
	return history, err
}

func watchReplay(a *App, history *replay.History, path string) {
	s, err := newReplayScreen(a, history, path)
	if err != nil {
		a.notices.Add(notice.Warning, err.Error())
		return
	}
	if open := findReplay(a); open != nil {
		a.screens.replace(open, s)
	} else {
		a.runs.pause()
		a.screens.push(s)
	}
}

// findReplay returns the replay that is being watched, or nil.
func findReplay(a *App) *replayScreen {
	for _, screen := range a.screens.screens {
		if s, ok := screen.(*replayScreen); ok {
			return s
		}
	}
	return nil
}

func (s *replayScreen) traits() traits {
	return traits{session: s.session, transport: s.transport, hasTimebar: true}
}

func (s *replayScreen) handle(g ui.Gesture) bool {
	switch g.Action {
	case ui.Confirm, ui.Click:
		s.togglePlay()
	case ui.Back:
		s.leave()
	default:
		return false
	}
	return true
}

func (s *replayScreen) isPlaying() bool { return s.transport.direction == forwards }

func (s *replayScreen) togglePlay() {
	switch {
	case s.isPlaying():
		s.transport.direction = still
	case s.transport.atEnd():
		s.restart()
	default:
		s.transport.direction = forwards
	}
}

func (s *replayScreen) restart() {
	s.transport.seek(0)
	s.transport.direction = forwards
}

// leave quits if the replay was all that the window was opened for.
func (s *replayScreen) leave() {
	a := s.app
	if a.screens.root() == s {
		a.session.Stop()
		return
	}
	a.screens.replace(s)
	a.input.ignoreSecondClick()
}

func (s *replayScreen) update() {
	if s.transport.atEnd() {
		s.transport.direction = still
		s.findFinalFault()
	}
	if divergence := s.session.Run().Divergence(); divergence != nil && !s.toldOfDivergence {
		s.toldOfDivergence = true
		s.app.notices.Add(notice.Warning, "the replay "+divergence.Error())
	}
}

// findFinalFault takes the failed step again, since the file has only the first line of its fault.
func (s *replayScreen) findFinalFault() {
	playhead := s.transport.playhead
	if !s.reachedEnd && !playhead.Seeking() {
		s.reachedEnd = true
		playhead.FinishSeek()
		s.app.waiter.await(func() { s.finalFault = s.session.Run().Reproduce() })
	}
}

// shownFault is what the banner is about, or nil.
func (s *replayScreen) shownFault() error {
	if s.transport.atEnd() {
		return cmp.Or(s.session.Fault(), s.finalFault)
	}
	return s.session.Fault()
}

// status says what is being watched or, at the end, how it came out.
func (s *replayScreen) status() string {
	const captionTicks = 2 * session.StepsPerSecond
	progress := s.session.Progress()
	switch atEnd := s.transport.atEnd(); {
	case s.isPlaying() && s.transport.playhead.Tick() > captionTicks, atEnd && s.finalFault != nil:
		return ""
	case !atEnd && s.session.Run().History().Finished:
		return joinHints("Replay", s.credits)
	case !atEnd:
		return joinHints("Replay of an unfinished run", s.credits)
	case progress.Finished:
		return joinHints(cmp.Or(progress.Title, "Game over"), "Score "+number.Format(progress.Score))
	}
	return "The recording of this unfinished run ends here"
}

func (s *replayScreen) timebar() ui.Timebar {
	keys := s.app.keys
	label := "Play"
	if s.isPlaying() {
		label = "Pause"
	}
	bar := s.transport.timebar(ui.BarButton{Label: label, Width: 68, Press: s.togglePlay})
	bar.Buttons = append(bar.Buttons,
		ui.BarButton{Label: "Race", Width: 68, Press: func() { raceReplay(s.app) }},
		ui.BarButton{Label: "Take over", Width: 104, Press: func() { takeOverReplay(s.app) }},
	)
	bar.Close = ui.BarButton{Label: "Close", Width: 68, Press: s.leave}
	bar.Hint = cmp.Or(bar.Hint, joinHints(
		keys.ofAction(ui.Confirm)+" plays or pauses",
		transportHints(s.app),
		keys.ofCommand(raceCommand)+" races it",
		keys.ofCommand(takeOverCommand)+" takes over",
		keys.ofAction(ui.Back)+" closes",
	))
	return bar
}
