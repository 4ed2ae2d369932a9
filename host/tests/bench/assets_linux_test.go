package bench

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image/color"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/pack"
	"windfall/host/internal/paint"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
	"windfall/host/tests/internal/gametest"
	"windfall/host/tests/internal/measure"
)

// spriteFiles returns pairs of a path and its content, for the sprites tile1, tile2 and so on.
func spriteFiles(b *testing.B, count, width, height int) (files []string) {
	picture := testkit.PNG(b, width, height, color.NRGBA{R: 200, A: 200})
	for i := range count {
		files = append(files, fmt.Sprintf("assets/tile%d.png", i+1), picture)
	}
	return files
}

// spriteMod is a mod of many small sprites, as a folder and as a zip.
type spriteMod struct {
	b                  *testing.B
	count              int
	folder, zip, rules string
}

func newSpriteMod(b *testing.B, count int) spriteMod {
	files := spriteFiles(b, count, 32, 32)
	m := spriteMod{b: b, count: count, folder: testkit.WriteAll(b, b.TempDir(), files...), zip: filepath.Join(b.TempDir(), "tiles.zip")}
	m.rules = testkit.WriteAll(b, b.TempDir(), "main.lua", testkit.MainLua("function update() game.finish { score = 0 } end"))
	testkit.Write(b, m.zip, testkit.Zip(b, files...))
	return m
}

func (m spriteMod) read(path string) pack.Assets {
	sources := gametest.Sources()
	sources.Named = []string{path}
	reading := sources.Read()
	testkit.Must(m.b, reading.Err)
	return reading.Assets
}

// paint reads the mod, and draws as many sprites as that has until they and their warnings are all there.
func (m spriteMod) paint(path, prefix string, wantedWarnings int) {
	warnings := 0
	painter := paint.New(4096, func(error) { warnings++ })
	painter.UseAssets(m.read(path), func(string) bool { return true })
	var view scene.Scene
	for i := range m.count {
		view.Game = append(view.Game, scene.Picture(fmt.Sprint(prefix, i+1), 0, 0, 1))
	}
	for painter.Paint(view, 1).Unfinished || warnings < wantedWarnings {
		time.Sleep(time.Millisecond)
	}
}

// BenchmarkAssetGrowth holds ten times the assets to about ten times the cost.
func BenchmarkAssetGrowth(b *testing.B) {
	few, many := newSpriteMod(b, 200), newSpriteMod(b, 2000)
	for _, c := range []struct {
		name string
		work func(m spriteMod)
	}{
		{"folder", func(m spriteMod) { m.paint(m.folder, "tile", 0) }},
		{"zip", func(m spriteMod) { m.paint(m.zip, "tile", 0) }},
		{"missing", func(m spriteMod) { m.paint(m.folder, "tilr", 101) }},
		{"rescan", func(m spriteMod) { m.read(m.folder) }},
		{"check", func(m spriteMod) {
			testkit.Must(m.b, exec.Command("windfall", "check", m.zip, "--scripts", m.rules).Run())
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			var ofFew, ofMany []float64
			for b.Loop() {
				ofFew = append(ofFew, measure.Milliseconds(func() { c.work(few) }))
				ofMany = append(ofMany, measure.Milliseconds(func() { c.work(many) }))
			}
			b.ReportMetric(measure.Median(ofMany), "ms/2000")
			measure.Report(b, measure.Median(ofMany)/measure.Median(ofFew), "x-for-10x", 0, 12)
		})
	}
}

// BenchmarkGrowingText compares 200 texts whose size is animated with the same texts at their middle size.
func BenchmarkGrowingText(b *testing.B) {
	m := newRainMeter(b)
	costAt := func(size string) float64 {
		m.Save("main.lua", testkit.MainLua(`function snapshot()
			local items = {}
			for i = 1, 200 do
				local age = (game.tick + i * 7) % 120
				items[i] = { text = "+" .. i * 35 .. " COMBO", x = i * 137 % 1280, y = i * 91 % 720, size = `+size+` }
			end
			return items
		end`))
		cpu, _ := m.perFrame(1200, "play-lockstep", m.Scripts)
		return cpu
	}
	var growing, ratios []float64
	for b.Loop() {
		cpu := costAt("20 + age * 1.5")
		growing = append(growing, cpu)
		ratios = append(ratios, cpu/costAt("110"))
	}
	b.ReportMetric(measure.Median(growing), "ms")
	measure.Report(b, measure.Median(ratios), "x-one-size", 0, 1.5)
}

// silence returns a WAV of 16-bit stereo at 44.1 kHz.
func silence(seconds int) string {
	const bytesPerSecond = 4 * 44100
	le := binary.LittleEndian
	file := le.AppendUint32([]byte("RIFF"), uint32(36+seconds*bytesPerSecond))
	file = le.AppendUint32(append(file, "WAVEfmt \x10\x00\x00\x00\x01\x00\x02\x00"...), 44100)
	file = le.AppendUint32(file, bytesPerSecond)
	file = le.AppendUint32(append(file, "\x04\x00\x10\x00data"...), uint32(seconds*bytesPerSecond))
	return string(file) + strings.Repeat("\x00", seconds*bytesPerSecond)
}

// BenchmarkLongestLoadingFrame has assets appear in the middle of a run. The sprites lie outside
// the field, so that the software renderer takes their pixels but spends no time on drawing them.
func BenchmarkLongestLoadingFrame(b *testing.B) {
	sprites := func(name string, count int) string {
		return fmt.Sprintf(`function snapshot()
			local items = { { text = "This has the shader compiled before the first step.", x = 640, y = 360 } }
			for i = 1, game.tick > 10 and %d or 0 do items[i + 1] = { sprite = "%s" .. i, x = -9000, y = 0 } end
			return items
		end`, count, name)
	}
	for _, c := range []struct {
		name, source string
		files        []string
	}{
		{"layers", sprites("tile", 16), spriteFiles(b, 16, 1920, 1080)},
		{"huge", sprites("tile", 4), spriteFiles(b, 4, 4096, 4096)},
		{"many", sprites("tile", 2000), spriteFiles(b, 2000, 128, 128)},
		{"missing", sprites("tilr", 2000), spriteFiles(b, 2000, 1, 1)},
		{"sound", `game.declare { music = "song" } function update() if game.tick == 10 then game.play("song") end end`,
			[]string{"assets/song.wav", silence(300)}},
	} {
		b.Run(c.name, func(b *testing.B) {
			d := desktop.New(b)
			d.Listen(100 * time.Millisecond)
			testkit.WriteAll(b, d.Scripts, append(c.files, "main.lua", testkit.MainLua(c.source))...)
			var longest []float64
			for b.Loop() {
				command := exec.Command("play-lockstep", d.Scripts, "1000")
				command.Env = d.Env
				out, err := command.Output()
				testkit.Must(b, err)
				var times []float64
				testkit.Must(b, json.Unmarshal(out, &times))
				longest = append(longest, slices.Max(times))
			}
			measure.Report(b, measure.Median(longest), "ms", 0, 250)
		})
	}
}
