package window

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/window"
	"windfall/host/tests/internal/desktop"
	"windfall/host/tests/internal/gametest"
)

// captureTicks is a command that saves the window's picture of each of a game's first ticks.
// It takes the rules folder, the number of pictures, and the window's width to wait for.
func captureTicks() {
	must := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	sources := gametest.Sources()
	sources.Rules = pack.Folder{Dir: os.Args[1]}
	reading := sources.Read()
	must(reading.Err)
	game, _, err := rules.Start(vm.Compile(reading.Scripts), rules.Setup{}, nil)
	must(err)
	win, err := window.Open(nil)
	must(err)
	win.UseAssets(reading.Assets, func(err error) { log.Print(err) })
	count, _ := strconv.Atoi(os.Args[2])
	for strconv.Itoa(win.Capture(scene.Scene{}).Bounds().Dx()) != os.Args[3] {
		win.Poll()
		win.Draw(scene.Scene{})
		win.Wait(5 * time.Millisecond)
	}
	win.Draw(scene.Scene{})
	for tick := range count {
		file, err := os.Create(fmt.Sprintf("%d.png", tick))
		must(err)
		encoder := png.Encoder{CompressionLevel: png.NoCompression}
		buffered := bufio.NewWriter(file)
		must(encoder.Encode(buffered, win.Capture(scene.Scene{Game: game.Items(), Alpha: 1})))
		must(buffered.Flush())
		must(file.Close())
		must(game.Step(input.Step{}, 1.0/60, nil))
	}
	fmt.Println("captured")
	for !win.Poll().Close {
		win.Wait(10 * time.Millisecond)
	}
}

// capture returns the pictures of a game's first ticks, in a window of a width.
func capture(d *desktop.Desktop, main string, ticks, width int) (pictures []shot) {
	d.Save("main.lua", testkit.MainLua(main))
	d.Launch("capture-ticks", d.Scripts, strconv.Itoa(ticks), strconv.Itoa(width))
	d.AwaitPlaced()
	d.Xdotool("windowsize", strconv.Itoa(int(d.Window)), strconv.Itoa(width), "720")
	d.AwaitText(&d.Stdout, "captured")
	d.Close()
	for tick := range ticks {
		file, err := os.ReadFile(filepath.Join(d.Dir, fmt.Sprintf("%d.png", tick)))
		testkit.Must(d.T, err)
		picture, err := png.Decode(bytes.NewReader(file))
		testkit.Must(d.T, err)
		pictures = append(pictures, shot{d.T, picture, tick})
	}
	return pictures
}

// shot is a picture of the field.
type shot struct {
	t testing.TB
	image.Image
	tick int
}

func (s shot) at(x, y int) color.NRGBA {
	c := color.NRGBAModel.Convert(s.At(x, y)).(color.NRGBA)
	c.A = 255
	return c
}

// want reports the first pixel in an area that is not as it should be.
func (s shot) want(what string, area image.Rectangle, isRight func(x, y int, c color.NRGBA) bool) {
	s.t.Helper()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := s.at(x, y); !isRight(x, y, c) {
				s.t.Errorf("%s: at tick %d, the pixel at %d, %d is %v", what, s.tick, x, y, c)
				return
			}
		}
	}
}

// wantArt expects exactly some rows of letters with their top left corner at a place, and black all round them.
func (s shot) wantArt(what string, left, top, scale int, rows ...string) {
	s.t.Helper()
	area := image.Rect(0, 0, len(rows[0])*scale, len(rows)*scale).Add(image.Pt(left, top))
	s.want(what, area.Inset(-2), func(x, y int, c color.NRGBA) bool {
		letter := byte('.')
		if image.Pt(x, y).In(area) {
			letter = rows[(y-top)/scale][(x-left)/scale]
		}
		want := inkOf(letter)
		want.A = 255
		return c == want
	})
}

// inkOf takes the first letter of a colour. A dot is transparent black.
func inkOf(letter byte) color.NRGBA {
	return scene.Color(map[byte]uint32{
		'r': 0xFF0000FF, 'g': 0x00FF00FF, 'b': 0x0000FFFF, 'y': 0xFFFF00FF, 'c': 0x00FFFFFF, 'm': 0xFF00FFFF, 'w': 0xFFFFFFFF,
	}[letter])
}

// art returns a PNG in which each letter is a square of pixels.
func art(t testing.TB, side int, rows ...string) string {
	return testkit.PaintedPNG(t, side*len(rows[0]), side*len(rows), func(x, y int) color.NRGBA { return inkOf(rows[y/side][x/side]) })
}
