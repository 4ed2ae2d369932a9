package paint

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"windfall/host/internal/pack"
	"windfall/host/internal/scene"
)

// fakeAssets has sprites whose names begin with their sizes: "128" is a square at
// density 4, and "1920x1080 far" is at density 1. One whose name ends in "bad" is damaged.
type fakeAssets struct {
	// timePerPixel is how long decoding takes. It is for tests whose clock is synctest's.
	timePerPixel     time.Duration
	lookups, decodes atomic.Int64
}

func sizeInName(name string) (size image.Point, density float32) {
	if fields, _ := fmt.Sscanf(name, "%dx%d", &size.X, &size.Y); fields == 1 {
		return image.Pt(size.X, size.X), 4
	}
	return size, 1
}

func (a *fakeAssets) Has(_ pack.AssetKind, name string) bool {
	a.lookups.Add(1)
	size, _ := sizeInName(name)
	return size.X > 0
}

func (a *fakeAssets) DecodedSize(_ pack.AssetKind, name string) int64 {
	size, _ := sizeInName(name)
	return int64(bytesOf(size))
}

func (a *fakeAssets) Sprite(name string) (*image.RGBA, float32, error) {
	a.decodes.Add(1)
	size, density := sizeInName(name)
	time.Sleep(a.timePerPixel * time.Duration(size.X*size.Y))
	if size.X == 0 || strings.HasSuffix(name, "bad") {
		return nil, 0, errors.New("no good")
	}
	return image.NewRGBA(image.Rectangle{Max: size}), density, nil
}

// rig is a painter whose frames are checked as a window would use them.
type rig struct {
	*Painter
	t        *testing.T
	assets   *fakeAssets
	warnings []string
	uploads  int
	live     map[*Texture]bool
}

func newRig(t *testing.T) *rig { return newRigOfSide(t, 16384) }

func newRigOfSide(t *testing.T, maxSide int) *rig {
	r := &rig{t: t, assets: &fakeAssets{}, live: map[*Texture]bool{}}
	r.Painter = New(maxSide, func(err error) { r.warnings = append(r.warnings, err.Error()) })
	r.UseAssets(r.assets, everything)
	t.Cleanup(r.sprites.queue.Close)
	return r
}

// inFakeTime runs a test on a clock that stands still while any goroutine works.
func inFakeTime(t *testing.T, maxSide int, test func(t *testing.T, r *rig)) {
	synctest.Test(t, func(t *testing.T) { test(t, newRigOfSide(t, maxSide)) })
}

func everything(string) bool { return true }

func (r *rig) frame(s scene.Scene, scale float32) Frame {
	r.t.Helper()
	frame := r.Paint(s, scale)
	r.uploads += len(frame.Uploads)
	for _, upload := range frame.Uploads {
		r.live[upload.Texture] = true
		size := upload.Texture.Size
		area := image.Rectangle{upload.At, upload.At.Add(upload.Pixels.Rect.Size())}
		if max(size.X, size.Y) > r.textures.maxSide || !area.In(image.Rectangle{Max: size}) {
			r.t.Fatalf("an upload is at %v in a texture of %v", area, size)
		}
	}
	for _, texture := range frame.Dropped {
		delete(r.live, texture)
	}
	next := 0
	for _, batch := range frame.Batches {
		if batch.First != next || (batch.Texture != nil && !r.live[batch.Texture]) {
			r.t.Fatalf("the batch %+v is out of order, or its texture is gone", batch)
		}
		next = batch.End
	}
	if next != len(frame.Quads) {
		r.t.Fatalf("the batches have %d of %d quads", next, len(frame.Quads))
	}
	return frame
}

// finish paints until nothing is left to load.
func (r *rig) finish(s scene.Scene, scale float32) Frame {
	r.t.Helper()
	for {
		frame := r.frame(s, scale)
		if !frame.Unfinished && r.sprites.queue.IsEmpty() {
			return frame
		}
		time.Sleep(time.Millisecond)
	}
}

// wantSteady fails if painting a scene again and again decodes or uploads anything.
func (r *rig) wantSteady(s scene.Scene, scale float32) {
	r.t.Helper()
	uploads, decodes := r.uploads, r.assets.decodes.Load()
	for range idleFrames + retryFrames {
		r.frame(s, scale)
		time.Sleep(time.Microsecond)
	}
	if r.uploads != uploads || r.assets.decodes.Load() != decodes {
		r.t.Errorf("a steady scene made %d uploads and %d decodes", r.uploads-uploads, r.assets.decodes.Load()-decodes)
	}
}

// numbered returns sprites whose names are a format with each number from first on.
func numbered(format string, first, count int) (items []scene.Item) {
	for i := range count {
		items = append(items, spriteItem(fmt.Sprintf(format, first+i)))
	}
	return items
}

func sourceWidth(q Quad) int { return int(q.Source[2] - q.Source[0]) }
