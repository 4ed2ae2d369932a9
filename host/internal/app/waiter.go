package app

import (
	"slices"
	"time"

	"windfall/host/internal/notice"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
)

const (
	// defaultPatience is how long a frame's work may leave the window undrawn.
	defaultPatience = 100 * time.Millisecond
	// Work that is over this soon is never worth a drawing, however late the frame is.
	briefWork = 5 * time.Millisecond
	// A wait is explained on screen once the picture has been drawn again this often.
	redrawsBeforeStatus = 3
)

// waiter keeps the window alive through work that cannot be cut into slices, such as the saving of a huge state.
// The work runs on another goroutine, and the frame waits for it. So everything happens in
// the order that it would otherwise, and the player's input is kept for afterwards.
//
// It goes by the real clock and not the platform's, since it waits for real work.
type waiter struct {
	app      *App
	patience time.Duration
	// picture is a copy of the last one drawn, since the work may change what that was made of.
	picture scene.Scene
	bodies  scene.BodyBuffer
	// sharesBodies is set while the picture's swarms are still the game's own. Copying a large one in each frame is slow.
	sharesBodies bool
	// hasStepped is set if a step has come since the picture.
	hasStepped bool
	// drawnAt is when the latest frame or redraw began. It is zero before the first frame.
	drawnAt time.Time
	// gaps has the time before each redraw of this frame.
	gaps []time.Duration
	// hasWorked is set if any work has come since the frame's steps began.
	hasWorked bool
}

// await runs work, and returns once it is done. The work must not use the platform, the screens or the notices.
func (w *waiter) await(work func()) {
	w.copyBodies()
	w.wait(work)
}

// awaitStep is await for one step. A game's picture lasts until the step after next, so the first step needs no copy.
func (w *waiter) awaitStep(step func()) {
	if w.hasStepped {
		w.copyBodies()
	}
	w.hasStepped = true
	w.wait(step)
}

func (w *waiter) wait(work func()) {
	w.hasWorked = true
	if w.drawnAt.IsZero() {
		work()
		return
	}
	done := make(chan struct{})
	go func() {
		work()
		close(done)
	}()
	defer w.holdBackLog()()
	for {
		select {
		case <-done:
			return
		case <-time.After(max(w.patience-time.Since(w.drawnAt), briefWork)):
			w.redraw()
		}
	}
}

// holdBackLog is needed because drawing may warn of a sprite, and the log reads the session that the work is changing.
func (w *waiter) holdBackLog() (release func()) {
	notices := &w.app.notices
	log := notices.Log
	var held []func()
	notices.Log = func(level notice.Level, words string) {
		held = append(held, func() { log(level, words) })
	}
	return func() {
		notices.Log = log
		for _, entry := range held {
			entry()
		}
	}
}

func (w *waiter) redraw() {
	now := time.Now()
	w.gaps = append(w.gaps, now.Sub(w.drawnAt))
	w.drawnAt = now

	view := w.picture
	if len(w.gaps) >= redrawsBeforeStatus {
		c := ui.Canvas{Items: slices.Clone(view.OverField)}
		notice.Status(&c, scene.Height-80, "Working…")
		view.OverField = c.Items
	}
	w.app.platform.Draw(view)
}

// beginFrame returns the time before each redraw since the last frame began.
func (w *waiter) beginFrame() (gaps []time.Duration) {
	gaps = w.gaps
	w.gaps = nil
	w.hasWorked = false
	w.drawnAt = time.Now()
	return gaps
}

// keep copies a picture, and reuses the memory of the last copy.
func (w *waiter) keep(view scene.Scene) {
	w.sharesBodies = true
	w.hasStepped = false
	view.Game = append(w.picture.Game[:0], view.Game...)
	view.OverField = append(w.picture.OverField[:0], view.OverField...)
	view.Overlay = append(w.picture.Overlay[:0], view.Overlay...)
	// The names of keys depend on who has joined, which the work may be changing.
	for i := range view.Game {
		if item := &view.Game[i]; item.Kind == scene.Text {
			item.Content = view.Bindings.Spell(item.Content)
		}
	}
	view.Bindings = nil
	w.picture = view
}

func (w *waiter) copyBodies() {
	if !w.sharesBodies {
		return
	}
	w.sharesBodies = false
	w.bodies.Reset()
	for _, items := range [][]scene.Item{w.picture.Game, w.picture.OverField, w.picture.Overlay} {
		for i := range items {
			items[i].Bodies = w.bodies.Copy(items[i].Bodies)
		}
	}
}
