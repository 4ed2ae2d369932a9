package paint

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"windfall/host/internal/scene"
	"windfall/host/internal/testkit/manual"
)

func boxAt(x, y float32) scene.Item { return scene.Box(x-5, y-5, 10, 10, 0, scene.Color(0xFFFFFFFF)) }

func groupAt(pose scene.Pose, members ...scene.Item) []scene.Item {
	group := scene.Item{Kind: scene.Group, Previous: pose, Current: pose, StretchX: 1, StretchY: 1}
	group.Detail = &scene.Detail{Grouping: scene.Grouping{Members: len(members), PreviousOpacity: 1, Opacity: 1}}
	return append([]scene.Item{group}, members...)
}

func clippedTo(clip scene.Bounds, members ...scene.Item) []scene.Item {
	items := groupAt(scene.Pose{Scale: 1}, members...)
	grouping := &items[0].Detail.Grouping
	grouping.HasClip = true
	grouping.PreviousClip, grouping.Clip = clip, clip
	return items
}

// pathThrough returns a filled polygon if the stroke is 0.
func pathThrough(stroke float32, points ...scene.Point) scene.Item {
	item := boxAt(0, 0)
	item.Kind = scene.Polygon
	item.Stroke = stroke
	item.Detail = &scene.Detail{Path: scene.Path{Points: points, IsClosed: true}}
	return item
}

func scribble(count int, stroke, size float32) scene.Item {
	random := rand.New(rand.NewPCG(1, 1))
	points := make([]scene.Point, count)
	for i := range points {
		points[i] = scene.Point{X: random.Float32() * size, Y: random.Float32() * size}
	}
	return pathThrough(stroke, points...)
}

func TestQuadsAndItemsStaySmall(t *testing.T) {
	if quad, item := unsafe.Sizeof(Quad{}), unsafe.Sizeof(scene.Item{}); quad > 56 || item > 128 {
		t.Errorf("a quad has %d bytes, and an item %d", quad, item)
	}
}

func TestGroupsLinesAndGlowShareABatchAndOnlyAClipStartsAnother(t *testing.T) {
	r := newRig(t)
	glow := groupAt(scene.Pose{X: 50, Y: 50, Angle: 1, Scale: 1}, spriteItem("128"), scribble(5, 2, 40), boxAt(0, 0))
	glow[0].Detail.Grouping.Blend = scene.AddBlend
	area := scene.Bounds{Right: 100, Bottom: 100}
	items := slices.Concat(glow, []scene.Item{spriteItem("128")}, clippedTo(area, boxAt(500, 500)), glow)
	if frame := r.finish(sceneOf(items...), 1); len(frame.Batches) != 1 || len(frame.Quads) < 7 {
		t.Errorf("got the batches %+v", frame.Batches)
	}
	frame := r.finish(sceneOf(slices.Concat(items, clippedTo(area, boxAt(50, 50)), glow)...), 1)
	if len(frame.Batches) != 3 || frame.Batches[1].Clip.Area.Dx() != 100 || frame.Batches[2].Clip != (Clip{}) {
		t.Errorf("with a clip, got the batches %+v", frame.Batches)
	}
}

func TestOnlyALargeBackgroundLeavesTheBatchOfLines(t *testing.T) {
	background, line := scene.Box(0, 0, scene.Width, scene.Height, 0, scene.Color(0xFF)), scribble(2, 1, 9)
	r := newRig(t)
	want := []Batch{{End: 2}, {First: 2, End: 5, HasPieces: true}, {First: 5, End: 6}}
	if got := r.frame(sceneOf(background, boxAt(0, 0), line, boxAt(0, 0), line, background), 1).Batches; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := r.frame(sceneOf(slices.Repeat([]scene.Item{background, line}, 500)...), 1).Batches; len(got) != 2*maxLargeRuns {
		t.Errorf("many backgrounds make %d batches", len(got))
	}
}

func TestAClipMovesWithTheShakeAndShrinksWithTheField(t *testing.T) {
	s := sceneOf(clippedTo(scene.Bounds{Left: 100, Top: 200, Right: 300, Bottom: 400}, boxAt(150, 250))...)
	s.ShakeX, s.ShakeY = 8, -4
	s.Field = scene.Placement{Left: 20, Top: 10, Shrink: 0.5}
	frame := newRig(t).frame(s, 3)
	if clip := frame.Batches[0].Clip; clip != (Clip{Area: image.Rect(222, 324, 522, 624)}) || frame.Quads[0].X != 297 {
		t.Errorf("the clip is %v, around %+v", clip, frame.Quads)
	}
}

func TestWhatIsOutOfSightMakesNoQuads(t *testing.T) {
	swarm := boxAt(0, 0)
	swarm.Bodies = &scene.Bodies{
		Motions: []scene.Motion{{}, {PrevX: 5000, X: 5000}, {PrevX: 9000, X: 9000}},
		Looks:   []scene.Look{{Scale: 1, Color: swarm.Top}},
	}
	for _, angle := range []float32{0, 0.01} {
		camera := groupAt(scene.Pose{X: -4400, Y: 100, Angle: angle, Scale: 1},
			boxAt(0, 0), boxAt(5000, 9000), boxAt(4397, 0), swarm, spriteItem("128"), label("far", scene.Center), scribble(50, 2, 500), scribble(50, 0, 500))
		if frame := newRig(t).finish(sceneOf(camera...), 1); len(frame.Quads) != 2 {
			t.Errorf("at an angle of %v, got %+v", angle, frame.Quads)
		}
	}
}

func TestAThingThatItsCameraFollowsStaysStill(t *testing.T) {
	r := newRig(t)
	for step := range 50 {
		from, to := 20000+float64(step)*3.37, 20000+float64(step+1)*3.37
		hero := boxAt(float32(to), 50)
		hero.Previous.X = float32(from)
		items := groupAt(scene.Pose{X: float32(640 - 3*to), Scale: 3}, hero)
		items[0].Previous.X = float32(640 - 3*from)
		if x := r.frame(scene.Scene{Game: items, Alpha: float32(step) / 50}, 1.5).Quads[0].X; x != 960 {
			t.Fatalf("in step %d it is at %v", step, x)
		}
	}
}

func TestASwarmInAGroupIsDrawnAsItsMembersWouldBe(t *testing.T) {
	swarm := boxAt(5, 7)
	swarm.Bodies = &scene.Bodies{}
	var singles []scene.Item
	for i := range 6 {
		swarm.Bodies.Motions = append(swarm.Bodies.Motions, scene.Motion{PrevX: float32(i), X: float32(9 * i), Y: 4})
		swarm.Bodies.Looks = append(swarm.Bodies.Looks, scene.Look{Angle: float32(i / 2), Scale: float32(1 + i/3), Color: swarm.Top})
		singles = append(singles, swarm.Member(i))
	}
	quadsOf := func(members ...scene.Item) []Quad {
		items := groupAt(scene.Pose{X: 600, Y: 300, Angle: 0.4, Scale: 2}, members...)
		items[0].StretchX = -1.5
		return newRig(t).frame(scene.Scene{Game: items, Alpha: 0.5}, 1).Quads
	}
	if got, want := quadsOf(swarm), quadsOf(singles...); len(got) != 6 || !slices.Equal(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestThePiecesOfAPathNeverOverlapAndStayOnScreen(t *testing.T) {
	for _, item := range []scene.Item{scribble(40, 0, 900), scribble(40, 1, 900), scribble(2000, 300, 900), scribble(9, 1e9, 1e9)} {
		painted := map[image.Point]bool{}
		quads := newRig(t).frame(sceneOf(item), 0.25).Quads
		for _, q := range quads {
			area := image.Rect(int(q.X-q.HalfW), int(q.Y-q.HalfH), int(q.X+q.HalfW), int(q.Y+q.HalfH))
			for i := range area.Dx() * area.Dy() {
				pixel := area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))
				if painted[pixel] || !pixel.In(image.Rect(-1, -1, 321, 181)) {
					t.Fatalf("with a stroke of %v, the pixel %v is painted twice or in vain", item.Stroke, pixel)
				}
				painted[pixel] = true
			}
		}
		if len(quads) == 0 {
			t.Errorf("with a stroke of %v, nothing is drawn", item.Stroke)
		}
	}
}

func TestGroupsBeyondAllNumbersDrawNothing(t *testing.T) {
	for _, scale := range []float32{1e9, 1e-30, 0} {
		items := []scene.Item{boxAt(1, 1), scribble(5, 2, 40), label("a", scene.Center)}
		for range 60 {
			items = groupAt(scene.Pose{X: 1e9, Angle: 1, Scale: scale}, items...)
		}
		if quads := newRig(t).frame(sceneOf(items...), 1).Quads; len(quads) != 0 {
			t.Errorf("at a scale of %v, got %+v", scale, quads)
		}
	}
}

func TestTheStatedPathsFitInAFrameAndMoreGetOneWarning(t *testing.T) {
	manual.WantLimit(t, "drawing-edges", GeometrySide*GeometrySide)
	triangle := pathThrough(0, scene.Point{X: 10, Y: 10}, scene.Point{X: 30, Y: 15}, scene.Point{X: 15, Y: 30})
	diagonal := pathThrough(2, scene.Point{}, scene.Point{X: scene.Width, Y: scene.Height})
	diagonal.Detail.Path.IsClosed = false
	r := newRig(t)
	r.frame(sceneOf(slices.Repeat([]scene.Item{triangle}, 200_000)...), 1)
	r.frame(sceneOf(slices.Repeat([]scene.Item{diagonal}, 5000)...), 1)
	if r.warnings != nil {
		t.Fatal(r.warnings)
	}
	tooMuch := sceneOf(append(slices.Repeat([]scene.Item{scribble(10_000, 1, 700)}, 50), boxAt(7, 7))...)
	r.frame(tooMuch, 1)
	quads := r.frame(tooMuch, 1).Quads
	if len(r.warnings) != 1 || !strings.Contains(r.warnings[0], "too intricate") || quads[len(quads)-1].X != 7 {
		t.Errorf("got the warnings %q", r.warnings)
	}
}

func TestPaintingPathsAndGroupsAgainDoesNotAllocate(t *testing.T) {
	r := newRig(t)
	s := sceneOf(clippedTo(scene.Bounds{Right: 500, Bottom: 500}, scribble(30, 0, 700), scribble(30, 4, 700))...)
	if allocations := testing.AllocsPerRun(5, func() { r.Paint(s, 1) }); allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

// BenchmarkGroups lays out a thousand outlined ships, and a level of which a hundredth is in sight.
func BenchmarkGroups(b *testing.B) {
	var ships, level []scene.Item
	for i := range 1000 {
		ships = append(ships, groupAt(scene.Pose{X: float32(i), Y: float32(i % 700), Angle: float32(i), Scale: 1}, scribble(5, 2, 30))...)
	}
	for i := range 10_000 {
		level = append(level, boxAt(float32(i)*12.8, 300))
	}
	for name, items := range map[string][]scene.Item{"ships": ships, "level": groupAt(scene.Pose{X: -5000, Scale: 1}, level...)} {
		b.Run(name, func(b *testing.B) {
			p := New(16384, func(err error) { b.Error(err) })
			for b.Loop() {
				p.Paint(sceneOf(items...), 1)
			}
		})
	}
}
