package paint

import (
	"fmt"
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
