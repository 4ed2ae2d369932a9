package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/gabriel-vasile/mimetype"
	"github.com/natefinch/atomic"

	"windfall/host/internal/app"
	"windfall/host/internal/clip"
	"windfall/host/internal/replay"
	"windfall/host/internal/scene"
	"windfall/host/internal/share"
	"windfall/host/internal/text"
	"windfall/host/internal/timeline"
	"windfall/host/internal/window"
)

const minRenderWidth, maxRenderWidth = 16, 7680

type renderCommand struct {
	File  string `arg:"" help:"The replay."`
	Out   string `required:"" placeholder:"FILE" help:"What to write: a .png, a .gif or, where ffmpeg is installed, an .mp4 with sound."`
	Tick  *int   `placeholder:"N" help:"The tick of a .png. Default: the last."`
	From  *int   `placeholder:"N" help:"The tick at which a clip begins. Default: five seconds before it ends."`
	To    *int   `placeholder:"N" help:"The tick at which it ends. Default: five seconds after --from, or else the last."`
	Width *int   `placeholder:"N" help:"The width in pixels. Default: 1280, or 640 for a .gif."`
	JSON  bool   `name:"json" help:"Describe the file in one line of JSON."`
	assetFlags
}

func (*renderCommand) Help() string {
	return `It draws the field alone, in a hidden window. A second is 60 ticks.

Examples:

  windfall render best.replay --tick 900 --out bank.png
  windfall render best.replay --from 600 --to 900 --out bank.gif
  windfall render best.replay --from 0 --to 3600 --width 1920 --out minute.mp4`
}

// rendered describes the file. Its JSON names are part of the command line's contract.
type rendered struct {
	Out    string `json:"out"`
	From   int    `json:"from"`
	To     int    `json:"to"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Bytes  int64  `json:"bytes"`
}

func (c *renderCommand) format() string { return strings.ToLower(filepath.Ext(c.Out)) }

func (c *renderCommand) isStill() bool { return c.format() == ".png" }

func (c *renderCommand) Validate() error {
	isNegative := func(tick *int) bool { return tick != nil && *tick < 0 }
	switch {
	case c.Out == "":
		return nil // Kong says that the flag is missing.
	case !c.isStill() && c.format() != ".gif" && c.format() != ".mp4":
		return fmt.Errorf("--out must end in .png, .gif or .mp4, but it is %s", c.Out)
	case c.isStill() && (c.From != nil || c.To != nil):
		return errors.New("a .png is one picture, so it takes --tick, and not --from or --to")
	case !c.isStill() && c.Tick != nil:
		return errors.New("a clip takes --from and --to, and not --tick")
	case isNegative(c.Tick) || isNegative(c.From) || isNegative(c.To):
		return errors.New("a tick must not be negative")
	case c.To != nil && *c.To <= *cmp.Or(c.From, new(0)):
		return errors.New("--to must be after --from, and after tick 0")
	case c.Width != nil && (*c.Width < minRenderWidth || *c.Width > maxRenderWidth):
		return fmt.Errorf("--width must be between %d and %d, but it is %d", minRenderWidth, maxRenderWidth, *c.Width)
	}
	return nil
}

func (c *renderCommand) Run(env *environment) error {
	isOfFormat := func(start []byte) bool { return mimetype.Detect(start).Extension() == c.format() }
	if err := cmp.Or(checkNotInput(c.Out, c.File), checkSameKind(c.Out, c.format()+" file", isOfFormat)); err != nil {
		return err
	}
	write, err := c.writer()
	if err != nil {
		return err
	}
	job, err := c.plan(env)
	if err != nil {
		return err
	}
	meter := progressMeter{env: env}
	job.Progress = func(fraction float64) { meter.show("rendering: %.0f%%", 100*fraction) }
	var divergence error
	warn := job.Warn
	job.Warn = func(err error) {
		if _, diverges := errors.AsType[*timeline.Divergence](err); diverges {
			divergence = err
			return
		}
		meter.clear()
		warn(err)
	}
	isReplacing := hasContent(c.Out)
	size, err := replaceWith(c.Out, func(out io.Writer) error { return renderHidden(env.ctx, job, write, out) })
	meter.clear()
	if err != nil && env.ctx.Err() != nil {
		return errors.New("the rendering was interrupted, and nothing was written")
	}
	if err != nil {
		return err
	}
	return errors.Join(divergence, c.describe(env, job, size, isReplacing))
}

// writeFunc writes a clip in one format.
type writeFunc func(clip.Clip, context.Context, io.Writer) error

func (c *renderCommand) writer() (writeFunc, error) {
	switch c.format() {
	case ".png":
		return clip.Clip.WritePNG, nil
	case ".gif":
		return clip.Clip.WriteGIF, nil
	}
	ffmpeg, err := clip.FindFFmpeg()
	return func(job clip.Clip, ctx context.Context, out io.Writer) error { return job.WriteMP4(ctx, ffmpeg, out) }, err
}

// plan reads the replay and its assets.
func (c *renderCommand) plan(env *environment) (job clip.Clip, err error) {
	job = clip.Clip{Width: scene.Width, Bindings: app.DefaultBindingNames}
	if c.Width != nil {
		job.Width = *c.Width
	} else if c.format() == ".gif" {
		job.Width = clip.GIFWidth
	}
	job.History, err = replay.Load(c.File, c.File)
	if err != nil {
		return job, err
	}
	if job.History.CutShort {
		env.say(c.File + " " + describeUnfinished(job.History))
	}
	job.From, job.To, err = c.ticks(env, job.History.End().Tick)
	if err != nil {
		return job, err
	}
	found, err := c.readInstalled(env)
	if err != nil {
		return job, err
	}
	art := share.ArtOf(job.History, c.File, found.Assets)
	job.Assets = art.Assets.WithOwnOf(found.named)
	job.Warn = art.Warner(func(err error) { env.warn(err.Error()) })
	return job, nil
}

// ticks returns the first and the last tick to render, given the replay's last tick.
func (c *renderCommand) ticks(env *environment, end int) (from, to int, err error) {
	if c.isStill() {
		tick := *cmp.Or(c.Tick, &end)
		if tick > end {
			return 0, 0, fmt.Errorf("%s ends at tick %d, so it has no tick %d", c.File, end, tick)
		}
		return tick, tick, nil
	}
	to = min(*cmp.Or(c.To, &end), end)
	from = *cmp.Or(c.From, new(max(to-clip.UsualTicks, 0)))
	switch {
	case from >= end:
		return 0, 0, fmt.Errorf("%s ends at tick %d, so no clip can begin at tick %d", c.File, end, from)
	case c.To == nil:
		to = min(from+clip.UsualTicks, end)
	case *c.To > end:
		env.say(fmt.Sprintf("%s ends at tick %d, and so does the clip", c.File, end))
	}
	return from, to, nil
}

func renderHidden(ctx context.Context, job clip.Clip, write writeFunc, out io.Writer) error {
	hidden, err := window.OpenHidden(job.Warn)
	if err != nil {
		return fmt.Errorf("%w\nRendering needs a display, and OpenGL 3.3. On Linux without one, use: xvfb-run windfall render", err)
	}
	defer hidden.Close()
	job.Offscreen, err = hidden.OpenOffscreen(clip.SizeFor(job.Width))
	if err != nil {
		return err
	}
	defer job.Offscreen.Close()
	return write(job, ctx, out)
}

// replaceWith writes a file beside a path and then renames it, so that a failure leaves an earlier one whole.
func replaceWith(path string, write func(io.Writer) error) (size int64, err error) {
	cannotWrite := func(err error) error { return fmt.Errorf("cannot write %s: %s", path, text.Cause(err)) }
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return 0, fmt.Errorf("cannot write %s: it is not a plain file", path)
	}
	// os.CreateTemp would make a file that only its owner can read.
	partial := filepath.Join(filepath.Dir(path), fmt.Sprintf(".windfall-%d.part", rand.Uint32()))
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return 0, cannotWrite(err)
	}
	defer os.Remove(partial)
	err = write(file)
	size, _ = file.Seek(0, io.SeekCurrent) // It is only reported.
	closeErr := file.Close()
	if err != nil {
		return 0, err
	}
	if closeErr != nil {
		return 0, cannotWrite(closeErr)
	}
	if err := atomic.ReplaceFile(partial, path); err != nil {
		return 0, cannotWrite(err)
	}
	return size, nil
}

func (c *renderCommand) describe(env *environment, job clip.Clip, bytes int64, hasReplaced bool) error {
	size := clip.SizeFor(job.Width)
	if c.format() == ".mp4" {
		size = size.Div(2).Mul(2)
	}
	if c.JSON {
		return env.printJSON(rendered{c.Out, job.From, job.To, size.X, size.Y, bytes})
	}
	ticks := fmt.Sprintf("ticks %d to %d", job.From, job.To)
	if c.isStill() {
		ticks = fmt.Sprint("tick ", job.To)
	}
	line := fmt.Sprintf("wrote %s: %s, %d×%d, %.2f MB", c.Out, ticks, size.X, size.Y, float64(bytes)/1e6)
	if hasReplaced {
		line += ", in place of the earlier file"
	}
	env.print(line)
	return nil
}
