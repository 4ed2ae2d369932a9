package app

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/trace"
)

// mortal goes one unit a step, and loses a life at every 100th tick.
const mortal = `
	function init() state.x, state.lives, state.crow = 0, 9, { name = "Ada", wings = { 1, 2 } } end
	function update()
		state.x = state.x + 1
		if game.tick % 100 == 0 then state.lives = state.lives - 1 end
	end
	function snapshot() return { { shape = "circle", x = state.x, prev_x = state.x - 1, y = 0, r = 1 } } end `

// enter types a line into the console, which keeps the keyboard.
func (r *rig) enter(line string) {
	r.frame(0, input.KeyLeftCtrl, 'L')
	r.typeText(line)
	r.frame(0, input.KeyEnter)
}

func (r *rig) wantLine(line string) {
	r.t.Helper()
	if !slices.Contains(strings.Split(r.overlayText(), "\n"), line) {
		r.t.Errorf("the overlay lacks the line %q:\n%s", line, r.overlayText())
	}
}

func (r *rig) wantState(field string, want float64) {
	r.t.Helper()
	if got := r.screens.shownSession().Run().ExportState().(map[string]any)[field]; got != want {
		r.t.Errorf("state.%s is %v, want %v:\n%s", field, got, want, r.overlayText())
	}
}

// playOn leaves the console, and plays up to a tick.
func (r *rig) playOn(tick int) {
	r.frame(0, input.KeyEscape)
	r.frame(0, input.KeyEnter)
	r.playTo(tick)
}

// finishWatches waits for other goroutines, and not on the rig's clock.
func (r *rig) finishWatches() {
	r.frame(0)
	for _, watch := range r.watches.list {
		for watch.IsBusy() {
			time.Sleep(time.Millisecond)
			r.frame(0)
		}
	}
	r.screens.shownSession().Playhead().FinishSeek()
	r.frame(0)
}

func (r *rig) wantTick(want int) {
	r.t.Helper()
	r.finishWatches()
	if got := r.screens.shownSession().Playhead().Tick(); got != want {
		r.t.Errorf("the playhead is at tick %d, want %d:\n%s", got, want, r.overlayText())
	}
}

func TestAQuestionIsAnsweredAtTheTickOnShow(t *testing.T) {
	r := newRig(t, mortal)
	r.playTo(250)
	r.enter("state.x * 2, state.crow")
	r.wantLine(`500,  { name = "Ada", wings = { 1, 2 } }`)
	r.seekTo(120)
	r.enter("state.x + state.lives")
	r.wantLine("128")
	r.enter("= table.remove(state.crow.wings)")
	r.wantOverlay("what it changed is dropped")
	r.enter("for i = 1, 2 do print(i, state.crow.wings) end")
	r.wantLine("2  { 1, 2 }")
	if r.session.Run().IsPractice() || r.history().End() != (replay.Moment{Tick: 250}) {
		t.Errorf("the history ends at %+v, with the notes %b", r.history().End(), r.history().Notes)
	}
}

func TestALineThatFailsSaysWhyAndChangesNothing(t *testing.T) {
	r := newRig(t, mortal)
	r.playTo(10)
	for line, want := range map[string]string{
		"state.x +":                    "syntax error",
		"state.x = 5 error('%s no')":   "%s no",
		"state.x = ('a'):gmatch('.')":  "cannot be saved",
		"state.x = nil":                "a step after that would fail",
		"os.exit()":                    "attempt to index global 'os'",
		"state.x = ('x'):rep(1e9)":     "longer than 16 MiB",
		"watch":                        "the expression is missing",
		"when state.x = 5":             "write '==' to compare",
		"watch state.x, state.lives":   "not one value",
		"why state.x + 1":              "is no path",
		"state.livs":                   `did you mean "lives"?`,
		"crow.name":                    "attempt to index global 'crow'",
		"lives":                        "did you mean state.lives?",
		"unwatch state.x":              "not being watched",
		"state.x = 5 error('\\27[2J')": "[2J",
	} {
		r.enter("clear")
		r.enter(line)
		r.wantOverlay(want)
		r.wantState("x", 10)
		if strings.Contains(r.overlayText(), "\x1b") || len(r.history().Edits) > 0 || r.ShownError() != nil {
			t.Errorf("after %q, the run has the edits %v and the error %v", line, r.history().Edits, r.ShownError())
		}
	}
}

func TestAStatementRewindsContinuesAndVerifies(t *testing.T) {
	r := newRig(t, mortal, storingIn(t.TempDir()))
	r.playTo(50)
	r.enter("state.x = 1000")
	r.wantOverlay("This run is practice now")
	r.wantX(1000)
	r.enter("table.insert(state.crow.wings, 3)")
	r.playOn(90)
	r.seekTo(49)
	r.wantState("x", 49)
	r.runByName("open timeline")
	r.seekTo(50)
	r.wantOverlay("Console: table.insert(state.crow.wings, 3)")
	r.wantState("x", 1000)
	r.seekTo(90)

	dir, run := r.crash()
	r.wantVerified(run)
	again := newRig(t, mortal, storingIn(dir), onTitle)
	again.continueRun()
	again.enter("#state.crow.wings + state.x")
	again.wantLine("1043")
	if !again.session.Run().IsPractice() {
		t.Error("the run still counts")
	}
}

func TestAStatementInThePastCountsOnlyIfTheRunPlaysOn(t *testing.T) {
	r := newRig(t, mortal)
	r.playTo(200)
	r.runByName("open timeline")
	r.seekTo(50)
	r.enter("state.x = 1000")
	r.wantOverlay("Play on from here to keep that")
	r.wantX(1000)
	r.seekTo(60)
	r.wantState("x", 60)
	if r.history().End() != (replay.Moment{Tick: 200}) {
		t.Errorf("the history ends at %+v", r.history().End())
	}
	r.enter("state.x = 2000")
	r.playOn(70)
	r.wantState("x", 2010)
}

func TestAStatementMendsAFault(t *testing.T) {
	r := newRig(t, mortal+"local plain = update function update() plain() assert(state.x ~= 20 or state.mended) end")
	r.wait(1000)
	r.wantOverlay("Paused at the last good step")
	r.enter("state.lives = 1")
	r.wantOverlay("Paused at the last good step")
	r.enter("state.mended = true")
	r.playOn(30)
	r.wantState("x", 30)
}

func TestARunSavesNothingFromItsFirstStatementOn(t *testing.T) {
	r := newRig(t, earner, storingIn(t.TempDir()))
	r.playTo(50)
	r.enter("state.coins = 999 game.save('coins', 999)")
	r.playOn(95)
	r.frame(0, input.KeyEscape)
	r.wantOnDisk("10")

	// From before the statement, the run is the player's own again.
	r.playFrom(45, 100)
	r.wantOnDisk("11")
	r.enter("state.coins = 999")
	r.wantOverlay("the run is over")

	// One in the past takes back what the ticks that it cuts off had saved.
	r.seekTo(20)
	r.enter("state.coins = 999")
	r.runs.playOn()
	r.playTo(100)
	r.wantOnDisk("")
}

func TestAChangeOutsideStateIsNotKept(t *testing.T) {
	files := testkit.Main(`local tuning = require "tuning"` + mortal)
	files["tuning.lua"] = []byte("return { basket = { speed = 5 } }")
	r := newRig(t, "", func(o *Options) { o.First = Edit{Program: vm.Compile(files)} })
	r.enter("tuning.basket.speed = 7")
	r.wantOverlay("Not changed: tuning.basket.speed", "slider")
	if !r.panels.dock.IsOpen(r.panels.numbers) {
		t.Error("the slider is not open")
	}
	r.enter("tuning.basket.speed * 111")
	r.wantLine("555")
	r.enter("scratch = 1 state.x = 70")
	r.wantOverlay("Not changed: scratch", "This run is practice now")
	r.wantState("x", 70)
}

func TestTheLoopKeepsStatementsAndPrintsOnceForEachSave(t *testing.T) {
	r := newRig(t, mortal)
	r.playTo(200)
	r.enter("state.x = state.x + 1000")
	r.playOn(400)
	r.frame(0, input.KeyF2)
	r.wait(500)
	if r.history().Cuts > 0 {
		t.Error("only opening the loop has rewritten the run")
	}

	r.session.Playhead().Seek(150)
	r.enter("state.x = nil")
	r.wantOverlay("a step after that would fail")
	r.enter("state.x = 0")
	r.save(mortal + "local plain = update function update() plain() if game.tick % 150 == 0 then print(state.x) end end")
	r.wait(6000)
	r.wantPrinted("150 1150")
	r.frame(0, input.KeyEscape)
	r.frame(0, input.KeyEscape)
	r.wantState("x", 1250)
	wantPlaysTheSame(t, r.history())
}

func TestTheLoopSaysWhileItWorksOnASave(t *testing.T) {
	const busy = "again under the new rules…"
	r := newRig(t, mortal)
	r.playTo(300)
	r.frame(0, input.KeyF2)
	r.wantHidden(busy)
	r.save(mortal + "local plain = update function update() plain() for _ = 1, 6000 do end end")
	r.wantOverlay(busy)
	r.wait(2000)
	r.wantHidden(busy)
}

func TestTheConsoleWorksInAReplayAndLeavesItAsItWas(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.replay")
	recorded := newRig(t, mortal, recordingIn(path))
	recorded.playTo(350)
	testkit.Must(t, recorded.Close())
	history, err := replay.Load(path, path)
	testkit.Must(t, err)

	r := newRig(t, "", func(o *Options) { o.Replay = history })
	r.enter("when state.lives < 8")
	r.wantTick(200)
	r.screens.shownSession().Playhead().Seek(350)
	r.enter("state.x = 5")
	r.wantOverlay("The replay stays as it was recorded")
	r.wantX(5)
	r.frame(0, input.KeyEscape)
	r.frame(0, ',')
	r.wantState("x", 349)
	if history.End() != (replay.Moment{Tick: 350}) {
		t.Errorf("the replay now ends at %+v", history.End())
	}
}

func TestThePromptHasAHistoryAndCompletesNames(t *testing.T) {
	r := newRig(t, mortal)
	r.enter("1 + 1")
	r.enter("2 + 2")
	r.typeText("#sta")
	r.frame(0, input.KeyUp, input.KeyUp, input.KeyUp)
	r.wantLine("1 + 1")
	r.frame(0, input.KeyDown, input.KeyDown, input.KeyTab)
	r.typeText(".c")
	r.frame(0, input.KeyTab)
	r.typeText(".")
	r.wantLine("Tab:  name  wings")
	r.typeText("w")
	r.frame(0, input.KeyTab)
	r.wantLine("#state.crow.wings")

	consolePrompt{r.App}.offerLine("")
	r.clipboard = "state.x = 1 -- a comment\r\nstate.lives = 2\r\n"
	r.frame(0, input.KeyLeftCtrl, 'V')
	r.frame(0, input.KeyEnter)
	r.wantState("lives", 2)
}

func TestTheHistoryOutlastsTheGame(t *testing.T) {
	dir := t.TempDir()
	first := newRig(t, mortal, storingIn(dir))
	first.enter("state.lives + 1")
	testkit.Must(t, first.Close())

	r := newRig(t, mortal, storingIn(dir))
	r.withCtrl('L')
	r.frame(0, input.KeyUp, input.KeyEnter)
	r.wantLine("10")
}

func TestTheResultsNameTheConsoleAsTheCauseOfPractice(t *testing.T) {
	for want, afterwards := range map[string]func(*rig){
		"the console changed the run": func(*rig) {},
		"the run was rewound":         func(r *rig) { r.runByName("Go to the start"); r.frame(0, input.KeyEnter) },
	} {
		r := newRig(t, mortal+"local move = update function update() move() if game.tick == 30 then game.finish { score = 1 } end end")
		r.playTo(10)
		r.enter("state.lives = 1")
		r.playOn(20)
		afterwards(r)
		r.playTo(30)
		r.frame(1000)
		r.wantOverlay("Practice: " + want)
	}
}

func TestAWatchIsSearchedByKeysAndByItsButtons(t *testing.T) {
	r := newRig(t, mortal)
	r.playTo(750)
	r.enter("watch state.lives")
	r.finishWatches()
	r.wantLine("2 to 9")
	r.click("◄")
	r.wantTick(700)
	r.frame(0, input.KeyEscape)
	r.frame(0, '[')
	r.wantTick(600)
	r.frame(0, input.KeyHome)
	r.frame(0, ']')
	r.wantTick(100)
	r.frame(0, '[')
	r.wantTick(100)
	r.wantOverlay("state.lives does not change earlier")

	r.enter("when state.x > 432")
	r.wantTick(433)
	r.enter("when state.boss.dead")
	r.wantTick(433)
	r.wantOverlay("is never true in the run")
	r.enter("watch 4")
	r.enter("watch 5")
	r.wantOverlay("there is room for 4 watches")
	r.frame(0, input.KeyF4) // The console has a × too.
	r.click("×")
	r.enter("unwatch 4")
	if len(r.watches.list) != 2 || r.watches.named("state.lives") != nil {
		t.Errorf("%d watches are left", len(r.watches.list))
	}
	manual.WantLimit(t, "console-watches", maxWatches)
}

func TestAWatchFollowsTheRunThatIsOnShow(t *testing.T) {
	r := newRig(t, mortal)
	r.playTo(100)
	path, err := trace.ParsePath("state.x")
	testkit.Must(t, err)
	watchValue(r.App, path)
	r.playTo(300)
	r.finishWatches()
	r.wantLine("0 to 300")
	r.playFrom(50, 90)
	r.finishWatches()
	r.wantLine("0 to 90")
	r.frame(0, input.KeyF5)
	r.playTo(30)
	r.finishWatches()
	r.wantLine("0 to 30")

	r.frame(0, input.KeyF4)
	r.playTo(90)
	if r.watches.chosen.IsBusy() || strings.Contains(r.overlayText(), "state.x") {
		t.Errorf("play with the console closed still has its watch:\n%s", r.overlayText())
	}
}

func TestATypedTimerSurvivesASaveARewindAndContinue(t *testing.T) {
	const timed = `local timer = require "windfall.timer"
		function init() state.x = 0 end
		function update(dt) timer.update(dt) end `
	r := newRig(t, timed, storingIn(t.TempDir()))
	r.playTo(10)
	r.enter(`local n = 0 require("windfall.timer").every(0.5, function() n = n + 1 state.x = n end)`)
	r.playOn(50)
	r.wantState("x", 1)
	r.save(timed + "local function added() end")
	r.withCtrl('U')
	r.playTo(110)
	r.wantState("x", 3)
	r.seekTo(75)
	r.wantState("x", 2)
	r.seekTo(110)

	dir, run := r.crash()
	r.wantVerified(run)
	again := newRig(t, timed, storingIn(dir), onTitle)
	again.continueRun()
	again.enter("state.windfall_timers.tasks[1].steps[2]")
	again.wantLine("function [console]:1")
	again.playOn(135)
	again.wantState("x", 4)
}
