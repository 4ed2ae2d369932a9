package app

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"sync/atomic"

	"windfall/host/internal/clip"
	"windfall/host/internal/notice"
	"windfall/host/internal/paint"
	"windfall/host/internal/session"
	"windfall/host/internal/timeline"
	"windfall/host/internal/ui"
)

const (
	clipCommand = "Save a clip"
	markCommand = "Mark one end of a clip"

	// maxClipSeconds bounds a marked stretch, since quitting waits for its clip.
	maxClipSeconds = 60
)

// clips saves a stretch of the run on show as a GIF, while the game goes on.
type clips struct {
	app *App
	// markedRun is nil unless a tick of that run is marked.
	markedRun  *timeline.Run
	markedTick int
	// job is nil unless a clip is being saved.
	job *clipJob
}

// canSaveClip leaves out the demo and the copies that play out of focus, which keep no history.
func canSaveClip(a *App) bool {
	run := a.screens.shownSession().Run()
	return run != nil && run.HasHistory()
}

// toggleMark marks the tick on show, or takes the mark away from there. It opens the timeline if it has to.
func (c *clips) toggleMark() {
	movePlayhead(c.app, func(t *transport) {
		if c.markedRun != nil && c.markedTick == t.playhead.Tick() {
			c.markedRun = nil
		} else {
			c.markedRun, c.markedTick = t.session.Run(), t.playhead.Tick()
		}
	})
}

// stretch returns the ticks of the clip: from the mark to the tick on show, or else the loop, or else the last seconds.
func (c *clips) stretch() (from, to int) {
	a := c.app
	playhead := a.screens.shownSession().Playhead()
	tick := playhead.Tick()
	_, end := playhead.Span()
	switch marked := min(c.markedTick, end); {
	case c.markedRun != nil && marked != tick:
		return min(marked, tick), max(marked, tick)
	case a.screens.base().traits().loop != nil:
		return playhead.Span()
	}
	return max(tick-clip.UsualTicks, 0), tick
}

// addToBar shows the marked stretch.
func (c *clips) addToBar(bar *ui.Timebar) {
	if c.markedRun == nil {
		return
	}
	keys := c.app.keys
	bar.Selection = &ui.Selection{Anchor: c.markedTick}
	bar.Hint = joinHints("Go to the other end of the clip", keys.ofCommand(markCommand)+" takes the mark away")
	if c.markedTick != c.app.screens.shownSession().Playhead().Tick() {
		from, to := c.stretch()
		bar.Hint = joinHints(fmt.Sprintf("%s saves these %.1f s as a GIF", keys.ofCommand(clipCommand), float64(to-from)/session.StepsPerSecond),
			keys.ofCommand(markCommand)+" moves the mark here")
	}
}

func (c *clips) save() {
	a := c.app
	a.screens.shownSession().UpdateHistory()
	switch from, to := c.stretch(); {
	case c.job != nil:
		a.notices.Add(notice.News, "The last clip is still being saved")
	case from == to:
		a.notices.Add(notice.News, "Nothing has happened yet to make a clip of")
	case to-from > maxClipSeconds*session.StepsPerSecond:
		a.notices.Add(notice.Warning, fmt.Sprintf("a clip from the game is at most %d s; for a longer one, share the replay and use windfall render", maxClipSeconds))
	default:
		c.markedRun = nil
		c.start(from, to)
	}
}

func (c *clips) start(from, to int) {
	a := c.app
	offscreen, err := a.platform.OpenOffscreen(clip.SizeFor(clip.GIFWidth))
	if err != nil {
		a.exports.report(exported{what: "clip", err: err})
		return
	}
	job := &clipJob{Offscreen: offscreen, frames: make(chan paint.Frame), pictures: make(chan *image.RGBA), done: make(chan exported)}
	wanted := clip.Clip{
		History: a.screens.shownSession().Run().History().Copy(), Assets: a.art.shown(), From: from, To: to,
		Offscreen: job, Width: clip.GIFWidth, Bindings: DefaultBindingNames, ReducedMotion: a.profile.Settings().ReducedMotion,
		Progress: func(fraction float64) { job.percent.Store(int32(100 * fraction)) },
	}
	now := a.platform.Now()
	c.job = job
	go func() {
		outcome := exported{what: "clip"}
		wanted.Warn = func(err error) {
			// The window has warned of the same assets already.
			if _, diverges := errors.AsType[*timeline.Divergence](err); diverges {
				outcome.warnings = append(outcome.warnings, err)
			}
		}
		outcome.path, outcome.err = a.profile.SaveShared(now, ".gif", func(file io.Writer) error {
			return wanted.WriteGIF(context.Background(), file)
		})
		job.done <- outcome
	}()
}

// update draws at most one picture of the clip, so the game's own frame is never held up for long.
func (c *clips) update() {
	if screens := &c.app.screens; screens.isLive() || screens.shownSession().Run() != c.markedRun {
		c.markedRun = nil
	}
	if c.job == nil {
		return
	}
	select {
	case frame := <-c.job.frames:
		c.job.drawHere(frame)
	case outcome := <-c.job.done:
		c.end(outcome)
	default:
	}
}

// finish returns once the clip that is being saved is whole.
func (c *clips) finish() {
	for c.job != nil {
		select {
		case frame := <-c.job.frames:
			c.job.drawHere(frame)
		case outcome := <-c.job.done:
			c.end(outcome)
		}
	}
}

func (c *clips) end(outcome exported) {
	c.job.Close()
	c.job = nil
	c.app.exports.report(outcome)
}

// status is empty unless a clip is being saved.
func (c *clips) status() string {
	if c.job == nil {
		return ""
	}
	return fmt.Sprintf("Saving a clip… %d%%", c.job.percent.Load())
}

// clipJob is a clip that another goroutine plays, paints and encodes. Only the frame's goroutine may draw, so each frame is handed over to it.
type clipJob struct {
	paint.Offscreen
	frames   chan paint.Frame
	pictures chan *image.RGBA
	done     chan exported
	percent  atomic.Int32
}

// Draw is for the clip's goroutine, and waits for drawHere.
func (j *clipJob) Draw(frame paint.Frame) *image.RGBA {
	j.frames <- frame
	return <-j.pictures
}

func (j *clipJob) drawHere(frame paint.Frame) { j.pictures <- j.Offscreen.Draw(frame) }
