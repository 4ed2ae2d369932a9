package hit_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"testing"

	"windfall/host/internal/hit"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
)

// halfClear has one sprite, "half", of 100 by 100 units. Its right half is clear.
type halfClear struct{}

func (halfClear) SpriteSize(name string) (image.Point, float32, error) {
	if name != "half" {
		return image.Point{}, 0, errors.New("no such sprite")
	}
	return image.Pt(200, 200), 2, nil
}

func (halfClear) Sprite(string) (*image.RGBA, float32, error) {
	pixels := image.NewRGBA(image.Rect(0, 0, 200, 200))
	for i := range 100 * 200 {
		pixels.SetRGBA(i%100, i/100, color.RGBA{A: 0xFF})
	}
	return pixels, 2, nil
}

func pictureOf(t *testing.T, items string) *hit.Picture {
	t.Helper()
	source := "function init() state.s = game.swarm() state.s:add { x = 100 } state.s:add { x = 300 } end function snapshot() return {" + items + "} end"
	game, _, err := rules.Start(vm.Compile(testkit.Main(source)), rules.Setup{}, nil)
	testkit.Must(t, err)
	return hit.NewPicture(scene.Scene{Game: game.Items(), Alpha: 1, HideFlags: scene.FullMotion}, halfClear{})
}

func TestAPointFindsWhatIsDrawnThere(t *testing.T) {
	// Each thing lies over a box, which comes first wherever the thing is not drawn.
	const box = "{ shape = 'rect', x = 300, y = 300, w = 400, h = 400 },"
	for thing, c := range map[string]struct{ on, off image.Point }{
		"{ shape = 'circle', x = 300, y = 300, r = 100 }":                            {image.Pt(390, 300), image.Pt(390, 390)},
		"{ shape = 'circle', x = 300, y = 300, r = 100, stroke = 10 }":               {image.Pt(395, 300), image.Pt(300, 300)},
		"{ shape = 'rect', x = 300, y = 300, w = 200, h = 20, angle = math.pi / 4 }": {image.Pt(350, 350), image.Pt(350, 250)},
		"{ sprite = 'half', x = 300, y = 300 }":                                      {image.Pt(260, 300), image.Pt(340, 300)},
		"{ sprite = 'half', x = 300, y = 300, stretch_x = -2 }":                      {image.Pt(390, 300), image.Pt(260, 300)},
		"{ text = 'A long line', x = 300, y = 300, size = 30, align = 'left' }":      {image.Pt(380, 300), image.Pt(280, 300)},
		"{ shape = 'line', points = { 200, 200, 400, 400, 400, 200 }, stroke = 6 }":  {image.Pt(300, 301), image.Pt(300, 200)},
		"{ shape = 'polygon', points = { 200, 200, 400, 200, 300, 250, 300, 400 } }": {image.Pt(290, 220), image.Pt(350, 300)},
		"{ shape = 'circle', y = 300, r = 10, swarm = state.s }":                     {image.Pt(300, 300), image.Pt(200, 300)},
		`{ shape = 'group', x = 300, y = 300, scale = 2, clip = { 0, -50, 50, 100 },
			items = { { shape = 'circle', r = 40 } } }`: {image.Pt(370, 300), image.Pt(250, 300)},
	} {
		picture := pictureOf(t, box+thing)
		on := picture.At(float64(c.on.X), float64(c.on.Y))
		off := picture.At(float64(c.off.X), float64(c.off.Y))
		if len(on) != 2 || on[0].Item == 0 || off[0].Item != 0 {
			t.Errorf("%s: on it are %v, and beside it %v", thing, spots(on), spots(off))
		}
	}
}

func spots(things []hit.Thing) (written string) {
	for _, thing := range things {
		written += fmt.Sprintf("%d.%d ", thing.Item, thing.Body)
	}
	return written
}

func TestSceneryComesLastAndWhatIsHiddenNever(t *testing.T) {
	picture := pictureOf(t, `{ shape = 'circle', y = 300, r = 10, swarm = state.s },
		{ shape = 'circle', x = 315, y = 300, r = 10 },
		{ shape = 'circle', x = 300, y = 300, r = 10, opacity = 0 },
		{ hide_in = 'full_motion', { shape = 'circle', x = 300, y = 300, r = 10 } },
		{ shape = 'rect', x = 640, y = 360, w = 1280, h = 720 }`)
	if got := spots(picture.At(300, 300)); got != "0.2 1.0 4.0 " {
		t.Errorf("got %s", got)
	}
	right, _ := picture.Beside(100, 300, 1, 0)
	_, isAnyLower := picture.Beside(300, 300, 0, 1)
	if right.Spot != (hit.Spot{Body: 2}) || isAnyLower {
		t.Errorf("to the right is %v, and below is something: %v", right.Spot, isAnyLower)
	}
}
