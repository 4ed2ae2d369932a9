package app

import (
	"time"

	"windfall/host/internal/notice"
	"windfall/host/internal/replay"
	"windfall/host/internal/session"
	"windfall/loop"
)

// pollInterval is how long a frame's steps may keep the window from reading its input.
const pollInterval = 30 * time.Millisecond

// stepper advances the session on show, and passes on what happens in it.
type stepper struct {
	app *App
	// frameBegan is when this frame's steps began.
	frameBegan time.Time
	// redrawGaps has the time before each redraw between the last frame and this one.
	redrawGaps []time.Duration
}

func (s *stepper) advance() {
	a := s.app
	s.frameBegan = a.platform.Now()
	s.redrawGaps = a.waiter.beginFrame()
	s.applySpeed()
	shown := a.screens.shownSession()
	shown.Playhead().SetNeedsState(a.panels.dock.NeedsState())
	if transport := a.screens.base().traits().transport; transport != nil {
		transport.drive()
	}

	s.deliver(shown.AdvanceTo(s.frameBegan, s.pollIsDue))
	// With slow scripts, a pause or a close must not wait for all the steps of a frame.
	for shown.MidFrame() {
		a.input.poll()
		s.deliver(shown.FinishFrame(s.pollIsDue))
	}
	// A session works on its preview as it advances. The player's must warn of a fault even while another is on show.
	if preview := a.session.Preview(); preview != nil && !preview.Done() && shown != a.session {
		a.waiter.await(preview.Work)
	}
	a.stall.afterSteps(shown)
}

func (s *stepper) pollIsDue() bool {
	return s.app.platform.Now().Sub(s.app.input.polledAt) >= pollInterval
}

func (s *stepper) applySpeed() {
	a := s.app
	speed := float64(a.profile.Settings().Speed) / 100 * a.runs.speed.rate()
	a.session.SetSpeed(speed)
	if speed < 1 && a.screens.isLive() {
		a.session.Run().History().AddNotes(replay.Slowed)
	}
}

func (s *stepper) deliver(events []session.Event) {
	a := s.app
	for _, event := range events {
		switch event := event.(type) {
		case session.Printed:
			a.options.Print(event.Line)
		case session.Played:
			a.display.play(event.Sound)
		case session.Shook:
			a.display.shake.Start(event.Distance, a.platform.Now())
		case session.Warned:
			a.notices.Add(notice.ScriptWarning, event.Err.Error())
		case session.FrameEnded:
			a.panels.stats.Record(event.Frame, a.platform.Now().Sub(s.frameBegan))
			s.tellOfFrame(event.Frame)
		}
		a.panels.dock.OnEvent(event)
		a.screens.base().onEvent(event)
	}
}

// tellOfFrame tells of the redraws before a frame too, each as a frame with no steps, and takes their time off its own.
func (s *stepper) tellOfFrame(frame loop.Frame) {
	afterFrame := s.app.options.AfterFrame
	if afterFrame == nil {
		return
	}
	for _, gap := range s.redrawGaps {
		afterFrame(loop.Frame{Alpha: frame.Alpha, Elapsed: gap, Measured: gap})
		frame.Measured = max(frame.Measured-gap, 0)
	}
	afterFrame(frame)
}
