package window

import (
	"image"
	"math"
	"strconv"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

// isNear allows for an edge that lies within a pixel.
func isNear(a, b image.Rectangle) bool {
	return a.In(b.Inset(-1)) && b.In(a.Inset(-1))
}

func TestWhatIsMeasuredIsWhatIsDrawnAtAnySizeOfWindow(t *testing.T) {
	d := desktop.NewOfSize(t, 1600, 900)
	d.Save("assets/latin.otf", testkit.BlockFont(550, "Hab ").OTF())
	d.Save("assets/japanese.ttf", testkit.BlockFont(1000, "あい。").TTF())
	// Each bar is where the measurements say that the blocks of the text beside it are.
	d.Save("main.lua", testkit.MainLua(`
		game.font("latin", { fallback = { "japanese" } })
		local function bar(color, left, top, w, h, size)
			local margin = (1.3 - 0.7) / 2 * size
			return { shape = "rect", color = color, x = left + w / 2, y = top + h / 2 + 300, w = w, h = h - 2 * margin }
		end
		function snapshot()
			local line = { text = ("abあ█"):rep(4) .. "a", font = "latin", size = 37, x = 320, y = 100, color = "#f00" }
			local w, h = game.measure(line.text, line)
			local paragraph = { shape = "paragraph", text = "ab abab あいあいあいあい。あ ba", width = 250, font = "latin", size = 31,
				x = 700, y = 50, align = "right", color = "#0f0" }
			local pw, ph = game.measure(paragraph.text, paragraph)
			return {
				{ shape = "rect", color = "#202020", x = 640, y = 360, w = 5000, h = 5000 },
				{ text = "██ ██", size = 41, x = 100, y = 250, align = "left", color = "#ff0" },
				{ shape = "rect", color = "#f0f", x = 100 + game.measure("██ ██", { size = 41 }) / 2, y = 650, w = game.measure("██ ██", { size = 41 }), h = 9 },
				line, bar("#00f", 320 - w / 2, 100 - h / 2, w, h, 37),
				paragraph, bar("#0ff", 950 - pw, 50, pw, ph, 31),
			}
		end`))
	d.Play()
	d.Xdotool("windowmove", strconv.Itoa(int(d.Window)), "0", "0")
	for _, width := range []int{1280, 912, 1600} {
		d.Xdotool("windowsize", strconv.Itoa(int(d.Window)), strconv.Itoa(width), strconv.Itoa(width*9/16))
		up := image.Pt(0, int(math.Round(300*float64(width)/1280)))
		d.Await("the texts to match their bars at a width of "+strconv.Itoa(width), func() bool {
			line, bar := d.Find(desktop.Red), d.Find(desktop.Blue).Sub(up)
			bundled, bundledBar := d.Find(desktop.Yellow), d.Find(desktop.Magenta)
			// The bundled block is higher than the others.
			line.Min.Y, line.Max.Y = bar.Min.Y, bar.Max.Y
			bundled.Min.Y, bundled.Max.Y = bundledBar.Min.Y, bundledBar.Max.Y
			paragraph := d.Find(desktop.Green)
			return d.Find(0x202020).Dx() == width && !paragraph.Empty() && isNear(paragraph, d.Find(desktop.Cyan).Sub(up)) &&
				isNear(line, bar) && isNear(bundled, bundledBar)
		})
	}
}

func TestAPixelFontIsSharpAndAFontReloads(t *testing.T) {
	steps := testkit.Font{UnitsPerEm: 800, Glyphs: map[rune]testkit.Glyph{
		'a': {Advance: 400, Boxes: []image.Rectangle{image.Rect(0, 0, 100, 300), image.Rect(100, 300, 300, 400)}},
	}}
	d := desktop.New(t)
	d.Save("assets/pixel.ttf", steps.TTF())
	d.Save("main.lua", testkit.MainLua(`
		game.font("pixel", { pixels = true })
		function snapshot()
			local x = 600 + game.tick % 100 / 7
			return { { text = "aaaa", font = "pixel", size = 27, scale = 1.1, x = x, prev_x = x - 1 / 7, y = 500.3, color = "#0f0", outline_color = "#00f" } }
		end`))
	d.Play()
	area := d.AwaitColor(desktop.Blue).Inset(-20)
	picture := d.Screenshot(d.Config)
	colors := map[any]bool{}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			colors[picture.At(x, y)] = true
		}
	}
	if len(colors) != 3 {
		t.Errorf("the letters, their outline and the background have the colours %v", colors)
	}

	d.Save("assets/pixel.ttf", testkit.BlockFont(2000, "a").TTF())
	d.Await("the wider font", func() bool { return d.Find(desktop.Green).Dx() == 237 })
	d.Save("assets/pixel.ttf", "no longer a font")
	d.Await("the bundled font", func() bool { width := d.Find(desktop.Green).Dx(); return width > 40 && width < 80 })
	d.AwaitText(&d.Stderr, "is not a TTF or OTF file")
	if d.Close() != 0 || strings.Count(d.Stderr.String(), "is not a TTF or OTF file") != 1 {
		t.Error(d.Stderr.String())
	}
}

func TestAHugePixelFontIsNotBlurred(t *testing.T) {
	corner := testkit.Glyph{Advance: 200, Boxes: []image.Rectangle{image.Rect(0, 0, 100, 200), image.Rect(100, 0, 200, 100)}}
	d := desktop.New(t)
	d.Save("assets/pixel.ttf", testkit.Font{UnitsPerEm: 800, Glyphs: map[rune]testkit.Glyph{'L': corner}}.TTF())
	d.Save("main.lua", testkit.MainLua(`
		game.font("pixel", { pixels = true })
		function snapshot() return { { text = "L", font = "pixel", size = 2400, x = 640, y = -214, color = "#0f0" } } end`))
	d.Play()
	// The inner edge of the upright stroke is at 640.
	d.AwaitColor(desktop.Green)
	if inside, outside := d.Pixel(638, 200), d.Pixel(641, 200); inside != desktop.Green || outside != 0 {
		t.Errorf("the edge goes from %v to %v", inside, outside)
	}
}

func TestAFallbackReachesTheMenus(t *testing.T) {
	d := desktop.New(t)
	d.Save("assets/japanese.ttf", testkit.BlockFont(3000, "勝").TTF())
	d.Save("main.lua", testkit.MainLua(`
		game.font("mono", { fallback = "japanese" })
		function update() game.finish { score = 1, title = ("勝"):rep(3) } end`))
	d.Play()
	d.Await("a solid bar where the title is", func() bool {
		title := d.Find(desktop.PauseTitleColor)
		isSolid := title.Dx() > 300
		for x := int16(500); x < 780 && isSolid; x += 7 {
			isSolid = d.Pixel(x, int16(title.Min.Y+5)) == desktop.PauseTitleColor
		}
		return isSolid
	})
}
