package tilemap

import (
	"image"
	"maps"
	"testing"

	"pgregory.net/rapid"

	"windfall/host/internal/block"
	"windfall/host/internal/testkit"
)

func TestMain(m *testing.M) { testkit.RunSeeded(m) }

type cells = map[image.Point]Tile

// scribble changes a map and its plain model alike.
func scribble(t *rapid.T, m *Map, model cells) {
	columns, rows := m.Size()
	for range rapid.IntRange(0, 40).Draw(t, "changes") {
		cell := image.Pt(rapid.IntRange(0, columns-1).Draw(t, "column"), rapid.IntRange(0, rows-1).Draw(t, "row"))
		tile := rapid.SampledFrom([]Tile{0, 0, 1, 255, 256, MaxFrame, 7 | FlipX | FlipDiagonal}).Draw(t, "tile")
		m.Set(cell.X, cell.Y, tile)
		model[cell] = tile
		if m.At(cell.X, cell.Y) != tile {
			t.Fatalf("%v holds %d and not %d", cell, m.At(cell.X, cell.Y), tile)
		}
	}
	maps.DeleteFunc(model, func(_ image.Point, tile Tile) bool { return tile == 0 })
}

func anySize(t *rapid.T) Frozen {
	side := rapid.SampledFrom([]int{1, 15, 16, 17, 64, 65, 300})
	return Frozen{Columns: side.Draw(t, "columns"), Rows: side.Draw(t, "rows")}
}

func TestAFrozenMapKeepsItsTilesAndKnowsWhatHasChanged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, model := Thaw(anySize(t)), cells{}
		scribble(t, m, model)
		before, modelBefore := m.Freeze(), maps.Clone(model)
		scribble(t, m, model)
		after := m.Freeze()

		everywhere := image.Rect(-5, -5, 999, 999)
		if !maps.Equal(maps.Collect(before.Within(everywhere)), modelBefore) || !maps.Equal(maps.Collect(after.Within(everywhere)), model) {
			t.Fatal("a frozen map has other tiles than were set")
		}
		maps.Insert(modelBefore, after.ChangedSince(before))
		maps.DeleteFunc(modelBefore, func(_ image.Point, tile Tile) bool { return tile == 0 })
		if !maps.Equal(modelBefore, model) {
			t.Fatal("the changes do not lead from one map to the other")
		}
	})
}

func TestMapsWithTheSameTilesAreSavedAlike(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := anySize(t)
		m, direct, model := Thaw(size), Thaw(size), cells{}
		scribble(t, m, model)
		m.Freeze()
		scribble(t, m, model)
		for cell, tile := range model {
			direct.Set(cell.X, cell.Y, tile)
		}
		if m.Freeze().Tree.ID() != direct.Freeze().Tree.ID() {
			t.Fatal("the way to a map shows in its ID")
		}
	})
}

func TestAPatchLeadsFromOneMapToAnotherAndFromNoOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := Thaw(anySize(t))
		scribble(t, m, cells{})
		earlier := []*block.Block{m.Freeze().Tree}
		scribble(t, m, cells{})
		patch := block.Diff(earlier, []*block.Block{nil, m.Freeze().Tree})

		trees, used, err := block.Apply(earlier, patch, 1<<20)
		if err != nil || len(trees) != 2 || trees[0] != nil || trees[1].ID() != m.Freeze().Tree.ID() {
			t.Fatalf("got %v, %v", trees, err)
		}
		if _, _, err := block.Apply(earlier, patch, used-1); used > 0 && err == nil {
			t.Fatal("a patch took more memory than it was allowed")
		}
		damaged := rapid.IntRange(0, len(patch)-1).Draw(t, "damaged")
		if _, _, err := block.Apply(earlier, patch[:damaged], 1<<20); err == nil {
			t.Fatal("a part of a patch was taken")
		}
		patch[damaged] ^= rapid.ByteRange(1, 255).Draw(t, "bits")
		if trees, _, err := block.Apply(earlier, patch, 1<<20); err == nil && trees[1].ID() != m.Freeze().Tree.ID() {
			t.Fatal("a damaged patch gave another map")
		}
	})
}
