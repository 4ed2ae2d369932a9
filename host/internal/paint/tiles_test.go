package paint

import (
	"image"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/scene"
	"windfall/host/internal/sheet"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/tilemap"
)

func fullMap(side int) *tilemap.Map {
	m := tilemap.Thaw(tilemap.Frozen{Columns: side, Rows: side})
	for i := range side * side {
		m.Set(i%side, i/side, tilemap.Tile(i%4+1))
	}
	return m
}

// tilesItem has tiles of 16×16.
func tilesItem(t *testing.T, m *tilemap.Map, x, scale float32) scene.Item {
	s, err := sheet.New("64x16", sheet.Options{FrameWidth: 16}, &sheet.Facts{Width: 64, Height: 16, Density: 1})
	testkit.Must(t, err)
	item := scene.Picture("", x, 0, scale)
	item.Kind = scene.Tiles
	item.Detail = &scene.Detail{Tiling: scene.Tiling{Map: m.Freeze(), Sheet: s, LastFrame: 4, TileWidth: 16, TileHeight: 16}}
	return item
}

func (r *rig) redrawnTiles(items ...scene.Item) (tiles int) {
	for _, redraw := range r.Paint(scene.Scene{Game: items}, 1).Redraws {
		tiles += len(redraw.Quads)
	}
	return tiles
}

func TestAMapCostsOnlyWhatComesIntoSight(t *testing.T) {
	inFakeTime(t, 16384, func(t *testing.T, r *rig) {
		m := fullMap(600)
		const inSight, frames = 80 * 45, 600
		total := 0
		for frame := range frames {
			total += r.redrawnTiles(tilesItem(t, m, -4.3*float32(frame), 1))
		}
		if total < inSight || total > frames*inSight/10 || len(r.quads) != 1 {
			t.Errorf("scrolling drew %d tiles, and shows %d quads", total, len(r.quads))
		}
		still := tilesItem(t, m, 0, 1)
		r.redrawnTiles(still)
		if tiles := r.redrawnTiles(still, still); tiles != 0 {
			t.Errorf("a still map drew %d tiles", tiles)
		}
		other := tilesItem(t, fullMap(600), 0, 1)
		m.Set(500, 500, 0)
		r.redrawnTiles(tilesItem(t, m, 0, 1), other)
		for frame := range 20 {
			m.Set(frame, 0, tilemap.Tile(1+(frame+1)%4))
			m.Set(400, frame, 0)
			if tiles := r.redrawnTiles(tilesItem(t, m, 0, 1), other); tiles != 1 {
				t.Fatalf("one change in sight drew %d tiles", tiles)
			}
		}
		if r.canvases.bytes > 4*bytesOf(image.Pt(1700, 1000)) {
			t.Errorf("the canvases take %d bytes", r.canvases.bytes)
		}
		for range idleFrames {
			r.redrawnTiles(tilesItem(t, m, 2000, 1))
		}
		if r.canvases.bytes != 0 || len(r.quads) != 0 {
			t.Errorf("a map that is out of sight keeps %d bytes", r.canvases.bytes)
		}
	})
}

func TestARepaintedSheetIsDrawnAgain(t *testing.T) {
	inFakeTime(t, 16384, func(t *testing.T, r *rig) {
		item := tilesItem(t, fullMap(5), 0, 1)
		r.redrawnTiles(item)
		r.UseAssets(r.assets, everything)
		if tiles := r.redrawnTiles(item); tiles != 25 {
			t.Errorf("%d tiles were drawn", tiles)
		}
	})
}

func TestAnyViewOfAMapIsBounded(t *testing.T) {
	m := fullMap(1100)
	inFakeTime(t, 1024, func(t *testing.T, r *rig) {
		r.assets.timePerPixel = time.Nanosecond
		for _, scale := range []float32{1e-30, 1e-4, 0.02, 0.04, 0.11, 1, 300, 1e9} {
			for _, stretch := range []float32{1, 1e-6} {
				item := tilesItem(t, m, 0, scale)
				item.StretchY *= stretch
				item.Current.Angle, item.Previous.Angle = 0.4, 0.4
				tiles := r.redrawnTiles(item)
				if tiles > maxCellsInSight/2 || len(r.quads) != 1 || max(r.batches[0].Texture.Size.X, r.batches[0].Texture.Size.Y) > 1024 {
					t.Errorf("at a scale of %v by %v, %d tiles are drawn to %+v", scale, stretch, tiles, r.batches)
				}
				// A sharper picture of the sheet arrives with the next view, which is then laid out twice.
				time.Sleep(time.Second)
			}
		}
	})
	manual.WantLimit(t, "tiles-in-sight", maxCellsInSight/4)
}

func TestAFrameThatIsLaidOutTwiceDrawsEachMapOnce(t *testing.T) {
	inFakeTime(t, 16384, func(t *testing.T, r *rig) {
		r.redrawnTiles(tilesItem(t, fullMap(5), 0, 1))
		r.UseAssets(r.assets, everything)
		if tiles := r.redrawnTiles(tilesItem(t, fullMap(6), 0, 1)); tiles != 36 {
			t.Errorf("a new map with a repainted sheet drew %d tiles", tiles)
		}
		if tiles := r.redrawnTiles(tilesItem(t, fullMap(7), 0, 1), scene.Picture("64", 0, 0, 1)); tiles != 49 {
			t.Errorf("a new map beside a new sprite drew %d tiles", tiles)
		}
	})
}

func TestAMapWithoutRoomGetsAWarning(t *testing.T) {
	inFakeTime(t, 16384, func(t *testing.T, r *rig) {
		r.canvases.maxBytes = 1 << 20
		for range 3 {
			r.redrawnTiles(tilesItem(t, fullMap(5), 0, 1), tilesItem(t, fullMap(90), 0, 1))
		}
		if len(r.quads) != 1 || len(r.warnings) != 1 || !strings.Contains(r.warnings[0], "a tile map is not drawn") {
			t.Errorf("%d are drawn, with the warnings %q", len(r.quads), r.warnings)
		}
	})
	manual.WantLimit(t, "tiles-canvas-mib", maxCanvasBytes>>20)
}
