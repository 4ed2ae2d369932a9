package paint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/loading"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit/manual"
)

func TestLargeArtIsDrawnWholeAndInOrderAndUploadedOnce(t *testing.T) {
	for name, count := range map[string]int{"1920x1080": 16, "4096x4096": 2, "16384x300": 2, "12x9000": 3, "900x900": 24} {
		inFakeTime(t, 16384, func(t *testing.T, r *rig) {
			var view scene.Scene
			for _, layer := range numbered(name+" %d", 0, count) {
				view.Game = append(view.Game, layer, label("A", scene.Left))
			}
			quads := r.finish(view, 3).Quads
			size, _ := sizeInName(name)
			if len(quads) != 2*count || len(r.warnings) > 0 || r.assets.decodes.Load() != int64(count) {
				t.Fatalf("%s: %d quads from %d decodes, and %q", name, len(quads), r.assets.decodes.Load(), r.warnings)
			}
			for i, quad := range quads {
				if isLayer := sourceWidth(quad) == size.X; isLayer != (i%2 == 0) {
					t.Errorf("%s: quad %d is %+v", name, i, quad)
				}
			}
			r.wantSteady(view, 3)
		})
	}
}

func TestSmallSpritesShapesAndTextAreOneBatch(t *testing.T) {
	box := scene.Box(0, 0, 5, 5, 1, scene.Color(0xFF))
	view := sceneOf(box, spriteItem("8"), label("a", scene.Left), box, spriteItem("64"))
	if batches := newRig(t).finish(view, 1).Batches; len(batches) != 1 {
		t.Errorf("got %+v", batches)
	}
}

func TestASpriteThatTheDriverCannotHoldIsHalved(t *testing.T) {
	inFakeTime(t, 1024, func(t *testing.T, r *rig) {
		view := sceneOf(spriteItem("4000x100"))
		if quad := r.finish(view, 1).Quads[0]; sourceWidth(quad) != 1000 || quad.HalfW != 2000 {
			t.Errorf("got %+v", quad)
		}
		r.wantSteady(view, 1)
	})
}

func TestPastTheLimitASpriteIsNamedAndDrawnOnceThereIsRoom(t *testing.T) {
	manual.WantLimit(t, "scripting-texture-mib", maxTextureBytes>>20)
	inFakeTime(t, 1024, func(t *testing.T, r *rig) {
		r.textures.maxBytes = 16 << 20
		fitting, extra := numbered("1000x1000 %d", 0, 2), spriteItem("1000x1000 extra")
		r.finish(sceneOf(fitting...), 1)
		crowded := sceneOf(append(fitting, extra, label("text", scene.Left))...)
		quads := r.finish(crowded, 1).Quads
		r.wantSteady(crowded, 1)
		if len(quads) != 7 || len(r.warnings) != 1 || !strings.HasPrefix(r.warnings[0], `sprite "1000x1000 extra": it is blurred or not drawn`) {
			t.Fatalf("got %d quads, and %q", len(quads), r.warnings)
		}
		for range retryFrames {
			r.finish(sceneOf(extra), 1)
		}
		if quads = r.finish(sceneOf(extra), 1).Quads; sourceWidth(quads[0]) != 1000 {
			t.Errorf("alone, it is %+v", quads)
		}
	})
}

func TestSpritesThatAreNoLongerDrawnGiveWay(t *testing.T) {
	inFakeTime(t, 1024, func(t *testing.T, r *rig) {
		r.textures.maxBytes = 20 << 20
		for level := range 10 {
			quads := r.finish(sceneOf(numbered("1000x1000 %d", 2*(level%5), 2)...), 1).Quads
			if len(quads) != 2 || len(r.warnings) > 0 || r.textures.bytes > r.textures.maxBytes {
				t.Fatalf("level %d: %d quads in %d bytes, and %q", level, len(quads), r.textures.bytes, r.warnings)
			}
		}
	})
}

func TestWastedPagesAreDroppedWithoutABlink(t *testing.T) {
	inFakeTime(t, 1024, func(t *testing.T, r *rig) {
		r.assets.timePerPixel = time.Nanosecond
		var firstPage *Texture
		for frame := range 3000 {
			view := sceneOf(spriteItem("64 stays"), spriteItem("400x400"), label("a", scene.Left), spriteItem(fmt.Sprint("60x60 ", frame)))
			if quads := r.frame(view, 1).Quads; len(quads) != 4 || len(r.live) > 6 {
				t.Fatalf("frame %d has %d quads and %d textures", frame, len(quads), len(r.live))
			}
			firstPage = cmp.Or(firstPage, r.textures.all[0])
		}
		if !firstPage.isPage || r.live[firstPage] {
			t.Error("the first page was never dropped")
		}
	})
}

func TestAnAnimatedScaleDecodesAFewTimesAndThenNoMore(t *testing.T) {
	inFakeTime(t, 16384, func(t *testing.T, r *rig) {
		r.assets.timePerPixel = 20 * time.Nanosecond
		layer := spriteItem("1920x1080")
		for frame := range 600 {
			layer.StretchX = 0.01 + float32(frame%100)/50
			layer.StretchY = layer.StretchX
			uploads := r.uploads
			if quads := r.frame(sceneOf(layer), 1).Quads; len(quads) != 1 || (frame > 100 && r.uploads > uploads) {
				t.Fatalf("frame %d has %d quads and %d uploads", frame, len(quads), r.uploads-uploads)
			}
			time.Sleep(16 * time.Millisecond)
		}
		if decodes := r.assets.decodes.Load(); decodes > 4 {
			t.Errorf("%d decodes", decodes)
		}
	})
}

func TestSlowSpritesHoldUpNeitherTheFrameNorASmallSprite(t *testing.T) {
	inFakeTime(t, 16384, func(t *testing.T, r *rig) {
		r.assets.timePerPixel = time.Microsecond
		view := sceneOf(numbered("1000x1000 %d", 0, 20)...)
		for count := 1; count <= 3; count++ {
			view.Game = append(view.Game, spriteItem(fmt.Sprint("32 ", count)))
			began := time.Now()
			frame := r.frame(view, 1)
			if took := time.Since(began); len(frame.Quads) != count || !frame.Unfinished || took >= 250*time.Millisecond {
				t.Errorf("frame %d took %v, and has %d quads", count, took, len(frame.Quads))
			}
		}
		if quads := r.finish(view, 1).Quads; len(quads) != 23 {
			t.Errorf("in the end there are %d quads", len(quads))
		}
	})
}

func TestAChangedSpriteStaysUntilItsNewVersionIsReady(t *testing.T) {
	inFakeTime(t, 16384, func(t *testing.T, r *rig) {
		r.assets.timePerPixel = time.Microsecond
		view := sceneOf(spriteItem("1920x1080"))
		old := r.finish(view, 1).Batches[0].Texture
		r.UseAssets(r.assets, everything)
		for unfinished := true; unfinished; time.Sleep(100 * time.Millisecond) {
			frame := r.frame(view, 1)
			unfinished = frame.Unfinished
			if len(frame.Quads) != 1 || (frame.Batches[0].Texture == old) != unfinished {
				t.Fatalf("got %+v", frame)
			}
		}
		if r.live[old] {
			t.Error("the old version is still in memory")
		}
	})
}

func TestAMissingOrDamagedSpriteIsAPlaceholderAndOneWarning(t *testing.T) {
	for _, name := range []string{"ghost", "8 bad"} {
		r := newRig(t)
		view := sceneOf(spriteItem(name))
		quads := r.finish(view, 1).Quads
		r.wantSteady(view, 1)
		if len(quads) != 1 || !slices.Equal(r.warnings, []string{fmt.Sprintf("sprite %q: no good", name)}) {
			t.Errorf("got %+v and %q", quads, r.warnings)
		}
	}
}

func TestThousandsOfMissingSpritesAreLookedUpOnce(t *testing.T) {
	r := newRig(t)
	view := sceneOf(numbered("ghost %d", 0, 2000)...)
	for range 3 {
		if quads := r.finish(view, 1).Quads; len(quads) != 2000 {
			t.Fatalf("%d quads", len(quads))
		}
	}
	if lookups, decodes := r.assets.lookups.Load(), r.assets.decodes.Load(); lookups != 2000 || decodes != loading.MaxWarnings {
		t.Errorf("%d lookups and %d explanations", lookups, decodes)
	}
	if len(r.warnings) != loading.MaxWarnings+1 || !strings.HasPrefix(r.warnings[loading.MaxWarnings], "more than 100 sprites") {
		t.Errorf("%d warnings, which end with %q", len(r.warnings), r.warnings[len(r.warnings)-1])
	}
}

func TestNamesThatDifferInEveryFrameTakeBoundedMemory(t *testing.T) {
	r := newRig(t)
	for frame := range 50 {
		r.frame(sceneOf(numbered("ghost %d", 1000*frame, 1000)...), 1)
	}
	if names := len(r.sprites.bySpelling) + len(r.sprites.byName); names > maxSpellings {
		t.Errorf("%d names are kept", names)
	}
}

func TestSpellingsOfOneNameShareASprite(t *testing.T) {
	r := newRig(t)
	r.finish(sceneOf(spriteItem("8 caf\u00e9"), spriteItem("8 CAFE\u0301")), 1)
	if decodes := r.assets.decodes.Load(); decodes != 1 {
		t.Errorf("%d decodes", decodes)
	}
}
