package clip

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"windfall/host/internal/mixer"
	"windfall/host/internal/pack"
	"windfall/host/internal/paint"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm"
)

// runner is a white square that goes four units a tick.
const runner = `
	function init() state.x = 40 end
	function update() state.x = state.x + 4 end
	function snapshot() return { { shape = "rect", x = state.x, prev_x = state.x - 4, y = 360, w = 40, h = 40 } } end`

// softOffscreen draws each quad as a white box, over a backdrop.
type softOffscreen struct {
	size     image.Point
	backdrop func(picture *image.RGBA)
}

func (softOffscreen) MaxTextureSide() int { return 1024 }
func (softOffscreen) Close()              {}

func (o softOffscreen) Draw(frame paint.Frame) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: o.size})
	o.backdrop(picture)
	for _, q := range frame.Quads {
		reach := image.Pt(int(q.HalfW*q.ScaleX), int(q.HalfH*q.ScaleY))
		middle := image.Pt(int(math.Round(float64(q.X))), int(math.Round(float64(q.Y))))
		draw.Draw(picture, image.Rectangle{middle.Sub(reach), middle.Add(reach)}, image.White, image.Point{}, draw.Src)
	}
	return picture
}

func black(picture *image.RGBA) {
	draw.Draw(picture, picture.Rect, image.Black, image.Point{}, draw.Src)
}

// clipOf plays some rules, and returns the clip of all their ticks.
func clipOf(t *testing.T, source string, ticks, width int, backdrop func(*image.RGBA)) Clip {
	run, err := timeline.Start(vm.Compile(testkit.Main(source)), rules.Setup{}, true, nil)
	testkit.Must(t, err)
	for range ticks {
		testkit.Must(t, run.Step(timeline.Step{DT: timeline.FixedDT}, nil))
	}
	_, err = run.Checkpoint()
	testkit.Must(t, err)
	return Clip{
		History: run.History(), To: ticks, Width: width, Offscreen: softOffscreen{SizeFor(width), backdrop},
		Bindings: func(rules.Declaration) scene.BindingNames { return nil },
		Warn:     func(err error) { t.Error(err) }, Progress: func(float64) {},
	}
}

// watch calls see with each frame of a clip's GIF as a viewer sees it, and the hundredths of a second at which it comes.
func watch(t *testing.T, c Clip, see func(picture *image.RGBA, time int)) (bytesTaken, frames, length int) {
	var file bytes.Buffer
	testkit.Must(t, c.WriteGIF(t.Context(), &file))
	bytesTaken = file.Len()
	decoded, err := gif.DecodeAll(&file)
	testkit.Must(t, err)
	if decoded.LoopCount != 0 {
		t.Errorf("the GIF loops %d times, and not for ever", decoded.LoopCount)
	}
	shown := image.NewRGBA(image.Rect(0, 0, decoded.Config.Width, decoded.Config.Height))
	for i, frame := range decoded.Image {
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
		see(shown, length)
		if decoded.Delay[i] < shortestDelay {
			t.Errorf("frame %d has a delay of %d, which browsers would lengthen", i, decoded.Delay[i])
		}
		length += decoded.Delay[i]
	}
	return bytesTaken, len(decoded.Image), length
}

// whiteSpan returns the first white pixel of the middle row, and the one after the last.
func whiteSpan(picture *image.RGBA) (left, right int) {
	left = -1
	for x := range picture.Rect.Dx() {
		if c := picture.RGBAAt(x, picture.Rect.Dy()/2); min(c.R, c.G, c.B) > 240 {
			right = x + 1
			if left < 0 {
				left = x
			}
		}
	}
	return left, right
}

// wantRunnerAt checks that the runner is in one place only, and is where it was at a time of the GIF.
func wantRunnerAt(t *testing.T, c Clip, picture *image.RGBA, time int) {
	t.Helper()
	scale := float64(c.Width) / scene.Width
	want := (40 + 4*(float64(c.From)+float64(time)*ticksPerHundredth)) * scale
	if left, right := whiteSpan(picture); math.Abs(float64(left+right)/2-want) > 0.51 || right-left != int(40*scale) {
		t.Fatalf("at %d hundredths the runner is from %d to %d, and not around %.1f", time, left, right, want)
	}
}

func TestAGIFShowsEachMomentAtItsTime(t *testing.T) {
	c := clipOf(t, runner, 100, 320, black)
	c.From = 37
	_, frames, length := watch(t, c, func(picture *image.RGBA, time int) { wantRunnerAt(t, c, picture, time) })
	if frames != 52 || length != 105 {
		t.Errorf("63 ticks give %d frames in %d hundredths", frames, length)
	}
}

func TestAGIFOfOneTickAndOneColourIsWhole(t *testing.T) {
	if _, frames, _ := watch(t, clipOf(t, "", 1, 16, black), func(*image.RGBA, int) {}); frames != 1 {
		t.Errorf("it has %d frames", frames)
	}
}

func TestALongGIFFollowsTheGamesColours(t *testing.T) {
	const reddening = `
		function init() state.ticks = 0 end
		function update() state.ticks = state.ticks + 1 end
		function snapshot() return { state.ticks > 330 and { shape = "rect", x = 0, y = 0, w = 9, h = 9 } or nil } end`
	late := color.RGBA{R: 200, G: 90, B: 30, A: 255}
	c := clipOf(t, reddening, 400, 32, black)
	c.Offscreen = tinted{c.Offscreen, late}
	var last color.RGBA
	watch(t, c, func(picture *image.RGBA, _ int) { last = picture.RGBAAt(20, 10) })
	if last != late {
		t.Errorf("the end is %v, and not %v", last, late)
	}
}

// tinted fills a picture that has any quad.
type tinted struct {
	paint.Offscreen
	fill color.RGBA
}

func (o tinted) Draw(frame paint.Frame) *image.RGBA {
	picture := o.Offscreen.Draw(frame)
	if len(frame.Quads) > 0 {
		draw.Draw(picture, picture.Rect, image.NewUniform(o.fill), image.Point{}, draw.Src)
	}
	return picture
}

func TestAGIFInWhichAllMovesKeepsToItsBudgetAndItsSpeed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := func(picture *image.RGBA) {
		for i := 0; i < len(picture.Pix); i += 4 {
			n := random.Uint32()
			copy(picture.Pix[i:], []byte{byte(n) & 0xE0, byte(n>>8) & 0xE0, byte(n>>16) & 0xC0, 255})
		}
	}
	c := clipOf(t, runner, UsualTicks, GIFWidth/2, noise)
	size, frames, length := watch(t, c, func(picture *image.RGBA, time int) { wantRunnerAt(t, c, picture, time) })
	// A quarter of the pixels have a quarter of the budget.
	if size > budgetBytes/4 || size < budgetBytes/5 || length != 500 {
		t.Errorf("%d frames take %d bytes, and last %d hundredths", frames, size, length)
	}
	manual.WantLimit(t, "gif-mb", budgetBytes/1_000_000)
}

func TestASkyHasNoBands(t *testing.T) {
	sky := func(picture *image.RGBA) {
		for y := range picture.Rect.Dy() {
			for x := range picture.Rect.Dx() {
				picture.SetRGBA(x, y, color.RGBA{R: uint8(40 + y), G: uint8(30 + x/2), B: uint8(200 - y/2), A: 255})
			}
		}
	}
	c := clipOf(t, "", 1, 320, sky)
	meant := c.Offscreen.Draw(paint.Frame{})
	watch(t, c, func(picture *image.RGBA, _ int) {
		// A band is an error that the eye still sees when it blurs the pattern's square.
		var errorOfSquares, errorOfPixels float64
		for top := 0; top < picture.Rect.Dy(); top += 4 {
			for left := 0; left < picture.Rect.Dx(); left += 4 {
				var sum float64
				for i := range patternPixels {
					x, y := left+i%4, top+i/4
					miss := float64(picture.RGBAAt(x, y).R) - float64(meant.RGBAAt(x, y).R)
					sum += miss
					errorOfPixels += math.Abs(miss)
				}
				errorOfSquares += math.Abs(sum)
			}
		}
		pixels := float64(len(picture.Pix) / 4)
		if errorOfSquares/pixels > 1 || errorOfPixels/pixels > 6 {
			t.Errorf("red is off by %.2f in a square, and by %.2f in a pixel", errorOfSquares/pixels, errorOfPixels/pixels)
		}
	})
}

func TestAShakeIsInTheClipUnlessMotionIsReduced(t *testing.T) {
	const shaken = `
		function update() game.shake(30) end
		function snapshot() return { { shape = "rect", x = 640, y = 360, w = 80, h = 400 } } end`
	for _, isReduced := range []bool{false, true} {
		c := clipOf(t, shaken, 20, 160, black)
		c.ReducedMotion = isReduced
		places := map[int]bool{}
		watch(t, c, func(picture *image.RGBA, _ int) {
			left, _ := whiteSpan(picture)
			places[left] = true
		})
		if (len(places) == 1) != isReduced {
			t.Errorf("with reduced motion %v, the box is at %v", isReduced, places)
		}
	}
}

func TestAGIFsProgressMovesWhileItsPaletteIsChosen(t *testing.T) {
	var shares []float64
	c := clipOf(t, runner, 330, 32, black)
	c.Progress = func(share float64) { shares = append(shares, share) }
	testkit.Must(t, c.WriteGIF(t.Context(), &bytes.Buffer{}))
	const frames = 550 / shortestDelay
	if len(shares) != frames+2*paletteSamples || shares[1] < 0.01 || !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
		t.Errorf("got the %d shares %.3f", len(shares), shares)
	}
}

func TestAnInterruptStopsAGIF(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	c := clipOf(t, runner, 100, 32, black)
	c.Progress = func(float64) { cancel() }
	if err := c.WriteGIF(ctx, &bytes.Buffer{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestEachSoundIsHeardAtItsTick(t *testing.T) {
	c := clipOf(t, `
		function init() state.ticks = 0 game.music("tune") end
		function update()
			state.ticks = state.ticks + 1
			if state.ticks == 90 then game.play("beep") game.play("nothing") end
		end`, 120, 16, black)
	c.From = 60
	// The tune is on the left only, and is silent in its first second.
	tune := testkit.WAV(8000, 3, func(seconds float64) (left, right float64) { return min(math.Floor(seconds), 1) / 2, 0 })
	c.Assets = pack.Assets{}.With([]pack.File{
		{Path: "tune.wav", Content: []byte(tune)}, {Path: "beep.wav", Content: []byte(testkit.SteadyWAV(0.1, 0, 0.5))},
	})
	var warnings []error
	c.Warn = func(err error) { warnings = append(warnings, err) }
	var file bytes.Buffer
	testkit.Must(t, c.writeSound(t.Context(), &file))
	heard := make([]mixer.Frame, soundRate)
	testkit.Must(t, binary.Read(&file, binary.LittleEndian, heard))
	testkit.WantError(t, errors.Join(warnings...), `sound "nothing"`)

	const beep = soundRate / 2
	if file.Len() > 0 || heard[beep-10][0] < 0.1 || heard[beep-10][1] != 0 || heard[beep+10][1] < 0.1 || heard[beep+soundRate/5][1] != 0 {
		t.Errorf("%d bytes are left over. Before the beep comes %v, in it %v, and after it %v",
			file.Len(), heard[beep-10], heard[beep+10], heard[beep+soundRate/5])
	}
}
