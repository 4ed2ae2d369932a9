package app

import (
	"runtime"
	"testing"
	"testing/fstest"
	"time"
	"weak"

	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/testkit"
)

// A history may take tens of MiB, and those count against the scripts' limit on memory.
func TestAClosedToolLetsGoOfTheLastRun(t *testing.T) {
	for tool, use := range map[string]func(*rig){
		"a watch": func(r *rig) {
			r.enter("watch state.x")
			r.finishWatches()
		},
		"why": func(r *rig) {
			r.enter("why state.x")
			r.awaitAnswer()
		},
		"the profile": func(r *rig) {
			r.runByName("Open the timeline")
			r.withCtrl('U')
			r.wantOverlay("Step 60")
		},
		"finding a thing": func(r *rig) { r.withCtrl('F') },
	} {
		t.Run(tool, func(t *testing.T) {
			r := newRig(t, mortal)
			r.playTo(60)
			history := weak.Make(r.history())
			use(r)
			r.withCtrl('B')
			r.frame(0, input.KeyF5)
			r.playTo(10)
			// A search that was stopped may take a moment to end.
			for end := time.Now().Add(5 * time.Second); history.Value() != nil && time.Now().Before(end); {
				runtime.GC()
			}
			if history.Value() != nil {
				t.Error("the history of the last run is still in memory")
			}
			runtime.KeepAlive(r)
		})
	}
}

func TestSwitchingAModCompilesNoOtherFileAgain(t *testing.T) {
	builtin := fstest.MapFS{"scripts/main.lua": {Data: []byte(testkit.MainLua(""))}, "assets/none": {}}
	watcher := Watcher{Sources: pack.Sources{Embedded: builtin, Rules: pack.Builtin(builtin, "scripts")}}
	defer watcher.Stop()
	before := <-watcher.Watch(pack.Selection{})
	after := <-watcher.Watch(pack.Selection{})
	testkit.Must(t, before.Err)
	if after.Program.File("main.lua").Code != before.Program.File("main.lua").Code {
		t.Error("main.lua was compiled again, so it is in memory twice")
	}
}
