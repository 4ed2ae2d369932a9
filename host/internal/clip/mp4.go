package clip

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"windfall/host/internal/text"
	"windfall/host/internal/timeline"
)

// soundShare is about how much of the work the sound is.
const soundShare = 0.1

// FindFFmpeg returns the program that WriteMP4 needs.
func FindFFmpeg() (string, error) {
	path, err := exec.LookPath("ffmpeg")
	if err != nil {
		return "", errors.New("an MP4 needs ffmpeg, which is not on the PATH; install it, or write a .gif")
	}
	return path, nil
}

// WriteMP4 writes the clip as a video with sound, and with a frame for each tick.
func (c Clip) WriteMP4(ctx context.Context, ffmpeg string, out io.Writer) error {
	// ffmpeg has only one standard input, and has to seek in what it writes.
	dir, err := os.MkdirTemp("", "windfall-clip-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	soundPath, videoPath := filepath.Join(dir, "sound"), filepath.Join(dir, "video")

	sound, err := os.Create(soundPath)
	if err != nil {
		return err
	}
	if err := errors.Join(c.forPart(0, soundShare).writeSound(ctx, sound), sound.Close()); err != nil {
		return err
	}
	if err := c.forPart(soundShare, 1).encodeVideo(ctx, ffmpeg, soundPath, videoPath); err != nil {
		return err
	}
	video, err := os.Open(videoPath)
	if err != nil {
		return err
	}
	defer video.Close()
	_, err = io.Copy(out, video)
	return err
}

// forPart returns the clip with its progress between two shares of the whole.
func (c Clip) forPart(from, to float64) Clip {
	whole := c.Progress
	c.Progress = func(share float64) { whole(from + (to-from)*share) }
	return c
}

func (c Clip) encodeVideo(ctx context.Context, ffmpeg, soundPath, videoPath string) error {
	size := SizeFor(c.Width)
	command := exec.CommandContext(ctx, ffmpeg, "-loglevel", "error",
		"-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt.Sprintf("%dx%d", size.X, size.Y),
		"-framerate", fmt.Sprint(timeline.StepsPerSecond), "-i", "pipe:0",
		"-f", "f32le", "-ar", fmt.Sprint(soundRate), "-ac", "2", "-i", "file:"+soundPath,
		// Browsers and phones need yuv420p, which needs even sides. They take its colours for those of BT.709.
		"-vf", "crop=trunc(iw/2)*2:trunc(ih/2)*2:0:0,scale=out_color_matrix=bt709,format=yuv420p",
		"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
		"-crf", "18", "-b:a", "160k", "-movflags", "+faststart", "-f", "mp4", "file:"+videoPath)
	var complaints strings.Builder
	command.Stderr = &complaints
	frames, err := command.StdinPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return fmt.Errorf("cannot start ffmpeg: %w", err)
	}
	drawErr := c.writeFrames(ctx, frames)
	_ = frames.Close() // If ffmpeg has gone, Wait says why.
	if err := command.Wait(); err != nil {
		return cmp.Or(ctx.Err(), fmt.Errorf("ffmpeg failed (%w): %s", err, text.Shorten(strings.TrimSpace(complaints.String()), 1000)))
	}
	return drawErr
}

func (c Clip) writeFrames(ctx context.Context, out io.Writer) error {
	camera, err := c.newCamera(ctx)
	if err != nil {
		return err
	}
	for tick := c.From; tick < c.To; tick++ {
		picture, err := camera.pictureAt(float64(tick))
		if err != nil {
			return err
		}
		if _, err := out.Write(picture.Pix); err != nil {
			return err
		}
		c.Progress(c.shareAt(tick + 1))
	}
	return nil
}
