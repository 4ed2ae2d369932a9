package window

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

func TestALevelLooksAsItDoesInTiled(t *testing.T) {
	const testdata, scale = "host/tests/data/testdata", 4
	d := desktop.New(t)
	testkit.Must(t, os.CopyFS(d.Scripts, os.DirFS(filepath.Join(testkit.Repository(), testdata, "tiled"))))
	inTiled, err := png.Decode(strings.NewReader(testkit.Read(t, testdata+"/cave-in-tiled.png")))
	testkit.Must(t, err)
	// The second level is read in the course of the run, when no sprite can be declared.
	shots := capture(d, `
		function init() state.level = game.read_tiled("levels/cave.tmj", { pixels = true }) end
		function update() state.level = game.read_tiled("levels/cave_zlib.lua", { pixels = true }) end
		function snapshot() return { shape = "group", scale = 4, items = state.level.items } end`, 2, 1280)
	for _, s := range shots {
		s.want("the level", image.Rectangle{Max: inTiled.Bounds().Max.Mul(scale)}, func(x, y int, c color.NRGBA) bool {
			want := color.NRGBAModel.Convert(inTiled.At(x/scale, y/scale)).(color.NRGBA)
			isNear := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }
			return isNear(c.R, want.R) && isNear(c.G, want.G) && isNear(c.B, want.B)
		})
	}
}
