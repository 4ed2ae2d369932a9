package app

import (
	"slices"

	"windfall/host/internal/hit"
	"windfall/host/internal/notice"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/timeline"
	"windfall/host/internal/ui"
)

// finder finds a thing of the picture in the state tree.
type finder struct {
	app *App
	// These fields describe the moment that was last looked at. They are dropped as soon as another moment is on show.
	moment  shownMoment
	drawing *rules.Drawing
	picture *hit.Picture
	// outlined is the thing that was found or is pointed at, or nil.
	outlined *hit.Thing
	// clicked are the things under the last click, and depth which of them was found.
	clicked []hit.Thing
	depth   int
}

type shownMoment struct {
	run     *timeline.Run
	rules   *rules.Rules
	tick    int
	changes int
}

func (f *finder) now() shownMoment {
	run := f.app.screens.shownSession().Run()
	if run == nil {
		return shownMoment{}
	}
	return shownMoment{run, run.Rules(), run.Progress().Tick, run.History().Cuts + len(run.History().Edits)}
}

// update lets the drawing's VM go, since the limit on memory is the whole process's.
func (f *finder) update() {
	a := f.app
	if f.drawing != nil && (f.moment != f.now() || !a.panels.dock.IsOpen(a.panels.tree)) {
		*f = finder{app: a}
		a.panels.tree.ForgetOrigin()
	}
}

// look stops the run and works out what is in the picture. It reports whether that worked.
func (f *finder) look() bool {
	a := f.app
	standStill(a)
	a.panels.show(a.panels.tree)
	f.update()
	if f.drawing != nil {
		return true
	}
	shown := a.screens.shownSession()
	drawing, err := shown.Draw()
	if err != nil {
		a.notices.Add(notice.Warning, "Nothing can be found in this picture:\n"+err.Error())
		return false
	}
	view := scene.Scene{Game: drawing.Items, Alpha: shown.Scene().Alpha, HideFlags: a.display.hideFlags()}
	*f = finder{app: a, moment: f.now(), drawing: drawing, picture: hit.NewPicture(view, a.edits.assets)}
	return true
}

// takesClick finds what was clicked, while the tree is open beside a timeline. Anywhere else a click is the game's or a menu's.
func (f *finder) takesClick(g ui.Gesture, field scene.Placement) bool {
	a := f.app
	top := a.screens.top()
	isOnTimeline := top.traits().hasTimebar && !is[*pausedScreen](top)
	if g.Action != ui.Click || !isOnTimeline || !a.panels.dock.IsOpen(a.panels.tree) {
		return false
	}
	if f.look() {
		f.click(field.ToField(g.X, g.Y))
	}
	return true
}

// click finds the likeliest thing at a point. Each further click there goes on to the next.
func (f *finder) click(x, y float32) {
	things := f.picture.At(float64(x), float64(y))
	f.depth++
	if !slices.EqualFunc(things, f.clicked, func(a, b hit.Thing) bool { return a.Spot == b.Spot }) {
		f.depth = 0
	}
	f.clicked = things
	if len(things) == 0 {
		f.outlined = nil
		f.app.panels.tree.ShowOrigin(rules.Origin{})
		return
	}
	f.find(things[f.depth%len(things)])
}

func (f *finder) find(thing hit.Thing) {
	var origin rules.Origin
	f.app.waiter.await(func() { origin = f.drawing.OriginOf(thing.Spot) })
	f.outlined = &thing
	f.app.panels.tree.ShowOrigin(origin)
}

func (f *finder) drawOutline(c *ui.Canvas) {
	if f.outlined == nil {
		return
	}
	const margin = 5
	field := scene.Bounds{Right: scene.Width, Bottom: scene.Height}
	b := f.outlined.Bounds.Grown(margin).Intersect(field)
	left, top, width, height := float32(b.Left), float32(b.Top), float32(b.Right-b.Left), float32(b.Bottom-b.Top)
	// Two colours show against any picture.
	c.Outline(left-2, top-2, width+4, height+4, 10, 8, ui.Ink)
	c.Outline(left, top, width, height, 8, 4, ui.Mint)
}
