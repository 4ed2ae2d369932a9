// Package clip turns a stretch of a history into a picture, a GIF or a video. It plays
// the history again and paints each frame itself, so a clip has the game and nothing else.
package clip

import (
	"context"
	"image"
	"image/png"
	"io"
	"time"

	"windfall/host/internal/pack"
	"windfall/host/internal/paint"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/timeline"
)

const (
	// UsualTicks is the length of a clip when none is given.
	UsualTicks = 5 * timeline.StepsPerSecond
	// GIFWidth is that of a GIF when none is given.
	GIFWidth = 640
)

// SizeFor returns that of the field at a width in pixels.
func SizeFor(width int) image.Point { return image.Pt(width, width*scene.Height/scene.Width) }

// Clip says what to render. Any one goroutine may render it.
type Clip struct {
	// History must be the clip's own, since playing it adds keyframes.
	History *replay.History
	Assets  pack.Assets
	// From and To are ticks of the history. A still picture is that of To.
	From, To int

	// Offscreen draws pictures of the size that SizeFor gives for Width.
	Offscreen paint.Offscreen
	Width     int
	// Bindings names the keys in the prompts of some rules.
	Bindings      func(rules.Declaration) scene.BindingNames
	ReducedMotion bool

	// Warn hears of assets that cannot be used, and of a *timeline.Divergence. Progress is given the share that is done.
	Warn     func(error)
	Progress func(share float64)
}

// WritePNG writes the picture of the last tick.
func (c Clip) WritePNG(ctx context.Context, out io.Writer) error {
	c.From = c.To
	camera, err := c.newCamera(ctx)
	if err != nil {
		return err
	}
	picture, err := camera.pictureAt(float64(c.To))
	if err != nil {
		return err
	}
	return png.Encode(out, picture)
}

// camera takes pictures of a playback.
type camera struct {
	*playback
	painter *paint.Painter
	// bindings are those of the rules in boundTo.
	bindings scene.BindingNames
	boundTo  *rules.Rules
}

func (c Clip) newCamera(ctx context.Context) (*camera, error) {
	playback, err := c.newPlayback(ctx)
	if err != nil {
		return nil, err
	}
	painter := paint.New(c.Offscreen.MaxTextureSide(), c.Warn)
	neverStale := func(string) bool { return false }
	painter.UseAssets(c.Assets, neverStale)
	painter.UseFonts(c.Assets, neverStale)
	return &camera{playback: playback, painter: painter}, nil
}

// pictureAt takes a position in ticks, which need not be whole. It waits for the sprites and the glyphs.
func (c *camera) pictureAt(position float64) (*image.RGBA, error) {
	view, err := c.sceneAt(position)
	if err != nil {
		return nil, err
	}
	if inForce := c.run.Rules(); inForce != c.boundTo {
		c.boundTo = inForce
		c.bindings = c.clip.Bindings(inForce.Declared())
	}
	view.Bindings = c.bindings
	for c.ctx.Err() == nil {
		frame := c.painter.Paint(view, float32(c.clip.Width)/scene.Width)
		if picture := c.clip.Offscreen.Draw(frame); picture != nil {
			return picture, nil
		}
		time.Sleep(2 * time.Millisecond)
	}
	return nil, c.ctx.Err()
}
