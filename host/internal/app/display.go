package app

import (
	"cmp"

	"windfall/host/internal/input"
	"windfall/host/internal/notice"
	"windfall/host/internal/panel"
	"windfall/host/internal/profile"
	"windfall/host/internal/scene"
	"windfall/host/internal/timeline"
	"windfall/host/internal/ui"
)

// display hands the platform all that the player sees and hears.
type display struct {
	app   *App
	shake scene.Shake
	// overField is in the field's units, and shrinks with it. Overlay is what lies around the field.
	overField, overlay ui.Canvas
}

// arrange shares the picture out among the timeline's bar, the panels and the field, and returns the field's place.
func (d *display) arrange() scene.Placement {
	room := ui.Rect{Width: scene.Width, Height: scene.Height - bottomBarHeight(d.app)}
	field := d.dock().Arrange(room)
	return scene.PlaceField(field.Left, field.Top, field.Width, field.Height)
}

// dock returns the panels that may be drawn now.
func (d *display) dock() panel.Dock {
	if d.app.screens.top().traits().hidesPanels {
		return nil
	}
	return d.app.panels.dock
}

func (d *display) draw() {
	a := d.app
	settings := a.profile.Settings()
	a.input.followControls()
	a.art.update()
	a.platform.SetState(d.windowState(settings))
	a.platform.SetSoundtrack(d.soundtrack(settings))

	view := a.screens.shownSession().Scene()
	if result := a.tuner.shown(); result != nil && result.Picture != nil {
		view = scene.Scene{Game: result.Picture, Alpha: 1}
	}
	view.Field = d.arrange()
	view.Bindings = a.keys.ofStandIn
	view.HideFlags = d.hideFlags()
	if !settings.ReducedMotion {
		view.ShakeX, view.ShakeY = d.shake.Offset(a.platform.Now())
	}
	d.overField.Families = a.screens.shownSession().Declared().Fonts
	d.overlay.Families = d.overField.Families
	d.overField.Theme = ui.Theme(a.games.current.Colors)
	d.drawOverField(view)
	d.drawAroundField(&view)
	// The ghost comes last, so that the tools look at the run's own picture.
	if race := shownRace(a); race != nil {
		view.Game = race.Into(view.Game, view.Alpha)
	}
	view.OverField = d.overField.Items
	view.Overlay = d.overlay.Items

	a.screenshots.takeIfAsked(view)
	a.waiter.keep(view)
	d.show(view)
}

func (d *display) show(view scene.Scene) {
	a := d.app
	// Long jobs do a slice in each frame, so they need all their frames even if nothing can be seen of them.
	if a.screens.shownSession().Playing() || a.waiter.hasWorked {
		a.platform.Draw(view)
	} else if a.platform.DrawAtRest(view, a.edits.isPending) {
		// The session must count the sleep while it is still paused. Otherwise a key that plays on would get steps for that time.
		a.stepper.advance()
	}
}

// linkAt returns what follows the link that the last frame drew at a point of the picture, or nil.
func (d *display) linkAt(x, y float32) (follow func()) {
	if follow := d.overlay.LinkAt(x, y); follow != nil {
		return follow
	}
	return d.overField.LinkAt(d.arrange().ToField(x, y))
}

func (d *display) hideFlags() scene.HideFlags {
	flags := scene.FullMotion
	if d.app.profile.Settings().ReducedMotion {
		flags = scene.ReducedMotion
	}
	if d.showsDemo() {
		flags |= scene.OnTitle
	}
	return flags
}

func (d *display) showsDemo() bool { return is[*titleScreen](d.app.screens.base()) }

func (d *display) windowState(settings profile.Settings) scene.WindowState {
	a := d.app
	return scene.WindowState{
		Title:      cmp.Or(a.games.current.Title, programTitle),
		Fullscreen: settings.Fullscreen,
		HideCursor: a.screens.isLive() && a.input.deviceInUse() != input.Mouse && !a.panels.dock.TakesRoom(),
	}
}

func (d *display) soundtrack(settings profile.Settings) scene.Soundtrack {
	soundtrack := d.app.screens.shownSession().Soundtrack()
	soundtrack.LoopVolume = loudness(settings.EffectsVolume)
	if !d.app.input.devices.away {
		soundtrack.MusicVolume = loudness(settings.MusicVolume)
	}
	return soundtrack
}

func (d *display) drawOverField(view scene.Scene) {
	a, c := d.app, &d.overField
	c.Clear()
	shown := a.screens.shownSession()
	latest, old := d.trails()
	drawTrails(c, latest, old, view, shown.Playhead().Position())
	a.finder.drawOutline(c)

	top := a.screens.top()
	if race := shownRace(a); race != nil && !a.session.Progress().Finished {
		drawLead(c, race.Standing())
	}
	// A modder in the editor wants to see the game, so a menu waits out of sight until the window has the focus again.
	switch {
	case a.input.devices.away && top.traits().floats && a.screens.hasPlayersRun():
		d.drawNotices(c, "Paused")
	case a.edits.savedWhileAway && d.showsDemo():
		d.drawNotices(c, "")
	case a.tuner.status() != "":
		d.drawNotices(c, a.tuner.status())
	case a.keyboard.holder != nil && a.screens.base().traits().hasTimebar:
		// The bar says where the keys go.
		top.draw(c)
		d.drawNotices(c, "")
	case a.keyboard.holder != nil:
		top.draw(c)
		d.drawNotices(c, a.keyboard.status())
	default:
		top.draw(c)
		d.drawNotices(c, top.status())
	}
}

func (d *display) hitboxes() []scene.Item {
	if result := d.app.tuner.shown(); result != nil && result.Picture != nil {
		return result.Hitboxes
	}
	return d.app.screens.shownSession().Hitboxes()
}

// trails returns the trails of a value that is being tried, or else of the loop or of the last save.
func (d *display) trails() (latest, old timeline.Trails) {
	a := d.app
	if result := a.tuner.shown(); result != nil {
		return result.Trails, result.OldTrails
	}
	if loop := a.screens.top().traits().loop; loop != nil {
		return loop.Trails()
	}
	if preview := a.screens.shownSession().Preview(); preview != nil {
		return preview.Trails()
	}
	return nil, nil
}

// drawNotices keeps to the top of the field, so that the game stays playable under them.
func (d *display) drawNotices(c *ui.Canvas, status string) {
	const underHUD, withNoHUD = 96, 16
	a := d.app
	var top float32 = underHUD
	if result := a.tuner.shown(); result != nil && result.Fault != nil {
		// This is not logged, since a drag may pass a hundred such values.
		top = notice.Banner{Level: notice.Warning, Headline: "With this value, the scripts would fail.", Details: result.Fault.Error()}.Draw(c)
	} else if problem := a.problems.current(); problem != nil {
		top = a.editor.withLinks(problem.banner).Draw(c)
	} else if d.showsDemo() {
		top = withNoHUD
	}
	if status != "" {
		top = notice.Status(c, top, status)
	}
	if saving := a.clips.status(); saving != "" {
		top = notice.Status(c, top, saving)
	}
	// An open console shows every notice already.
	if !a.panels.dock.IsOpen(a.panels.console) {
		a.notices.Draw(c, top)
	}
}

func (d *display) drawAroundField(view *scene.Scene) {
	a, c := d.app, &d.overlay
	c.Clear()
	c.Theme = d.overField.Theme
	coverAround(c, view.Field)
	// The panels show the scripts' own colours too, which a theme must not change.
	c.Theme = ui.Theme{}
	for _, slot := range d.dock() {
		if slot.Open {
			slot.Panel.Draw(panel.View{
				Session: a.screens.shownSession(), Scene: view, Hitboxes: d.hitboxes, Canvas: c, Area: slot.Area,
				Hint: panelHint(a, slot), HasKeyboard: slot == a.keyboard.holder, Editor: &a.editor, Close: slot.Close,
			})
		}
	}
	if bottomBarHeight(a) == 0 {
		return
	}
	c.Theme = d.overField.Theme
	bar := bottomBar(a)
	bar.Draw(c)
	if a.screens.base() != a.screens.top() {
		// The bar keeps its room under a page, so that the field does not jump, but it cannot be used.
		c.Box(0, bar.Top(), scene.Width, scene.Height-bar.Top(), 0, ui.Veil)
	}
}

// coverAround hides whatever the game draws beyond the edges of a field that has shrunk.
func coverAround(c *ui.Canvas, field scene.Placement) {
	if field == (scene.Placement{}) {
		return
	}
	right := field.Left + scene.Width*field.Scale()
	bottom := field.Top + scene.Height*field.Scale()
	c.Box(0, 0, scene.Width, field.Top, 0, ui.Backdrop)
	c.Box(0, bottom, scene.Width, scene.Height-bottom, 0, ui.Backdrop)
	c.Box(0, 0, field.Left, scene.Height, 0, ui.Backdrop)
	c.Box(right, 0, scene.Width-right, scene.Height, 0, ui.Backdrop)
}

func (d *display) play(sound scene.Sound) {
	sound.Volume *= loudness(d.app.profile.Settings().EffectsVolume)
	if sound.Volume > 0 {
		d.app.platform.Play(sound)
	}
}

func (d *display) playInMenu(name string) { d.play(scene.Sound{Name: name, Volume: 1, Pitch: 1}) }

// loudness squares a setting, so that its steps sound about even.
func loudness(percent profile.Percent) float32 { return float32(percent*percent) / (100 * 100) }
