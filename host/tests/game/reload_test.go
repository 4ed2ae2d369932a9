package game

import (
	"bytes"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

func TestAnEditToACommentLeavesTheHashAsItWas(t *testing.T) {
	t.Parallel()
	plain := gametest.Start(t, gametest.Shipped(t), 5, gametest.Options{Bot: true})
	edited := gametest.Start(t, gametest.Shipped(t), 5, gametest.Options{Bot: true})
	for i := range 10 {
		plain.Step(61)
		edited.Step(61)
		testkit.Must(t, edited.Reload(gametest.Compile(gametest.Append(gametest.Shipped(t), "gameplay/basket.lua", fmt.Sprint("-- edit ", i)))))
		if a, b := plain.Summary().Hash, edited.Summary().Hash; a != b {
			t.Fatalf("after edit %d the hash is %s, and without edits %s", i, b, a)
		}
	}
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // The first only moves pooled memory aside.
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestReloadsLeaveNothingBehind(t *testing.T) {
	scripts := gametest.Staged(t, `drop("apple", 0, 500)`)
	g := gametest.Start(t, scripts, 1, gametest.Options{})
	var early int64
	for i := range 25 {
		g.Step(4)
		testkit.Must(t, g.Reload(gametest.Compile(gametest.Append(scripts, "main.lua", fmt.Sprint("-- edit ", i)))))
		if i == 3 {
			early = liveHeap()
		}
	}
	// One leaked VM or program is some hundreds of kilobytes.
	if late := liveHeap(); late > early+early/10 {
		t.Errorf("the heap grew from %d to %d bytes", early, late)
	}

	scripts["tuning.lua"] = bytes.Replace(scripts["tuning.lua"], []byte("radius = 21, value = 10"), []byte("radius = 21, value = 77"), 1)
	testkit.Must(t, g.Reload(gametest.Compile(gametest.Append(scripts, "main.lua", `require("pace").fall_speed = function() return 60 end`))))
	height := func() float64 {
		return g.Summary().State.(map[string]any)["objects"].([]any)[0].(map[string]any)["y"].(float64)
	}
	before := height()
	g.Step(10)
	if height() != before+10 {
		t.Errorf("the apple fell from %v to %v, not at the new speed", before, height())
	}
	g.Step(120)
	g.Input.Pressed.Primary = true
	g.Step(1)
	g.Want(gametest.Numbers{"score": 77, "streak": 1})
}

// The views remember what they built. A reload makes them forget.
func TestThePictureDependsOnTheStateAlone(t *testing.T) {
	t.Parallel()
	scripts := gametest.Append(gametest.Shipped(t), "main.lua", `require("tuning").wave.seconds = 9`)
	g := gametest.Start(t, scripts, 4, gametest.Options{Bot: true})
	program := gametest.Compile(scripts)
	for range 40 {
		g.Step(47)
		remembered := slices.Clone(g.Scene().Game)
		testkit.Must(t, g.Reload(program))
		if !reflect.DeepEqual(g.Scene().Game, remembered) {
			t.Fatalf("at tick %d, a reload changed\n%v\nto\n%v", g.Progress().Tick, remembered, g.Scene().Game)
		}
	}
}
