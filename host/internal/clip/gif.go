package clip

import (
	"context"
	"image"
	"io"
	"math"

	"windfall/host/internal/timeline"
)

// A GIF counts its time in hundredths of a second.
const (
	ticksPerHundredth = timeline.StepsPerSecond / 100.0
	// shortestDelay gives 50 frames a second. Browsers slow down any frame that is shorter.
	shortestDelay = 2
	// A palette lasts for at most this long, and is chosen from so many pictures.
	paletteTime    = 500
	paletteSamples = 16
	// paletteShare is how much of the progress stands for choosing palettes.
	paletteShare = 0.1
)

// A GIF that is GIFWidth wide takes at most budgetBytes for each budgetTime. A shorter one may take that much too.
const (
	budgetBytes = 5_000_000
	budgetTime  = 500
)

// WriteGIF writes the clip as a GIF that loops. Where so much moves that it would be too large, it has fewer frames.
func (c Clip) WriteGIF(ctx context.Context, out io.Writer) error {
	camera, err := c.newCamera(ctx)
	if err != nil {
		return err
	}
	size := SizeFor(c.Width)
	length := max(int(math.Round(float64(c.To-c.From)/ticksPerHundredth)), shortestDelay)
	positionAt := func(time int) float64 { return float64(c.From) + float64(time)*ticksPerHundredth }
	file := newGIFWriter(out, size)
	pace := newPace(size, length)
	canvas := newCanvas(size)
	var colors *palette
	var paletteStart, paletteEnd int
	// report takes the share that is done of the work on the frames of one palette.
	report := func(share float64) {
		c.Progress((float64(paletteStart) + share*float64(paletteEnd-paletteStart)) / float64(length))
	}
	for time := 0; time < length; {
		if time >= paletteEnd {
			paletteStart, paletteEnd = time, min(time+paletteTime, length)
			colors, err = camera.choosePalette(positionAt(time), positionAt(paletteEnd), func(share float64) { report(paletteShare * share) })
			if err != nil {
				return err
			}
		}
		picture, err := camera.pictureAt(positionAt(time))
		if err != nil {
			return err
		}
		frame := encodeFrame(canvas.change(picture, colors))
		delay := pace.delayOf(len(frame), length-time)
		file.writeFrame(frame, delay)
		time += delay
		framesLeft := float64(max(paletteEnd-time, 0)) / float64(paletteEnd-paletteStart)
		report(1 - (1-paletteShare)*framesLeft)
	}
	return file.close()
}

// choosePalette looks ahead between two positions, and comes back.
func (c *camera) choosePalette(from, to float64, progress func(share float64)) (*palette, error) {
	start := c.tick()
	counts := colorCounts{}
	for i := range paletteSamples {
		tick := min(int(math.Ceil(from+(to-from)*float64(i)/(paletteSamples-1))), c.clip.To)
		if err := c.jumpTo(tick); err != nil {
			return nil, err
		}
		picture, err := c.pictureAt(float64(tick))
		if err != nil {
			return nil, err
		}
		counts.add(picture)
		progress(float64(i+1) / paletteSamples)
	}
	return counts.palette(), c.jumpTo(start)
}

// pace keeps a GIF within its budget, by how long it shows each frame. The next frame
// is drawn for the very time at which it will show, so the speed of the game never changes.
type pace struct {
	// bytesLeft leaves out the most that one frame can take, so there is always room for the next.
	bytesLeft float64
	// usualBytes is a running mean of the frames' sizes.
	usualBytes float64
	frames     int
}

func newPace(size image.Point, length int) *pace {
	usual := SizeFor(GIFWidth)
	pixels := float64(size.X * size.Y)
	// Each frame has a palette, however small it is.
	scale := max(pixels/float64(usual.X*usual.Y), 0.1)
	// A pixel takes at most one code of 12 bits.
	largestFrame := 1.52*pixels + 2048
	return &pace{bytesLeft: budgetBytes*scale*max(float64(length)/budgetTime, 1) - largestFrame}
}

// delayOf counts a frame, and returns for how long to show it.
func (p *pace) delayOf(frameBytes, timeLeft int) int {
	bytes := float64(frameBytes + frameHeadBytes)
	p.bytesLeft -= bytes
	p.frames++
	// The first frame is the only whole one, so it says nothing of the rest.
	if p.frames > 1 {
		p.usualBytes += (bytes - p.usualBytes) / float64(min(p.frames-1, 8))
	}
	if p.bytesLeft <= 0 {
		return timeLeft
	}
	affordable := math.Round(p.usualBytes * float64(timeLeft) / p.bytesLeft)
	delay := max(int(min(affordable, paletteTime)), shortestDelay)
	if timeLeft-delay < shortestDelay {
		return timeLeft
	}
	return delay
}
