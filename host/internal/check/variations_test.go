package check

import (
	"path/filepath"
	"strings"
	"testing"

	"windfall/host/internal/replay"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/timeline"
)

func TestAFaultThatNeedsAnOptionIsFound(t *testing.T) {
	const declares = `game.declare { options = {
		{ name = "n", default = 2, min = 1, max = 3 }, { name = "b", default = true }, { name = "c", choices = { "w", "x", "y", "z" } } } } `
	for name, value := range map[string]string{"n": "1", "b": "false", "c": `"z"`} {
		report := checkSource(t, declares+`function update() assert(game.option "`+name+`" ~= `+value+`, "found") end`)
		if found := wantOneFinding(t, report, Fault, "found"); !strings.Contains(string(found.Run.Options), `"`+name+`":`+value) {
			t.Errorf("it was found with %s", found.Run.Options)
		}
	}
	manual.WantLimit(t, "saving-option-sets", maxOptionSets)
}

func TestAModeMayAskForAShorterCheck(t *testing.T) {
	runs := checkSource(t, `game.declare { modes = { { name = "a" }, { name = "b", check_share = 0.5 } } }`).Runs
	if runs[1].Mode != "b" || runs[1].Ticks*2 != runs[0].Ticks {
		t.Errorf("the runs are %+v", runs)
	}
	wantOneFinding(t, checkSource(t, `game.declare { modes = { { name = "a", check_share = 2 } } }`), Fault, "at most 1")
}

func TestTheRunsThatTheScriptsAskForArePlayed(t *testing.T) {
	found := wantOneFinding(t, checkSource(t, `
		game.declare { modes = { { name = "easy" }, { name = "hard" } } }
		function check_runs()
			return { { ticks = 4, saved = { level = 1 } }, { mode = "hard", saved = { level = 2 } } }
		end
		function update() assert(game.tick < 5 or not game.saved.level, "found") end`), Fault, "found")
	if found.Run.Mode != "hard" || found.Run.Saved["level"] != "2" {
		t.Errorf("it was found in %+v", found.Run)
	}
	for runs, want := range map[string]string{
		`{ mode = "a" }`:                "must return a list of runs",
		`{ { tick = 1 } }`:              "a run may have a mode's name",
		`{ { ticks = 0/0 } }`:           "ticks of 1 or more",
		`{ { saved = { f = print } } }`: "run 1 of check_runs(): its saved f is",
	} {
		wantOneFinding(t, checkSource(t, `function check_runs() return `+runs+` end`), Fault, want)
	}
}

func TestAFaultThatNeedsSavedDataIsFoundAndRecorded(t *testing.T) {
	found := wantOneFinding(t, checkSource(t, `
		function update()
			if game.tick == 5 then game.save("best", { 1 }) end
			if game.tick == 9 then state.x = (game.saved.best or 0) + 1 end
		end`), Fault, "arithmetic")
	path := filepath.Join(t.TempDir(), "fault.replay")
	testkit.Must(t, found.Record(path))
	history, err := replay.Load(path, "")
	testkit.Must(t, err)
	run, err := timeline.Verify(history, func(int) error { return nil })
	testkit.Must(t, err)
	testkit.WantError(t, run.Reproduce(), "arithmetic")
	if !found.Run.IsSecond || found.Run.Saved["best"] != "[1]" {
		t.Errorf("it was found in %+v", found.Run)
	}
	manual.WantLimit(t, "saving-second-runs", maxSecondRuns)
}

func TestTheUsualWaysToUseSavedDataGetNoFinding(t *testing.T) {
	report := checkSource(t, `
		local at_start = game.saved
		function init() state.found = game.saved.found or {} state.runs = (at_start.runs or 0) + 1 game.save("runs", state.runs) end
		function update() state.found[game.tick % 7] = true game.save("found", state.found) end
		function snapshot() return { { text = #(game.saved.found or {}), x = 0, y = 0 } } end`)
	if len(report.Findings) > 0 || len(report.Runs) != 3 {
		t.Errorf("got %v in %v", report.Findings, report.Runs)
	}
}

func TestACopyOfTheSavedDataThatOutlivesItsCallIsHiddenState(t *testing.T) {
	wantOneFinding(t, checkSource(t, `
		local found = game.saved.found or {}
		function update() found[game.tick] = true state.n = #found end`), HiddenState, "the local found")
}
