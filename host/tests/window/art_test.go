package window

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

// clearWithBand returns a transparent PNG that has a colour in one rectangle.
func clearWithBand(t *testing.T, size image.Point, band image.Rectangle, c desktop.Color) string {
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	draw.Draw(picture, band, image.NewUniform(rgba(c)), image.Point{}, draw.Src)
	var file strings.Builder
	testkit.Must(t, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture))
	return file.String()
}

func rgba(c desktop.Color) color.RGBA {
	return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xFF}
}

func TestSixteenLayersAreDrawnInOrderWithWhatLiesBetweenThem(t *testing.T) {
	const layers = 16
	colorOf := func(layer int) desktop.Color { return desktop.Color(0x0F0080 + 0x0F0000*layer) }
	d := desktop.New(t)
	// Each layer covers the ones behind it from its own column on.
	for i := range layers {
		d.Save(fmt.Sprintf("assets/layer%d.png", i), clearWithBand(t, image.Pt(1920, 1080), image.Rect(120*i, 0, 1920, 1080), colorOf(i)))
	}
	d.Save("main.lua", testkit.MainLua(`function snapshot()
		local items = {}
		for i = 0, 15 do
			items[#items + 1] = { sprite = "layer" .. i, x = 640, y = 360, scale = 2 / 3 }
			if i == 7 then
				items[#items + 1] = { shape = "rect", x = 640, y = 600, w = 1280, h = 20, color = "#0f0" }
				items[#items + 1] = { text = ("H"):rep(20), x = 640, y = 500, size = 80, color = "#0ff" }
			end
		end
		return items
	end`))
	d.Play()

	// The layers are most likely still loading, and the screenshot must have them all the same.
	picture := d.Screenshot(d.Config)
	for i := range layers {
		if got := picture.At(80*i+40, 300); got != rgba(colorOf(i)) {
			t.Errorf("layer %d is %v in the screenshot", i, got)
		}
		d.Await(fmt.Sprint("layer ", i), func() bool { return d.Pixel(int16(80*i+40), 300) == colorOf(i) })
	}
	if bar := d.Find(desktop.Green); bar.Min.X != 0 || bar.Max.X < 638 || bar.Max.X > 640 {
		t.Errorf("the bar is at %v", bar)
	}
	if text := d.Find(desktop.Cyan); text.Dx() < 500 || text.Max.X > 640 {
		t.Errorf("the text is at %v", text)
	}
	if d.Close() != 0 || strings.Contains(d.Stderr.String(), "sprite") {
		t.Error(d.Stderr.String())
	}
}

func TestHugeSpritesAndLongStripsKeepEveryPixel(t *testing.T) {
	d := desktop.New(t)
	d.Save("assets/map.png", clearWithBand(t, image.Pt(4096, 4096), image.Rect(4001, 4001, 4002, 4096), desktop.Red))
	d.Save("assets/strip.png", clearWithBand(t, image.Pt(16384, 64), image.Rect(16001, 0, 16002, 64), desktop.Green))
	d.Save("main.lua", testkit.MainLua(`function snapshot()
		return { { sprite = "map", x = 2048 - 3900, y = 2048 - 3900 }, { sprite = "strip", x = 8192 - 15500, y = 532 } }
	end`))
	d.Play()
	if line := d.AwaitColor(desktop.Red); line != image.Rect(101, 101, 102, 196) {
		t.Errorf("the map's line is at %v", line)
	}
	if line := d.AwaitColor(desktop.Green); line != image.Rect(501, 500, 502, 564) {
		t.Errorf("the strip's line is at %v", line)
	}
}

func TestPastAHundredMissingSoundsTheRestAreMentionedAndRealOnesStillPlay(t *testing.T) {
	d := desktop.New(t)
	_, sounded := d.Listen(0)
	d.Save("main.lua", testkit.MainLua(`function update()
		if game.tick > 30 then return game.play("catch") end
		for i = 1, 60 do game.play("none " .. game.tick .. " " .. i) end
	end`))
	d.Play()
	d.AwaitText(&d.Stderr, "more than 100 sounds")
	d.Await("a sound", sounded.Load)
	if warnings := strings.Count(d.Stderr.String(), `sound "none`); warnings != 100 {
		t.Errorf("%d warnings", warnings)
	}
}
