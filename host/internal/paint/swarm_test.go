package paint

import (
	"slices"
	"testing"

	"windfall/host/internal/scene"
)

// drawnQuad is a quad with what its batch adds to it.
type drawnQuad struct {
	Quad
	clip    Clip
	texture *Texture
}

// drawnQuads lists what a window would draw.
func drawnQuads(frame Frame) (drawn []drawnQuad) {
	for _, batch := range frame.Batches {
		for _, quad := range frame.Quads[batch.First:batch.End] {
			d := drawnQuad{Quad: quad, clip: batch.Clip}
			if quad.Source[2] != 0 {
				d.texture = batch.Texture
			}
			if batch.Places.Count == 0 {
				drawn = append(drawn, d)
			}
			for _, place := range frame.Places[batch.Places.First:][:batch.Places.Count] {
				d.X, d.Y = place.X, place.Y
				drawn = append(drawn, d)
			}
		}
	}
	return drawn
}

func TestCopiesOfOneQuadLookLikeAQuadForEachBody(t *testing.T) {
	motions := make([]scene.Motion, fewestCopies)
	for i := range motions {
		motions[i] = scene.Motion{PrevX: float32(3 * i), X: float32(3*i + 1), Y: float32(i % 90)}
	}
	look := scene.Look{Angle: 0.5, Scale: 2, Color: scene.Color(0xFF000080)}
	for _, item := range []scene.Item{spriteItem("16"), boxAt(5, 7)} {
		r := newRig(t)
		paint := func(looks int) Frame {
			item.Bodies = &scene.Bodies{Motions: motions, Looks: slices.Repeat([]scene.Look{look}, looks)}
			// The clipped group draws nothing, and so leaves an empty batch behind the swarm's.
			clipped := clippedTo(scene.Bounds{Right: 50, Bottom: 50}, boxAt(9000, 0))
			inCamera := groupAt(scene.Pose{X: -100, Scale: 2}, item)
			items := slices.Concat([]scene.Item{boxAt(1, 1), item}, clipped, []scene.Item{boxAt(2, 2)}, inCamera)
			return r.finish(scene.Scene{Game: items, Alpha: 0.25}, 1.5)
		}
		want := drawnQuads(paint(len(motions)))
		frame := paint(1)
		if got := drawnQuads(frame); len(frame.Quads) != 4 || !slices.Equal(got, want) {
			t.Errorf("%d quads draw %d, which are not the %d of the bodies", len(frame.Quads), len(got), len(want))
		}

		var last LastFrame
		last.Keep(frame)
		motions[9].Y++
		if last.LooksLike(paint(1)) {
			t.Error("a body has moved, and the frame looks the same")
		}
	}
}
