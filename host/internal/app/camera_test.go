package app

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"windfall/host/internal/camera"
	"windfall/host/internal/input"
	"windfall/host/internal/scene"
)

// level has a hero who goes right by 2 a step and down by slope, and a camera that holds the hero at 640 across.
func level(slope int, picture string) string {
	return fmt.Sprintf(`
		local function at(x, item) item.x, item.prev_x = x(game.tick), x(game.tick - 1) return item end
		local function walking(item)
			item.y, item.prev_y = %d * game.tick, %[1]d * (game.tick - 1)
			return at(function(tick) return 2 * tick end, item)
		end
		local function hero() return walking { shape = "circle", r = 30 } end
		local function ship() return walking { shape = "group", items = { { shape = "circle", r = 30, x = 5, y = 0 }, { text = "hi", x = 0, y = 0 } } } end
		local function rock(x) return { shape = "circle", r = 20, x = x, y = 500 } end
		local function camera(items, speed)
			return at(function(tick) return 640 - (speed or 2) * tick end, { shape = "group", items = items })
		end
		game.sprite("apple", {})
		function snapshot() return { %s } end `, slope, picture)
}

// marks returns the places of the trails' dots, or of their rings.
func (r *rig) marks(rings bool) (places []scene.Point) {
	for _, item := range r.shown.OverField {
		if item.Kind == scene.Rect && item.W == item.H && item.W < 10 && (item.Stroke > 0) == rings {
			places = append(places, scene.Point{X: item.Current.X, Y: item.Current.Y})
		}
	}
	return places
}

func isNear(a, b scene.Point) bool { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) < 0.01 }

// circlesIn returns where the circles of a width are on the field.
func circlesIn(space *camera.Space, items []scene.Item, width float32) (places []scene.Point) {
	for item := range camera.Singles(items, 1) {
		x, y, isShown := space.Show(item.MiddleAt(1))
		if item.Kind == scene.Circle && item.W == width && isShown {
			places = append(places, scene.Point{X: x, Y: y})
		}
	}
	for inner, members := range space.Groups(items) {
		places = append(places, circlesIn(inner, members, width)...)
	}
	return places
}

func TestATrailLiesInTheLevelWhileTheCameraFollows(t *testing.T) {
	for name, picture := range map[string]string{
		"a hero":                      `camera { rock(900), hero() }`,
		"a hero alone":                `camera { hero() }`,
		"a ship of parts":             `camera { rock(900), ship() }`,
		"scenery and a HUD":           `camera({ rock(1), rock(900) }, 1), camera { rock(900), hero() }, { shape = "group", items = { rock(5) } }`,
		"a camera in a camera":        `{ shape = "group", x = 9, items = { shape = "group", x = -9, items = camera { rock(900), hero() } } }`,
		"a glow in the level":         `camera { rock(900), { shape = "group", blend = "add", items = hero() } }`,
		"a level of tiles":            `camera { { shape = "tiles", map = game.tilemap(200, 9), sheet = "apple" }, hero() }`,
		"scenery that comes up later": `game.tick > 30 and camera({ rock(1) }, 1), camera { rock(900), rock(800), hero() }`,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, level(1, picture))
			r.playTo(20)
			r.leave()
			r.save(level(2, picture))
			r.wait(50)
			// The camera on show is part of the way through its step.
			start := 640 + 2*(1-r.shown.Alpha)
			var dots, rings []scene.Point
			for ahead := float32(4); ahead <= 120; ahead += 4 {
				dots = append(dots, scene.Point{X: start + 2*ahead, Y: 2 * (20 + ahead)})
				rings = append(rings, scene.Point{X: start + 2*ahead, Y: 20 + ahead})
			}
			if !slices.EqualFunc(r.marks(false), dots, isNear) || !slices.EqualFunc(r.marks(true), rings, isNear) {
				t.Errorf("the dots are %v, and the rings %v", r.marks(false), r.marks(true))
			}
			copies := circlesIn(nil, r.shown.OverField, 60)
			if len(copies) != 6 || math.Abs(float64(copies[5].X-start-240)) > 6 || copies[5].Y != 280 {
				t.Errorf("the copies are at %v", copies)
			}
		})
	}
}

func TestAGroupThatIsNoCameraLeavesOneTrail(t *testing.T) {
	const boss = `walking { shape = "group", camera = false, items = { rock(900), rock(-900) } }`
	const line = `{ shape = "line", points = { 2 * game.tick, game.tick }, prev_points = { 2 * game.tick - 2, game.tick - 1 } }`
	for _, picture := range []string{`ship()`, boss, line} {
		r := newRig(t, level(1, picture))
		r.playTo(20)
		r.leave()
		r.save(level(1, picture) + "-- a comment")
		r.wait(50)
		if dots := r.marks(false); len(dots) != 30 || dots[29] != (scene.Point{X: 280, Y: 140}) {
			t.Errorf("%s leaves %v", picture, dots)
		}
	}
}

func TestTrailsScrollWithTheLevelInTheLoopAndKeepToItsClip(t *testing.T) {
	r := newRig(t, level(1, `{ shape = "group", clip = { 600, 0, 680, 720 }, items = camera { rock(900), hero() } }`))
	r.playTo(200)
	toggleLoop(r.App)
	for range 3 {
		r.wait(500)
		tick := float32(r.session.Playhead().Position())
		dots := r.marks(false)
		if end := dots[len(dots)-1]; math.Abs(float64(end.X-(640+2*(200-tick)))) > 0.01 || dots[0].X < 600 {
			t.Errorf("at tick %v the trail goes from %v to %v", tick, dots[0], end)
		}
	}
}

func TestHitboxesLandOnTheirThings(t *testing.T) {
	const helpers = `
		local function box(dx) local b = hero() b.r, b.x = 7, b.x + (dx or 0) return b end
		local function half(left) return { shape = "group", x = left - 400, clip = { 400, 0, 640, 720 }, items = camera { hero(), rock(900) } } end
		local function declared(group) group.camera = true return group end`
	for name, c := range map[string]struct {
		picture, hitboxes string
		across            []float32
	}{
		"plain":                  {`camera { hero(), rock(900) }`, `box()`, []float32{640}},
		"in the script's camera": {`camera { hero(), rock(900) }`, `camera { box() }`, []float32{640}},
		"beside any group":       {`camera { hero(), rock(900) }`, `{ shape = "group", items = {} }, box()`, []float32{40}},
		"off centre":             {`camera({ rock(1), rock(2), rock(3) }, 1), camera { hero(), rock(900) }`, `box(9)`, []float32{649}},
		"of a ship":              {`camera({ rock(1), rock(2), rock(3) }, 1), camera { ship(), rock(900) }`, `box()`, []float32{640}},
		"of nothing in sight":    {`rock(1), rock(2), rock(3), camera { rock(900) }`, `box()`, []float32{640}},
		"before scenery alone":   {`camera({ rock(1), rock(900) }, 1), hero()`, `box()`, []float32{40}},
		"of a ship, no camera":   {`ship()`, `box()`, []float32{40}},
		"in a split screen":      {`half(0), half(640)`, `box()`, []float32{240, 880}},
		"in the declared camera": {`hero(), declared(camera {})`, `box()`, []float32{640}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, level(1, "")+helpers+fmt.Sprintf(`
				function snapshot() return { %s } end
				function hitboxes() return { %s } end`, c.picture, c.hitboxes))
			r.playTo(20)
			r.frame(0, input.KeyF9)
			var across []float32
			for _, place := range circlesIn(nil, r.shown.Game, 14) {
				across = append(across, place.X)
			}
			if !slices.Equal(across, c.across) {
				t.Errorf("they are at %v, want %v", across, c.across)
			}
		})
	}
}
