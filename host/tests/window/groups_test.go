package window

import (
	"image"
	"math"
	"slices"
	"strconv"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

func TestGroupsMoveFadeAndGlow(t *testing.T) {
	d := showItems(t, `
		{ shape = "group", x = 300, prev_x = 100, y = 100, scale = 3, prev_scale = 1, items = {
			{ shape = "group", x = 10, angle = math.pi, prev_angle = 0, items = { shape = "rect", x = 20, y = 0, w = 10, h = 4, color = "#f00" } } } },
		{ shape = "group", x = 500, y = 100, stretch_x = -1, items = { shape = "rect", x = 30, y = 0, w = 20, h = 10, color = "#0f0" } },
		{ shape = "group", opacity = 1, prev_opacity = 0, items = {
			{ shape = "group", opacity = 0.5, items = { shape = "rect", x = 100, y = 300, w = 20, h = 20, color = "#00f" } } } },
		{ shape = "rect", x = 400, y = 300, w = 200, h = 40, color = "#400000" },
		{ shape = "group", blend = "add", items = {
			{ shape = "group", items = { shape = "rect", x = 350, y = 300, w = 20, h = 20, color = "#404000" } },
			{ shape = "group", blend = "normal", items = { shape = "rect", x = 450, y = 300, w = 20, h = 20, color = "#004000" } } } },
		{ shape = "group", x = 900, y = 300, stretch_x = 4, items = { shape = "rect", x = 0, y = 0, w = 100, h = 20, angle = 0.6, color = "#ff000080" } }`)
	if got, want := d.Pixel(220, 140), desktop.Red; got != want || d.Pixel(225, 140) != 0 || d.Pixel(220, 151) != 0 || d.Pixel(220, 131) != want {
		t.Errorf("the nested item is not at 220, 140, which is %v", got)
	}
	if got := d.Find(desktop.Green); got != image.Rect(460, 95, 480, 105) {
		t.Errorf("the mirrored item is at %v", got)
	}
	if faded, added, undone := d.Pixel(100, 300), d.Pixel(350, 300), d.Pixel(450, 300); faded != 0x40 || added != 0x804000 || undone != 0x4000 {
		t.Errorf("got %v faded, %v added, and %v drawn normally", faded, added, undone)
	}
	// A thing that is turned inside a stretched group leans.
	for _, p := range []struct {
		x, y     float64
		isInside bool
	}{{47, 8, true}, {-47, 8, true}, {47, -8, true}, {53, 8, false}, {47, 13, false}, {-53, 8, false}} {
		sin, cos := math.Sincos(0.6)
		if got := d.Pixel(int16(900+4*(p.x*cos-p.y*sin)), int16(300+p.x*sin+p.y*cos)); (got != 0) != p.isInside {
			t.Errorf("the leaning rectangle has %v at its %v, %v", got, p.x, p.y)
		}
	}
}

func TestClipsNestAndTurnAtAnySizeOfTheWindow(t *testing.T) {
	const all = `shape = "rect", x = 0, y = 0, w = 9000, h = 9000`
	d := showItems(t, `
		{ shape = "group", x = 100, y = 100, scale = 2, clip = { x = 10, y = 20, w = 100, h = 50 }, items = {
			{ `+all+`, color = "#0f0" },
			{ shape = "group", clip = { 60, 40, 900, 900 }, items = { shape = "line", points = { 0, 0 }, stroke = 9000, color = "#00f" } } } },
		{ shape = "group", clip = { 0, 400, 300, 40 }, prev_clip = { 0, 400, 100, 40 }, items = { `+all+`, color = "#ff0" } },
		{ shape = "group", clip = { 600, 0, 160, 720 }, items = {
			{ shape = "group", x = 700, y = 200, angle = 0.5, clip = { -80, -40, 160, 80 }, items = { `+all+`, color = "#ff000080" } } } },
		{ shape = "rect", x = 1000, y = 600, w = 20, h = 20, color = "#0ff" }`)
	wantCoverage(t, d, "a turned clip in another", image.Rect(600, 100, 800, 300), func(x, y float64) bool {
		sin, cos := math.Sincos(-0.5)
		dx, dy := x-100, y-100
		return x < 160 && math.Abs(dx*cos-dy*sin) < 80 && math.Abs(dx*sin+dy*cos) < 40
	})
	places := map[desktop.Color]image.Rectangle{
		desktop.Green:  image.Rect(120, 140, 320, 240),
		desktop.Blue:   image.Rect(220, 180, 320, 240),
		desktop.Yellow: image.Rect(0, 400, 200, 440),
		desktop.Cyan:   image.Rect(990, 590, 1010, 610),
	}
	for c, want := range places {
		if got := d.Find(c); got != want {
			t.Errorf("%v is at %v, want %v", c, got, want)
		}
	}
	d.Xdotool("windowsize", strconv.Itoa(int(d.Window)), "640", "600")
	for c, whole := range places {
		want := image.Rectangle{whole.Min.Div(2), whole.Max.Div(2)}.Add(image.Pt(0, 120))
		d.Await(c.String()+" to be at "+want.String(), func() bool { return d.Find(c) == want })
	}
}

func TestTextAndSpritesInAZoomedGroupAreAsSharpAsLargeOnes(t *testing.T) {
	d := showItems(t, `
		{ shape = "group", scale = 4, items = { { text = "Sharp", x = 50, y = 25, size = 20 }, { sprite = "apple", x = 125, y = 25, scale = 0.5 } } },
		{ text = "Sharp", x = 200, y = 300, size = 80 }, { sprite = "apple", x = 500, y = 300, scale = 2 }`)
	d.Await("the two to be the same", func() bool {
		zoomed := d.Area(image.Rect(0, 0, 640, 200))
		isNear := func(a, b desktop.Color) bool { return math.Abs(float64(a>>16)-float64(b>>16)) <= 2 }
		return d.Pixel(500, 100) != 0 && slices.EqualFunc(zoomed, d.Area(image.Rect(0, 200, 640, 400)), isNear)
	})
}

func TestHitboxesLandOnTheirThingsAndThePointerFindsThemUnderACamera(t *testing.T) {
	d := desktop.New(t)
	d.Save("main.lua", testkit.MainLua(`
		local function camera(items) return { shape = "group", x = -9600, y = 100, scale = 2, items = items } end
		local function box(color) return { shape = "rect", x = 5000, y = 100, w = 40, h = 20, color = color } end
		function update()
			local x, y = game.to_group(camera(), input.pointer.x, input.pointer.y)
			state.is_pointed_at = math.abs(x - 5000) < 20 and math.abs(y - 100) < 10
		end
		function snapshot() return { camera { box(state.is_pointed_at and "#00f" or "#f00") } } end
		function hitboxes() return { box "#0f0" } end`))
	d.Play("--start")
	want := image.Rect(360, 280, 440, 320)
	if got := d.AwaitColor(desktop.Red); got != want {
		t.Errorf("the thing is at %v", got)
	}
	// The first place of the pointer is not yet a move.
	across := 0
	d.Await("the pointer to find it", func() bool {
		across = (across + 1) % 9
		d.Xdotool("mousemove", "--window", strconv.Itoa(int(d.Window)), strconv.Itoa(425+across), "310")
		return d.Pixel(400, 300) == desktop.Blue
	})
	d.Xdotool("key", "F9")
	if got := d.AwaitColor(desktop.Green); got != want {
		t.Errorf("its hitbox is at %v", got)
	}
}
