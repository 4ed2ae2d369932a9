package window

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

// stillLife has every kind of asset in it, and stands still from tick 20 on.
const stillLife = `
	game.font("blocks")
	game.sprite("sheet", { frame_width = 8, frame_height = 8, pixels = true })
	function init() state.ticks = 0 state.map = game.tilemap(2, 1) state.map:set(2, 1, 2) end
	function update()
		state.ticks = state.ticks + 1
		if state.ticks == 5 then game.play("beep") end
		if state.ticks == 25 then print("still") end
	end
	function snapshot()
		return {
			{ shape = "rect", x = 640, y = 360, w = 1280, h = 720, color = "#304060" },
			{ sprite = "plum", x = 100 + 10 * math.min(state.ticks, 20), y = 300, angle = 0.3 },
			{ sprite = "apple", x = 500, y = 300 }, { sprite = "pear", x = 600, y = 300 },
			{ sprite = "sheet", frame = 2, x = 700, y = 300, scale = 6 },
			{ shape = "tiles", map = state.map, sheet = "sheet", x = 800, y = 300 },
			{ shape = "polygon", points = { 900, 500, 1000, 520, 930, 600 } },
			{ text = "aaa", font = "blocks", x = 300, y = 500, size = 40 },
			{ text = game.binding("primary") .. " acts", x = 600, y = 500, size = 40 },
		}
	end`

// saveStillLife returns the mod that has its assets, of which one replaces a built-in sprite.
func saveStillLife(d *desktop.Desktop) (mod string) {
	t := d.T
	d.Save("main.lua", testkit.MainLua(""))
	rainbow := func(x, y int) color.NRGBA { return color.NRGBA{R: uint8(15 * x), G: uint8(7 * y), B: 200, A: 255} }
	return testkit.WriteAll(t, filepath.Join(t.TempDir(), "plums"), "main.lua", stillLife, "mod.json", "{}",
		"assets/plum@2x.png", testkit.PaintedPNG(t, 90, 70, rainbow), "assets/sheet.png", testkit.PaintedPNG(t, 16, 8, rainbow),
		"assets/apple.png", testkit.PNG(t, 40, 40, color.RGBA{G: 255, A: 255}),
		"assets/blocks.ttf", testkit.BlockFont(700, "a").TTF(), "assets/beep.wav", testkit.SteadyWAV(0.2, 0.5, 0.5))
}

func readFile(t *testing.T, path string) *bytes.Reader {
	content, err := os.ReadFile(path)
	testkit.Must(t, err)
	return bytes.NewReader(content)
}

// countDifferences allows one level of a colour, by which a driver may round differently in a texture and in a window.
func countDifferences(a, b image.Image) (count int) {
	isFar := func(a, b uint32) bool { return max(a, b)>>8-min(a, b)>>8 > 1 }
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			redA, greenA, blueA, _ := a.At(x, y).RGBA()
			redB, greenB, blueB, _ := b.At(x, y).RGBA()
			if isFar(redA, redB) || isFar(greenA, greenB) || isFar(blueA, blueB) {
				count++
			}
		}
	}
	return count
}

func TestAModdedReplayRendersOnAnEmptyProfileAsItWasPlayed(t *testing.T) {
	d := desktop.New(t)
	mod := saveStillLife(d)
	replay := filepath.Join(t.TempDir(), "run.replay")
	d.Play("--mod", mod, "--record", replay)
	d.AwaitText(&d.Stdout, "still")
	d.AwaitColor(desktop.Green)
	live := d.Screenshot(d.Config)
	if exit := d.Close(); exit != 0 || d.Stderr.String() != "" {
		t.Fatalf("exit code %d, after:\n%s", exit, d.Stderr.String())
	}
	for _, dir := range []string{mod, d.Scripts, d.Config} {
		testkit.Must(t, os.RemoveAll(dir))
	}

	render := func(tick string) image.Image {
		said := d.Run("windfall", "render", replay, "--tick", tick, "--out", "still.png")
		if !strings.HasPrefix(said, "wrote still.png: tick "+tick+", 1280×720") {
			t.Errorf("render says:\n%s", said)
		}
		picture, err := png.Decode(readFile(t, filepath.Join(d.Dir, "still.png")))
		testkit.Must(t, err)
		return picture
	}
	if picture := render("20"); picture.Bounds() != live.Bounds() || countDifferences(picture, live) > 0 {
		t.Errorf("%d pixels of %v differ from the window's", countDifferences(picture, live), picture.Bounds())
	}
	if countDifferences(render("19"), live) == 0 {
		t.Error("the tick before looks the same")
	}

	d.Launch("windfall", "replay", replay)
	d.AwaitColor(desktop.Green)
	if exit := d.Close(); exit != 0 || strings.Contains(d.Stderr.String(), "sprite") {
		t.Errorf("watching it gives the exit code %d, after:\n%s", exit, d.Stderr.String())
	}
}

func TestAStillOfATileMapAloneShowsItsTiles(t *testing.T) {
	d := desktop.New(t)
	game := testkit.WriteAll(t, t.TempDir(), "assets/grass.png", testkit.PNG(t, 8, 8, color.RGBA{G: 255, A: 255}),
		"main.lua", testkit.MainLua(`
			game.sprite("grass", { pixels = true })
			function init() state.map = game.tilemap(1, 1) state.map:set(1, 1, 1) end
			function snapshot() return { { shape = "tiles", map = state.map, sheet = "grass", scale = 20 } } end`))
	d.Run("windfall", "run", "--scripts", game, "--ticks", "1", "--record", "run.replay")
	d.Run("windfall", "render", "run.replay", "--out", "still.png")
	picture, err := png.Decode(readFile(t, filepath.Join(d.Dir, "still.png")))
	testkit.Must(t, err)
	if got := color.RGBAModel.Convert(picture.At(80, 80)); got != (color.RGBA{G: 255, A: 255}) {
		t.Errorf("the tile is %v", got)
	}
}

func TestAClipFromTheGameHasNoToolsInIt(t *testing.T) {
	d := desktop.New(t)
	d.Play("--mod", saveStillLife(d))
	d.AwaitText(&d.Stdout, "still")
	d.Xdotool("key", "F3", "Escape")
	d.AwaitColor(desktop.MarkColor)
	d.Xdotool("key", "ctrl+r")
	var paths []string
	d.Await("the clip to begin", func() bool {
		paths, _ = filepath.Glob(filepath.Join(d.GameDir(), "shared", "*.gif"))
		return len(paths) == 1
	})
	// The window must still draw from its own textures.
	d.Xdotool("key", "Escape")
	d.AwaitColor(desktop.Green)
	if exit := d.Close(); exit != 0 || d.Stderr.String() != "" {
		t.Fatalf("exit code %d, after:\n%s", exit, d.Stderr.String())
	}
	clip, err := gif.DecodeAll(readFile(t, paths[0]))
	testkit.Must(t, err)
	first := clip.Image[0]
	at := func(x, y int) color.Color { return color.RGBAModel.Convert(first.At(x, y)) }
	sky := color.RGBA{R: 0x30, G: 0x40, B: 0x60, A: 255}
	if first.Rect.Dx() != 640 || at(250, 150) != (color.RGBA{G: 255, A: 255}) || at(2, 2) != sky || at(637, 357) != sky {
		t.Errorf("a frame of %v has %v for the apple, and %v and %v in its corners", first.Rect, at(250, 150), at(2, 2), at(637, 357))
	}
}

func TestAVideoHasAFrameForEachTickAndItsSound(t *testing.T) {
	ffmpeg := testkit.Tool(t, "ffmpeg")
	d := desktop.New(t)
	mod := saveStillLife(d)
	d.Run("windfall", "run", "--scripts", d.Scripts, "--mod", mod, "--ticks", "30", "--record", "run.replay")
	testkit.Must(t, os.RemoveAll(mod))
	// Neither the name nor the odd size may trouble ffmpeg.
	d.Run("windfall", "render", "run.replay", "--width", "163", "--out", "-100%d: a.MP4")

	said := d.Run(ffmpeg, "-i", "file:-100%d: a.MP4", "-af", "volumedetect", "-f", "null", "-")
	peak := regexp.MustCompile(`max_volume: (\S+) dB`).FindStringSubmatch(said)
	if peak == nil || !strings.Contains(said, "162x90") || !regexp.MustCompile(`frame= *30 `).MatchString(said) {
		t.Fatalf("ffmpeg says:\n%s", said)
	}
	if decibels, _ := strconv.ParseFloat(peak[1], 64); decibels < -20 {
		t.Errorf("the beep has %v dB", decibels)
	}
}
