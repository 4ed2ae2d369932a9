package game

import (
	"fmt"
	"maps"
	"reflect"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/tests/internal/gametest"
)

// The versions come faster than they can be played, so some overlap and some are dropped.
func TestAQuickDragEndsOnThePictureThatTheSaveGives(t *testing.T) {
	scripts := gametest.Shipped(t)
	g := gametest.Start(t, scripts, 1, gametest.Options{Bot: true, KeepHistory: true})
	g.Step(200)
	g.SetPaused(true)
	before := g.Summary().Hash

	experiment, err := g.StartExperiment(g.Run().Program(), true)
	testkit.Must(t, err)
	for experiment.IsBusy() {
		time.Sleep(time.Millisecond)
	}
	unchanged := experiment.Latest()
	var source string
	for width := 200; width < 206; width++ {
		source = strings.Replace(string(scripts["tuning.lua"]), "width = 132", fmt.Sprint("width = ", width), 1)
		experiment.Try("tuning.lua", source)
		time.Sleep(5 * time.Millisecond)
	}
	for experiment.IsBusy() {
		time.Sleep(time.Millisecond)
	}
	experiment.Stop()
	if g.Summary().Hash != before {
		t.Error("the drag has changed the run")
	}

	saved := maps.Clone(scripts)
	saved["tuning.lua"] = []byte(source)
	testkit.Must(t, g.Reload(vm.Recompile(g.Run().Program(), saved)))
	for !g.Preview().Done() {
		g.Preview().Work()
	}
	dragged := experiment.Latest()
	trails, _ := g.Preview().Trails()
	if !reflect.DeepEqual(dragged.Picture, g.Preview().Picture()) || reflect.DeepEqual(dragged.Picture, unchanged.Picture) {
		t.Error("the last picture of the drag is not that of the save")
	}
	if len(trails) == 0 || len(dragged.Trails) != len(trails) {
		t.Errorf("the drag has %d points in its trails, and the save %d", len(dragged.Trails), len(trails))
	}
}
