package app

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/panel"
	"windfall/host/internal/replay"
	"windfall/host/internal/testkit"
)

// hunted has a crow that is in state, a fox that is only drawn from it, and a moon that is neither.
const hunted = `local function hurt(who)
	who.health = who.health - 1
end
function init()
	state.crow = { shape = "circle", r = 30, x = 200, y = 200, health = 9 }
	state.fox = { column = 20, is_awake = true }
end
function update()
	if game.tick == 20 or game.tick == 400 then hurt(state.crow) end
	state.wind = math.random()
	for _ = 1, game.tick == 400 and 5000 or 100 do end
end
function snapshot()
	local fox = { shape = "rect", w = 80, h = 40, x = state.fox.column * 32, y = 500 }
	return { { shape = "circle", r = 50, x = 210, y = 200 }, state.crow, fox }
end`

func (r *rig) clickField(x, y float32) {
	field := r.shown.Field
	r.pending.Pointer = input.PointerAt(float64(field.Left+x*field.Scale()), float64(field.Top+y*field.Scale()))
	r.frame(400, input.MouseLeft)
}

func (r *rig) wantMarked(want string) {
	r.t.Helper()
	if got := r.panels.tree.Marked(); got == nil || got.String() != want {
		r.t.Errorf("the tree has %v marked, want %s", got, want)
	}
}

// awaitAnswer runs frames in which no time passes, until the search and the seek to its answer are over.
func (r *rig) awaitAnswer() {
	for r.inquiry.answers != nil || r.screens.shownSession().Playhead().Seeking() {
		time.Sleep(time.Millisecond)
		r.frame(0)
	}
	r.frame(0)
}

func (r *rig) wantShownTick(want int) {
	r.t.Helper()
	if got := r.screens.shownSession().Progress().Tick; got != want {
		r.t.Errorf("tick %d is on show, want %d:\n%s", got, want, r.overlayText())
	}
}

func TestAClickLeadsFromAThingToTheLineThatChangedIt(t *testing.T) {
	for name, arrive := range map[string]func(*rig){
		"in play":     func(r *rig) { r.frame(0, input.KeyF8); r.click("Find") },
		"in the past": func(r *rig) { r.runByName("Seek back"); r.frame(0, input.KeyF8) },
		"in the loop": func(r *rig) { r.frame(0, input.KeyF2); r.frame(0, input.KeyF8); r.wait(3500) },
		"in a replay": func(r *rig) {
			recorded := newRig(r.t, hunted, func(o *Options) { o.RecordIn = filepath.Join(r.t.TempDir(), "run.replay") })
			recorded.playTo(450)
			testkit.Must(r.t, recorded.Close())
			r.drop(recorded.options.RecordIn)
			r.frame(0, input.KeyEnd, input.KeyF8)
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testkit.WriteAll(t, t.TempDir(), "main.lua", hunted)
			r := newRig(t, "", fromDisk(dir))
			editor := r.installEditor()
			r.playTo(500)
			arrive(r)
			r.clickField(200, 200)
			r.wantMarked("state.crow")
			asked := r.screens.shownSession().Progress().Tick
			r.click("    health")
			r.click("Why?")
			r.awaitAnswer()
			r.wantOverlay("Why? At tick 400", "state.crow.health changed from 8 to 7", "main.lua:2", "who.health = who.health - 1", "main.lua:9")
			r.wantShownTick(400)
			r.clickWords("main.lua:9")
			editor.wantStarts(t, "+9 "+filepath.Join(dir, "main.lua"))

			for _, tick := range []int{20, 0, 0} {
				r.click("Earlier")
				r.awaitAnswer()
				r.wantShownTick(tick)
			}
			r.wantOverlay("in init()", "That was the first write")
			for _, tick := range []int{20, 400, asked} {
				r.click("Later")
				r.awaitAnswer()
				r.wantShownTick(tick)
			}
			r.closePanel(r.panels.why)
			r.wantHidden("Earlier")
		})
	}
}

// closePanel clicks the × in its corner.
func (r *rig) closePanel(which panel.Panel) {
	area := r.panels.dock.SlotOf(which).Area
	r.pending.Pointer = input.PointerAt(float64(area.Right()-18), float64(area.Top+20))
	r.frame(400, input.MouseLeft)
}

func TestEachPanelClosesByMouseAndByKeyboard(t *testing.T) {
	r := newRig(t, hunted)
	for _, slot := range r.panels.dock {
		if slot.Panel.Needs().Side == panel.OnField {
			continue
		}
		for how, closeIt := range map[string]func(){"its ×": func() { r.closePanel(slot.Panel) }, "Ctrl+B": func() { r.withCtrl('B') }} {
			r.runByName("Show or hide the " + slot.Name)
			wasOpen := slot.Open
			closeIt()
			if !wasOpen || slot.Open {
				t.Errorf("the %s: open %v before %s, and %v after", slot.Name, wasOpen, how, slot.Open)
			}
		}
	}
}

func TestAFourthPanelOnTheRightClosesTheOldest(t *testing.T) {
	r := newRig(t, hunted)
	r.frame(0, input.KeyF8, input.KeyF3)
	r.withCtrl('U')
	r.wantOverlay("state at tick")
	r.withCtrl('N')
	r.wantOverlay("Stats", "Numbers", "own")
	r.wantHidden("state at tick")
}

func TestTheMarkedNumberStaysInViewWhenItsPanelShrinks(t *testing.T) {
	r := newRig(t, "local list = { "+strings.Repeat("1, ", 18)+"last = 777 }")
	r.withCtrl('N')
	r.frame(0, input.KeyDown, input.KeyPageDown)
	r.frame(0, input.KeyF8)
	r.wantOverlay("777")
}

func TestWhyFromTheConsoleTakesItsPlaceAndLeavesTheFieldItsRoom(t *testing.T) {
	r := newRig(t, hunted)
	r.playTo(450)
	r.enter("watch state.wind")
	r.enter("why state.crow.health")
	r.awaitAnswer()
	r.wantShownTick(400)
	r.wantMarked("state.crow.health")
	r.withCtrl('G')
	r.wantOverlay("changed from 8 to 7", "The keys go to the why panel")
	if scale := r.shown.Field.Scale(); scale < 0.5 || len(r.watches.list) != 2 {
		t.Errorf("with %d watches, the field has %v of its size", len(r.watches.list), scale)
	}
	r.withCtrl('L')
	r.wantHidden("changed from 8 to 7")
}

func TestWhyGoesToTheWriteEvenIfNoThingWasChosen(t *testing.T) {
	r := newRig(t, hunted)
	r.playTo(450)
	r.withCtrl('F')
	r.click("► crow")
	r.click("Why?")
	r.awaitAnswer()
	r.wantShownTick(400)
}

func TestWhyTellsOfATableThatWasReplacedByItsLike(t *testing.T) {
	r := newRig(t, "function update() state.ripe = {} end")
	r.playTo(5)
	r.enter("why state.ripe")
	r.awaitAnswer()
	r.wantOverlay("state.ripe was replaced by another value that looks the same: {}")
}

func TestTheKeyboardAloneFindsAThingAndAsksWhy(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "main.lua", hunted)
	r := newRig(t, "", fromDisk(dir))
	editor := r.installEditor()
	r.playTo(450)
	r.withCtrl('F')
	r.frame(0, input.KeyDown, input.KeyEnter)
	r.wantMarked("state.fox.column")
	r.wantOverlay("drawn at", "main.lua:14")

	r.withCtrl('F')
	r.frame(0, input.KeyLeft, input.KeyLeft, input.KeyEnter)
	r.wantMarked("state.crow")
	r.frame(0, input.KeyDown)
	r.withCtrl('W')
	r.awaitAnswer()
	r.withCtrl('W')
	r.awaitAnswer()
	r.wantShownTick(20)
	r.frame(0, input.KeyRight)
	r.awaitAnswer()
	r.wantShownTick(400)
	r.frame(0, input.KeyEnter)
	r.frame(400, input.KeyDown, input.KeyEnter)
	editor.wantStarts(t, "+2 "+filepath.Join(dir, "main.lua"), "+9 "+filepath.Join(dir, "main.lua"))
}

func TestAnotherClickFindsWhatLiesBehind(t *testing.T) {
	r := newRig(t, hunted)
	r.playTo(10)
	r.runByName("Open the timeline")
	r.frame(0, input.KeyF8)
	r.clickField(200, 200)
	r.clickField(200, 200)
	r.wantOverlay("drawn at", "main.lua:15")
	if marked := r.panels.tree.Marked(); marked != nil {
		t.Errorf("the moon was found at %v", marked)
	}
	r.clickField(1000, 100)
	r.wantOverlay("Nothing is drawn there")
}

func TestAClickInPlayIsStillTheGames(t *testing.T) {
	r := newRig(t, `function update() if input.pressed.primary then print("pressed") end end`)
	r.frame(100, input.KeyF8)
	r.clickField(200, 200)
	r.wantPrinted("pressed")
}

func TestAnAnswerIsOfTheRunThatWasAskedAbout(t *testing.T) {
	r := newRig(t, hunted)
	r.playTo(450)
	r.frame(0, input.KeyF8)
	r.click("► crow")
	r.click("Why?")
	r.awaitAnswer()
	r.wantOverlay("state.crow.health changed from 8 to 7")
	r.click("Play")
	r.frame(100)
	r.wantOverlay("The run has changed since then")
	tick := r.tick()
	r.click("Earlier")
	if r.tick() < tick {
		t.Errorf("an old answer has moved the run back to tick %d", r.tick())
	}

	demo := newRig(t, hunted, onTitle)
	demo.frame(100, input.KeyF8)
	demo.click("► crow")
	demo.click("Why?")
	demo.wantOverlay("keeps no history")
}

func TestEditPutsTheMarkedValueOnThePrompt(t *testing.T) {
	r := newRig(t, hunted)
	r.frame(100, input.KeyF8)
	r.click("► fox")
	r.click("    is_awake")
	r.click("Edit")
	r.wantOverlay("state.fox.is_awake = false")
}

func TestTheProfileShowsAnAverageInPlayAndOneStepWhenStill(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "main.lua", hunted)
	mods := testkit.WriteAll(t, t.TempDir(), "slow.lua", "local before = update\nfunction update() before() for _ = 1, 1000 do end end")
	r := newRig(t, "", fromDisk(dir, filepath.Join(mods, "slow.lua")))
	editor := r.installEditor()
	r.frame(0, input.KeyF3)
	r.click("Where the time goes")
	r.frame(0, input.KeyF3)
	r.playTo(399)
	r.wantOverlay("instructions a step", "mod slow", "the rules", "snapshot")
	if text := r.overlayText(); strings.Index(text, "mod slow") > strings.Index(text, "the rules") {
		t.Errorf("the mod is not the dearest:\n%s", text)
	}

	r.playTo(420)
	r.runByName("Open the timeline")
	r.screens.top().traits().transport.seek(400)
	r.awaitAnswer()
	r.wantOverlay("Step 400: 6")
	r.withCtrl('U')
	r.frame(0, input.KeyDown, input.KeyDown, input.KeyEnter)
	r.frame(400, input.KeyRight)
	r.frame(0, input.KeyDown, input.KeyDown, input.KeyEnter)
	editor.wantStarts(t, "+8 "+filepath.Join(dir, "main.lua"), "+2 "+filepath.Join(mods, "slow.lua"))
}

func TestAskingNeverChangesTheRun(t *testing.T) {
	const end = 300
	hashAtEnd := func(r *rig) string {
		r.playTo(end)
		r.runByName("Open the timeline")
		r.screens.top().traits().transport.seek(end)
		r.awaitAnswer()
		checkpoint, err := r.session.Run().Checkpoint()
		testkit.Must(t, err)
		return checkpoint.State.Hash()
	}
	want := hashAtEnd(newRig(t, hunted))
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 0))
		r := newRig(t, hunted)
		questions := []func(){
			func() { r.withCtrl('F'); r.clickField(200, 200) },
			func() { r.withCtrl('F'); r.clickField(640, 500) },
			func() { r.withCtrl(input.KeyDown); r.withCtrl('W'); r.awaitAnswer() },
			func() { r.withCtrl('W') },
			func() { r.withCtrl('U') },
		}
		for r.tick() < end-100 {
			r.playTo(r.tick() + 1 + random.IntN(60))
			for range 3 {
				questions[random.IntN(len(questions))]()
			}
			// No frame comes between these two, in which a late answer could move the playhead.
			movePlayhead(r.App, (*transport).toEnd)
			r.runs.playOn()
		}
		if got := hashAtEnd(r); got != want || r.history().Notes&replay.Practice != 0 {
			t.Errorf("seed %d: the hash is %s and not %s, and the notes are %b", seed, got, want, r.history().Notes)
		}
	}
}

func TestAClosuresVariableCanBeAskedAboutButNotEditedOrWatched(t *testing.T) {
	r := newRig(t, `function init() local n = 0 state.count = function() n = n + 1 end end
		function update() if game.tick == 20 then state.count() end end`)
	r.playTo(50)
	r.frame(0, input.KeyF8)
	r.wantOverlay("function main.lua:1")
	r.click("► count")
	r.click(`    ["(upvalue n)"]`)
	for _, button := range []string{"Edit", "Watch"} {
		r.click(button)
		r.wantOverlay("Only its own function can reach that variable")
	}
	if len(r.watches.list) > 0 {
		t.Error("a watch was added")
	}
	r.click("Why?")
	r.awaitAnswer()
	r.wantOverlay(`state.count["(upvalue n)"] changed from 0 to 1`)
	r.wantShownTick(20)
}
