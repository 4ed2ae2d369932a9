package paint

import (
	"fmt"
	"image"
	"testing"
	"time"

	"windfall/host/internal/scene"
)

func TestThePagesOfABurstGoSoonAfterIt(t *testing.T) {
	inFakeTime(t, 512, func(t *testing.T, r *rig) {
		// One sprite of each batch stays on show, so no page falls out of use by itself.
		var kept []scene.Item
		for batch := range 8 {
			items := numbered(fmt.Sprintf("100x100 %d %%d", batch), 0, 12)
			kept = append(kept, items[0])
			r.finish(scene.Scene{Game: append(items, kept...)}, 1)
		}
		afterBurst := len(r.live)
		var frame Frame
		for range 3 * idleFrames {
			frame = r.frame(scene.Scene{Game: kept}, 1)
			time.Sleep(time.Millisecond)
		}
		if afterBurst < 5 || len(r.live) > 2 || len(frame.Quads) != len(kept) {
			t.Errorf("of %d pages, %d are left for %d sprites", afterBurst, len(r.live), len(frame.Quads))
		}
		r.wantSteady(scene.Scene{Game: kept}, 1)
	})
}

func TestAnIdlePageGoesEvenIfItWasNeverHalfFull(t *testing.T) {
	textures := newTextures(512)
	// These two shapes fit together so badly that they fill less than half of a page.
	for range 10 {
		textures.frame += idleFrames + 1
		lastDrawn := textures.frame
		place := func(width, height int) {
			pixels := textures.prepare(image.NewRGBA(image.Rect(0, 0, width, height)))
			textures.place(pixels, &lastDrawn, func(int) bool { return true })
		}
		place(2, 298)
		for range 10 {
			place(258, 46)
		}
		textures.endFrame()
	}
	if pages := len(textures.all); pages > 3 {
		t.Errorf("there are %d pages, and what is drawn would fit on one", pages)
	}
}
