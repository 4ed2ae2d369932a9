package app

import (
	"math"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/profile"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
)

// show hands the platform all that the player sees and hears of this frame.
func (a *App) show() {
	settings, shown := a.profile.Settings(), a.shownDeck().session
	around := scene.WindowState{
		Fullscreen: settings.Fullscreen,
		HideCursor: a.live() && a.deviceInUse() != input.Mouse && !a.showsPanes(),
		Music:      shown.Declared().Music,
	}
	if !a.devices.away {
		around.MusicVolume = loudness(settings.MusicVolume)
	}
	a.platform.SetState(around)

	view := shown.Scene()
	view.Game, view.Overlay, view.Bindings = a.addHitboxes(view.Game), a.overlay(), a.bindingNames()
	if view.HideFlags = scene.ReducedMotion; !settings.ReducedMotion {
		view.HideFlags = scene.FullMotion
		view.ShakeX, view.ShakeY = a.shake.offset(a.platform.Now())
	}
	if a.showsTitle() {
		view.HideFlags |= scene.OnTitle
	}
	if a.screenshots.asked {
		a.takeScreenshot(view)
	}
	a.platform.Draw(view)
}

func (a *App) showsTitle() bool { return a.onTitle && a.viewer == nil }

func (a *App) play(sound scene.Sound) {
	if sound.Volume *= loudness(a.profile.Settings().EffectsVolume); sound.Volume > 0 {
		a.platform.Play(sound)
	}
}

// loudness squares a setting, so that its steps sound about even.
func loudness(percent profile.Percent) float32 { return float32(percent*percent) / (100 * 100) }

func (a *App) overlay() []scene.Item {
	c := &a.canvas
	c.Items = c.Items[:0]
	switch d := a.shownDeck(); {
	case a.showsKeys:
		a.drawKeyList(c)
		return c.Items
	case d.inUse():
		if d.looping {
			latest, earlier := d.session.Trails()
			drawTrails(c, latest, earlier, d.session.Position())
		}
		a.drawPanes(c)
		a.timebar().Draw(c)
	case a.inMenu() && !a.pausedAway():
		a.drawMenu(c)
	default:
		if a.session.Started() && a.latch.Pointing() && !a.pausedAway() {
			drawPauseButton(c)
		}
		a.drawPanes(c)
	}
	if a.stats.visible {
		a.stats.draw(c, max(statsTop, a.underConsole()), a.shownDeck().session.Stats())
	}
	a.drawNotices(c)
	return c.Items
}

func (a *App) drawMenu(c *ui.Canvas) {
	if a.onTitle && len(a.menus.stack) == 1 && a.session.Started() {
		c.Picture("logo", ui.MiddleX, 160, 1)
	} else {
		c.Box(0, 0, scene.Width, scene.Height, 0, ui.Veil)
	}
	a.drawPanes(c)
	a.topMenu().build().Draw(c, *a.topMenu().cursor)
	if a.showsBarInPause() {
		a.timebar().Draw(c)
	}
}

// pausedAway is when a modder is in the editor, and wants to see the game and not a menu.
func (a *App) pausedAway() bool {
	return a.devices.away && a.session.Paused() && !a.session.Progress().Finished
}

// The pause button lets a mouse play the whole game.
const pauseButtonX, pauseButtonY, pauseButtonRadius = 960, 34, 24

func onPauseButton(x, y float32) bool {
	return math.Hypot(float64(x-pauseButtonX), float64(y-pauseButtonY)) <= pauseButtonRadius
}

func drawPauseButton(c *ui.Canvas) {
	const x, y, r = pauseButtonX, pauseButtonY, pauseButtonRadius
	c.Card(x-r, y-r, 2*r, 2*r, r)
	c.Box(x-9, y-10, 6, 20, 2, ui.Cream)
	c.Box(x+3, y-10, 6, 20, 2, ui.Cream)
}

const shakeSpan = 300 * time.Millisecond

// shake runs on the wall clock, so it is smooth at any frame rate and dies away in a pause.
type shake struct {
	distance float32
	began    time.Time
}

func (s *shake) start(distance float32, now time.Time) {
	if distance >= s.strength(now) {
		*s = shake{distance, now}
	}
}

func (s *shake) strength(now time.Time) float32 {
	return s.distance * float32(max(1-now.Sub(s.began).Seconds()/shakeSpan.Seconds(), 0))
}

func (s *shake) offset(now time.Time) (x, y float32) {
	t, strength := now.Sub(s.began).Seconds(), s.strength(now)
	return strength * float32(math.Cos(t*83)), strength * float32(math.Sin(t*59)) / 2
}
