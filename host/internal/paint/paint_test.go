package paint

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"windfall/host/internal/scene"
)

func label(text string, align scene.Align) scene.Item {
	return scene.Label(text, 100, 100, 20, scene.Mono, align, color.NRGBA{A: 255})
}

func spriteItem(name string) scene.Item {
	item := label(name, scene.Center)
	item.Kind = scene.Sprite
	return item
}

func sceneOf(items ...scene.Item) scene.Scene { return scene.Scene{Game: items} }

func TestOnlyTheGameIsBlended(t *testing.T) {
	moving := scene.Box(90, 0, 20, 20, 0, color.NRGBA{A: 255})
	moving.Previous.X = 0
	quads := newRig(t).finish(scene.Scene{Game: []scene.Item{moving}, Alpha: 0.25, Overlay: []scene.Item{moving}}, 2).Quads
	if len(quads) != 2 || quads[0].X != 50 || quads[1].X != 200 || quads[0].HalfW*quads[0].ScaleX != 20 {
		t.Errorf("got %+v", quads)
	}
}

func TestSpritesComeFromTheLevelNearestTheirSize(t *testing.T) {
	for scale, wantSide := range map[float32]uint16{3: 128, 2: 64, 1: 32, 0.5: 16} {
		quad := newRig(t).finish(sceneOf(spriteItem("128")), scale).Quads[0]
		if side := quad.Source[2] - quad.Source[0]; side != wantSide || quad.HalfW != 16 {
			t.Errorf("at scale %v: %d pixels for %+v", scale, side, quad)
		}
	}
}

func TestTextIsAlignedAndOnThePixelGrid(t *testing.T) {
	// Two characters of the monospaced font are 24 units wide at size 20.
	for align, wantMiddle := range map[scene.Align]float64{scene.Left: 112, scene.Center: 100, scene.Right: 88} {
		quads := newRig(t).finish(sceneOf(label("HH", align)), 1.5).Quads
		if middle := float64(quads[0].X+quads[1].X) / 2; math.Abs(middle-1.5*wantMiddle) > 1 || math.Abs(float64(quads[0].Y)-150) > 1 {
			t.Errorf("align %d: got %+v", align, quads)
		}
		for _, quad := range quads {
			if left := float64(quad.X - quad.HalfW); left != math.Floor(left) || quad.ScaleX != 1 {
				t.Errorf("a glyph is off the grid: %+v", quad)
			}
		}
	}
}

func TestPaintingAgainDoesNotAllocate(t *testing.T) {
	p := newRig(t)
	view := sceneOf(spriteItem("8"), label("two\nlines", scene.Center), scene.Box(0, 0, 5, 5, 1, color.NRGBA{A: 255}))
	p.finish(view, 1)
	p.finish(view, 1)
	if allocations := testing.AllocsPerRun(10, func() { p.Paint(view, 1) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestHideFlagsShakeAndKeyNamesApplyOnlyToTheGame(t *testing.T) {
	hidden := label("hidden", scene.Left)
	hidden.HiddenIn = scene.OnTitle
	s := sceneOf(hidden, label(scene.BindingPrimary.StandIn(), scene.Left))
	s.HideFlags = scene.OnTitle
	s.ShakeX = 5
	s.Bindings = func(rune) (string, bool) { return "Tab", true }
	s.Overlay = []scene.Item{label("Tab", scene.Left)}
	quads := newRig(t).finish(s, 2).Quads
	if len(quads) != 6 || quads[0].X != quads[3].X+10 || quads[2].Source != quads[5].Source {
		t.Errorf("got %+v", quads)
	}
}

func TestAnOutlineGoesBehindItsText(t *testing.T) {
	item := label("o", scene.Left)
	item.Outline = color.NRGBA{R: 9, A: 255}
	quads := newRig(t).finish(sceneOf(item), 1).Quads
	if len(quads) < 5 || quads[0].Top != item.Outline || quads[len(quads)-1].Top != item.Top {
		t.Errorf("got %+v", quads)
	}
}

func TestPicturesFillMostOfAPageAndNeverOverlap(t *testing.T) {
	a := shelves{image.Rect(0, 0, maxPageSide, maxPageSide)}
	var placed []image.Rectangle
	random := rand.New(rand.NewPCG(1, 2))
	filled := 0
	size := image.Pt(240, 620)
	for len(placed) < 5000 {
		area, ok := a.reserve(size)
		if !ok {
			break
		}
		if area.Dx() != size.X || area.Dy() < size.Y || !area.In(image.Rect(0, 0, maxPageSide, maxPageSide)) || slices.ContainsFunc(placed, area.Overlaps) {
			t.Fatalf("%v was placed at %v", size, area)
		}
		placed = append(placed, area)
		filled += size.X * size.Y
		size = image.Pt(10+random.IntN(150), 10+random.IntN(150))
	}
	if share := float64(filled) / (maxPageSide * maxPageSide); share < 0.5 {
		t.Errorf("it was full at %.2f", share)
	}
}

func TestHalvingAveragesAndKeepsAnOddEdge(t *testing.T) {
	from := image.NewRGBA(image.Rect(0, 0, 3, 3))
	from.SetRGBA(1, 1, color.RGBA{40, 80, 120, 200})
	from.SetRGBA(2, 2, color.RGBA{1, 2, 3, 4})
	if got, want := halve(from).Pix, []uint8{10, 20, 30, 50, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestASwarmIsDrawnInOrderAsItsMembersWouldBe(t *testing.T) {
	white, red := scene.Color(0xFFFFFFFF), scene.Color(0xFF000080)
	for _, item := range []scene.Item{scene.Picture("128", 8, 4, 1), scene.Box(0, 0, 6, 4, 1, scene.Color(0x80FFFFFF))} {
		item.Bodies = &scene.Bodies{
			Motions: []scene.Motion{{PrevX: 4, X: 8}, {PrevY: 16}, {}, {}, {}, {X: 2}},
			Looks: []scene.Look{
				{Scale: 1, Color: white}, {Angle: 1, Scale: 1, Color: white},
				{Scale: 0.25, Color: white}, {Scale: 0, Color: white}, {Scale: 1}, {Scale: 1, Color: red},
			},
		}
		before, after := spriteItem("16"), label("a", scene.Left)
		separate := []scene.Item{before}
		for i := range item.Bodies.Len() {
			separate = append(separate, item.Member(i))
		}
		r := newRig(t)
		got := slices.Clone(r.finish(scene.Scene{Game: []scene.Item{before, item, after}, Alpha: 0.25}, 2).Quads)
		want := r.finish(scene.Scene{Game: append(separate, after), Alpha: 0.25}, 2).Quads
		if len(got) != 6 || !slices.Equal(got, want) {
			t.Errorf("got\n%+v, want\n%+v", got, want)
		}
	}
}

func TestPaintingSwarmsAndOutlinesAgainDoesNotAllocate(t *testing.T) {
	swarm := spriteItem("16")
	outlined := label("Two\nlines", scene.Center)
	swarm.Bodies = &scene.Bodies{Motions: make([]scene.Motion, 100), Looks: []scene.Look{{Scale: 1, Color: swarm.Top}}}
	outlined.Outline = swarm.Top
	p := newRig(t)
	view := sceneOf(slices.Repeat([]scene.Item{spriteItem("16"), scene.Box(0, 0, 4, 4, 0, swarm.Top), outlined, swarm}, 100)...)
	p.finish(view, 1)
	p.finish(view, 1)
	if allocations := testing.AllocsPerRun(5, func() { p.Paint(view, 1) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
