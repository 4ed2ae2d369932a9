package desktop

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"

	"github.com/jezek/xgb/xproto"

	"windfall/host/internal/testkit"
)

// Color is that of a pixel on screen, as 0xRRGGBB.
type Color uint32

// The colours that tests draw in.
const (
	Red     Color = 0xFF0000
	Green   Color = 0x00FF00
	Blue    Color = 0x0000FF
	Yellow  Color = 0xFFFF00
	Cyan    Color = 0x00FFFF
	Magenta Color = 0xFF00FF
	White   Color = 0xFFFFFF
)

// The colours by which tests recognise parts of the game.
const (
	BannerColor     Color = 0xFF7A6B
	PauseTitleColor Color = 0xFFF1D6
	// MarkColor is that of the marked row of a menu.
	MarkColor   Color = 0xFFD04A
	BasketColor Color = 0xE3A55C
)

// String returns the colour as a script would write it.
func (c Color) String() string { return fmt.Sprintf("#%06x", uint32(c)) }

const bytesPerPixel = 4

// colorAt decodes the first of some pixels, as the X server sends them.
func colorAt(pixels []byte) Color { return Color(binary.LittleEndian.Uint32(pixels)) & White }

func (d *Desktop) pixels(x, y int16, width, height uint16) []byte {
	reply, err := xproto.GetImage(d.X, xproto.ImageFormatZPixmap, xproto.Drawable(d.Window), x, y, width, height, uint32(White)).Reply()
	testkit.Must(d.T, err)
	return reply.Data
}

// Pixel returns the colour at a place in the window.
func (d *Desktop) Pixel(x, y int16) Color { return colorAt(d.pixels(x, y, 1, 1)) }

// Find returns the bounds of the window's pixels that have exactly a colour.
func (d *Desktop) Find(c Color) (bounds image.Rectangle) {
	size, err := xproto.GetGeometry(d.X, xproto.Drawable(d.Window)).Reply()
	testkit.Must(d.T, err)
	pixels := d.pixels(0, 0, size.Width, size.Height)
	for i := range len(pixels) / bytesPerPixel {
		if colorAt(pixels[i*bytesPerPixel:]) == c {
			x, y := i%int(size.Width), i/int(size.Width)
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return bounds
}

// AwaitColor waits until a colour is on screen, and returns its bounds.
func (d *Desktop) AwaitColor(c Color) (bounds image.Rectangle) {
	d.T.Helper()
	d.Await("the colour "+c.String(), func() bool {
		bounds = d.Find(c)
		return !bounds.Empty()
	})
	return bounds
}

// AwaitNoColor waits until a colour is not on screen.
func (d *Desktop) AwaitNoColor(c Color) {
	d.T.Helper()
	d.Await("the colour "+c.String()+" to go", func() bool { return d.Find(c).Empty() })
}

// Screenshot presses F12, and returns the one picture that is then among the player's files in a config folder.
func (d *Desktop) Screenshot(config string) (picture image.Image) {
	d.Xdotool("key", "F12")
	d.Await("a whole screenshot", func() bool {
		ofBuiltin, _ := filepath.Glob(filepath.Join(config, "windfall", "screenshots", "*.png"))
		ofOthers, _ := filepath.Glob(filepath.Join(config, "windfall", "games", "*", "screenshots", "*.png"))
		if files := append(ofBuiltin, ofOthers...); len(files) == 1 {
			content, _ := os.ReadFile(files[0])
			picture, _ = png.Decode(bytes.NewReader(content))
		}
		return picture != nil
	})
	return picture
}
