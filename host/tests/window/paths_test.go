package window

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

// showItems draws Lua's items on black, half-way through a step. A white mark in the corner tells that they are there.
func showItems(t *testing.T, items string) *desktop.Desktop {
	d := desktop.New(t)
	d.Save("main.lua", testkit.MainLua(`function snapshot()
		return { { `+items+` }, { shape = "rect", x = 1280, y = 720, w = 8, h = 8 } }
	end`))
	d.Launch("draw-halfway", d.Scripts)
	d.AwaitColor(desktop.White)
	return d
}

type point struct{ x, y float64 }

// outline is a list of points, and the plain way to tell what it covers.
type outline []point

func (o outline) String() string {
	var numbers []string
	for _, p := range o {
		numbers = append(numbers, fmt.Sprint(p.x), fmt.Sprint(p.y))
	}
	return "{ " + strings.Join(numbers, ", ") + " }"
}

func (o outline) goesRound(x, y float64) bool {
	winding := 0
	for i, b := range o {
		a := o[(i+len(o)-1)%len(o)]
		if (a.y <= y) != (b.y <= y) && a.x+(b.x-a.x)*(y-a.y)/(b.y-a.y) < x {
			winding += int(math.Copysign(1, b.y-a.y))
		}
	}
	return winding != 0
}

func (o outline) passesWithin(radius, x, y float64) bool {
	for i, b := range o {
		a := o[max(i-1, 0)]
		dx, dy := b.x-a.x, b.y-a.y
		share := min(max(((x-a.x)*dx+(y-a.y)*dy)/max(dx*dx+dy*dy, 1e-9), 0), 1)
		if awayX, awayY := x-a.x-share*dx, y-a.y-share*dy; awayX*awayX+awayY*awayY <= radius*radius {
			return true
		}
	}
	return false
}

// wantCoverage holds each pixel of an area to the share of it that a half-transparent red shape covers.
func wantCoverage(t *testing.T, d *desktop.Desktop, what string, area image.Rectangle, covers func(x, y float64) bool) {
	t.Helper()
	const samples, full = 4, 128
	soft, wrong := 0, 0
	for i, c := range d.Area(area) {
		x, y := float64(i%area.Dx()), float64(i/area.Dx())
		covered := 0.0
		for sample := range samples * samples {
			if covers(x+(float64(sample%samples)+0.5)/samples, y+(float64(sample/samples)+0.5)/samples) {
				covered++
			}
		}
		got, want := float64(c>>16), full*covered/samples/samples
		// A pixel that is painted twice is too bright, and a seam is too dark.
		if got > full+1 {
			t.Fatalf("%s has %v at %v, %v", what, c, x, y)
		}
		if math.Abs(got-want) > full/4 {
			wrong++
		}
		if got > 8 && got < full-8 {
			soft++
		}
	}
	// Where two edges meet within one pixel, its share is only estimated.
	if wrong > 12+soft/100 || soft < 50 {
		t.Errorf("%s has %d wrong pixels, and %d soft ones", what, wrong, soft)
	}
}

func TestLinesAndPolygonsCoverEachPixelOnceByItsShare(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var scribble, ring outline
	for range 14 {
		scribble = append(scribble, point{20 + float64(random.IntN(1600))/8, 20 + float64(random.IntN(1600))/8})
	}
	for i := range 60 {
		sin, cos := math.Sincos(-2 * math.Pi * float64(i) / 60)
		radius := 100 - 35*float64(i%2)
		ring = append(ring, point{120 + radius*cos, 120 + radius*sin})
	}
	outlines := map[string]outline{
		"a scribble":                     scribble,
		"a gear that goes the other way": ring,
		"a star":                         {{120, 20}, {180, 205}, {22, 90}, {218, 90}, {60, 205}},
		"repeats and a spike":            {{30, 30}, {30, 30}, {90, 45}, {150, 60}, {150, 60}, {215, 200}, {150, 60}, {100, 210}, {100, 210}},
		"a hole behind a slit":           {{20, 25}, {220, 20}, {215, 220}, {25, 215}, {20, 25}, {80, 80}, {85, 160}, {160, 165}, {165, 85}, {80, 80}},
	}
	const side = 240
	var items []string
	var checks []func(*desktop.Desktop)
	for name, o := range outlines {
		left := len(checks) / 3 * side
		add := func(row int, kind, fields string, covers func(x, y float64) bool) {
			item := fmt.Sprintf(`{ points = %v, x = %d, y = %d, color = "#ff000080", %s }`, o, left, row*side, fields)
			items = append(items, fmt.Sprintf(`{ shape = "group", blend = %t and "add", items = %s }`, row == 2, item))
			area := image.Rect(0, 0, side, side).Add(image.Pt(left, row*side))
			checks = append(checks, func(d *desktop.Desktop) { wantCoverage(t, d, name+" as "+kind, area, covers) })
		}
		closed := append(outline{o[len(o)-1]}, o...)
		add(0, "a polygon", `shape = "polygon"`, o.goesRound)
		add(1, "a line", `shape = "line", stroke = 24`, func(x, y float64) bool { return o.passesWithin(12, x, y) })
		add(2, "a glowing outline", `shape = "polygon", stroke = 3`, func(x, y float64) bool { return closed.passesWithin(1.5, x, y) })
	}
	d := showItems(t, strings.Join(items, ",\n"))
	for _, check := range checks {
		check(d)
	}
}

func TestLinesAndPolygonsTakeTheUsualFields(t *testing.T) {
	d := showItems(t, `
		{ shape = "polygon", color = "#f00", points = { 0, 0, 10, 0, 10, 20, 0, 20 }, x = 300, prev_x = 100, y = 50, scale = 2, angle = math.pi / 2 },
		{ shape = "polygon", color = "#0f0", points = { 0, 100, 80, 100, 80, 120, 0, 120 }, prev_points = { 0, 100, 40, 100, 40, 120, 0, 120 } },
		{ shape = "line", color = "#00f", points = { -1e9, 200, 1e9, 200 } },
		{ shape = "line", color = "#ff0", points = { 0, -500, 0, 100 }, x = 900, stroke = 4, stretch_x = 10 },
		{ shape = "polygon", color = "#800000", bottom_color = "#000080", points = { 0, 300, 600, 300, 600, 556, 0, 556 } },
		{ shape = "line", color = "#0ff", points = { 700, 400, 900, 400, 900, 600 }, closed = true, stroke = 6 }`)
	for c, want := range map[desktop.Color]image.Rectangle{
		desktop.Red:   image.Rect(160, 50, 200, 70),
		desktop.Green: image.Rect(0, 100, 60, 120),
		desktop.Blue:  image.Rect(0, 199, 1280, 201),
	} {
		if got := d.Find(c); got != want {
			t.Errorf("%v is at %v, want %v", c, got, want)
		}
	}
	if got := d.Find(desktop.Yellow); got.Min.X != 880 || got.Max.X != 920 || got.Max.Y > 102 {
		t.Errorf("a stretched line is at %v", got)
	}
	if top, middle, bottom := d.Pixel(300, 300), d.Pixel(300, 428), d.Pixel(300, 555); top != 0x800000 || middle != 0x400040 || bottom != 0x000080 {
		t.Errorf("a gradient goes from %v over %v to %v", top, middle, bottom)
	}
	if side, inside := d.Pixel(800, 500), d.Pixel(850, 450); side != desktop.Cyan || inside != 0 {
		t.Errorf("a closed line has %v on its last side, and %v inside", side, inside)
	}
}
