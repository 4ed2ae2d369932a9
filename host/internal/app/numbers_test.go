package app

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

const (
	dotTuning = "return {\r\n  dot = {\r\n    speed = 2, -- In each step.\r\n    ink = \"#ff0000\",\r\n    moves = true,\r\n  },\r\n}\r\n"
	// The radius is worked out while the scripts load, where no mod's script could reach it.
	tunedDot = `local tuning = require "tuning"
local SIZE = 5
local radius = SIZE * 2
function init() state.x = 0 end
function update()
  assert(tuning.dot.speed < 9, "too fast")
  state.was, state.x = state.x, state.x + (tuning.dot.moves and tuning.dot.speed or 0) + input.x * math.random(3)
end
function snapshot() return { { shape = "circle", r = radius, prev_x = state.was, x = state.x, y = 0, color = tuning.dot.ink } } end
function hitboxes() return { { shape = "circle", r = 1, x = state.x, y = 9 } } end`
	// wholeStep is the distance that changes a small whole number by one.
	wholeStep = 24
)

// bench is a rig with the numbers open, whose rules are in a folder or are built in.
type bench struct {
	*rig
	sources pack.Sources
	tuning  string
}

func newBench(t *testing.T, isBuiltIn bool, changes ...func(*Options)) *bench {
	dir := testkit.WriteAll(t, t.TempDir(), "scripts/main.lua", tunedDot, "scripts/tuning.lua", dotTuning)
	b := &bench{tuning: filepath.Join(dir, "scripts", "tuning.lua")}
	b.sources = pack.Sources{Embedded: os.DirFS(dir), Rules: pack.Folder{Dir: filepath.Dir(b.tuning)}}
	if isBuiltIn {
		b.sources.Rules = pack.BuiltinRules(b.sources.Embedded)
	}
	read := func(o *Options) {
		o.First = editOf(b.sources.Read(), &script.Program{})
		o.Embedded = b.sources.Embedded
		o.ModsOf = profile.UsualOrigin
		o.Watch = func(selection pack.Selection) <-chan Edit {
			b.sources.Selection = selection
			edits := make(chan Edit, 1)
			edits <- editOf(b.sources.Read(), &script.Program{})
			return edits
		}
	}
	b.rig = newRig(t, "", append([]func(*Options){read}, changes...)...)
	b.tuner.reveal("tuning.dot")
	b.frame(0)
	return b
}

// notice does the watcher's part.
func (b *bench) notice() {
	b.edits.source = b.options.Watch(b.sources.Selection)
	b.wait(100)
}

// grab presses the button on the box beside a name, and holds it.
func (b *bench) grab(name string) {
	b.t.Helper()
	for _, item := range b.shown.Overlay {
		if strings.TrimLeft(item.Content, " ►▼") == name {
			b.pending.Pointer = input.PointerAt(float64(item.Current.X-50), float64(item.Current.Y))
			b.pending.Held = []input.Key{input.MouseLeft}
			b.frame(0, input.MouseLeft)
			b.settle()
			return
		}
	}
	b.t.Fatalf("cannot see %q in:\n%s", name, b.overlayText())
}

func (b *bench) pull(distance int) {
	b.pending.Pointer = input.PointerAt(float64(int(b.pending.Pointer.X)+distance), 300)
	b.frame(0)
	b.settle()
}

// settle waits for the experiment's goroutine, and draws what it has found.
func (b *bench) settle() {
	for b.tuner.whatIf != nil && b.tuner.whatIf.experiment.IsBusy() {
		time.Sleep(100 * time.Microsecond)
	}
	b.frame(0)
}

func (b *bench) release() {
	b.pending.Held = nil
	b.frame(0)
}

func (b *bench) dragBy(name string, distance int) {
	b.t.Helper()
	b.grab(name)
	b.pull(distance)
	b.release()
	b.notice()
}

func (b *bench) wantTuning(oldAndNew ...string) {
	b.t.Helper()
	got, _ := os.ReadFile(b.tuning)
	if want := strings.NewReplacer(oldAndNew...).Replace(dotTuning); string(got) != want {
		b.t.Errorf("the file has %q, want %q", got, want)
	}
}

func (b *bench) wantEdits(want int) {
	b.t.Helper()
	if got := len(b.history().Edits); got != want {
		b.t.Errorf("the history has %d edits, want %d", got, want)
	}
}

func (b *bench) wantTrailsTo(latest, old float32) {
	b.t.Helper()
	if gotLatest, gotOld := b.trailEnd(false), b.trailEnd(true); gotLatest != latest || gotOld != old {
		b.t.Errorf("the trails end at %v and the old ones at %v, want %v and %v", gotLatest, gotOld, latest, old)
	}
}

func TestADragShowsAtOnceAndIsWrittenAsOneEditThatCanBeUndone(t *testing.T) {
	b := newBench(t, false)
	b.wantOverlay("In each step.")
	b.playTo(40)
	b.frame(0, input.KeyF9)
	b.leave()
	b.comeBack()
	b.grab("speed")
	for speed := float32(3); speed <= 5; speed++ {
		b.pull(wholeStep)
		b.wantX(78 + speed)
		b.wantTrailsTo(78+121*speed, 320)
		if hitbox := b.shown.Game[len(b.shown.Game)-1]; hitbox.Current.Y != 9 || hitbox.Current.X != 78+speed {
			t.Errorf("the hitbox is at %+v", hitbox.Current)
		}
	}
	b.wantTuning()
	b.wantEdits(0)

	b.release()
	b.wantTuning("2", "5")
	b.wantX(83)
	b.notice()
	b.wantEdits(1)
	b.wantTrailsTo(680, 320)
	if b.tick() != 40 || b.tuner.whatIf != nil {
		t.Errorf("the run is at tick %d, under the experiment %v", b.tick(), b.tuner.whatIf)
	}

	b.withCtrl('Z')
	b.notice()
	b.wantTuning()
	b.clickWords("Redo")
	b.notice()
	b.wantTuning("2", "5")
	b.wantEdits(3)
}

func TestADragThatFailsOrIsCancelledLeavesNoTrace(t *testing.T) {
	b := newBench(t, false)
	b.playTo(10)
	b.grab("speed")
	b.pull(7 * wholeStep)
	b.wantOverlay("With this value", "main.lua:6: too fast")
	b.frame(0, input.KeyEscape)
	b.pull(wholeStep)
	b.release()
	b.wantHidden("too fast")

	// A click that slips a little is no drag, even of a colour.
	b.dragBy("ink", 3)
	b.wantTuning()
	b.wantEdits(0)
	if len(b.errors) > 0 {
		t.Errorf("it has logged %v", b.errors)
	}
}

func TestADragWorksInThePastInTheLoopAndOnTheTitle(t *testing.T) {
	b := newBench(t, false)
	b.playTo(100)
	b.frame(0, input.KeyEscape, input.KeyLeft)
	b.grab("speed")
	b.pull(wholeStep)
	b.wantX(81)
	b.release()
	b.notice()
	b.wantEdits(0)
	b.frame(0, input.KeyEnter)
	b.playTo(60)
	b.wantEdits(1)

	b = newBench(t, false)
	b.playTo(100)
	b.frame(0, input.KeyF2)
	b.wait(500)
	b.grab("speed")
	tick := b.session.Playhead().Tick()
	b.pull(wholeStep)
	b.wait(200)
	b.wantX(float32(3 * tick))
	b.wantTrailsTo(300, 200)
	b.wantEdits(0)
	b.release()
	b.notice()
	b.wantEdits(1)
	b.wantTrailsTo(300, 200)
	if b.session.Playhead().Tick() >= tick || b.screens.top().traits().transport.direction != forwards {
		t.Error("the loop has not begun again")
	}

	b = newBench(t, false, onTitle)
	b.grab("ink")
	b.pull(120)
	b.wait(100)
	if got := b.shown.Game[0].Top; got != scene.Color(0x00FF00FF) {
		t.Errorf("behind the title, the dot is %v", got)
	}
	b.wantHidden("Settings")
	b.release()
	b.wantTuning("ff0000", "00ff00")
}

func TestADragInAReplayChangesTheUsersFileAndNeverTheReplay(t *testing.T) {
	recorded := newBench(t, false)
	recorded.playTo(100)
	recorded.frame(0, input.KeyEscape)
	for _, isBuiltIn := range []bool{false, true} {
		history := recorded.history().Copy()
		b := newBench(t, isBuiltIn, func(o *Options) { o.Replay = history })
		b.frame(0, input.KeyEnter, input.KeyHome, input.KeyRight)
		b.dragBy("speed", wholeStep)
		b.dragBy("speed", wholeStep)
		b.settle()
		b.wantX(122)
		b.wantOverlay("as it was recorded")
		if isBuiltIn {
			b.wantOverlay("Keep in a mod")
		} else {
			b.wantTuning("2", "4")
			b.wantHidden("Keep in a mod")
		}
		b.frame(0, input.KeyEnd)
		b.wait(100)
		b.wantX(200)
		if len(history.Edits) > 0 {
			t.Error("the replay has been edited")
		}
	}
}

func TestTheNumbersWorkByKeyboard(t *testing.T) {
	b := newBench(t, false)
	b.withCtrl('N')
	b.typeText("each step")
	b.wantHidden("moves")
	for _, keys := range [][]input.Key{{input.KeyRight}, {input.KeyRight}, {input.KeyLeftShift, input.KeyLeft}, {input.KeyLeftAlt, input.KeyRight}} {
		b.frame(100, keys...)
	}
	b.wantTuning()
	b.wait(600)
	b.notice()
	b.wantTuning("2", "-5.9")
	b.wantEdits(1)

	b.frame(0, input.KeyEnter)
	b.typeText("0x")
	b.frame(0, input.KeyEnter)
	b.wantOverlay("a number is such as")
	b.typeText("3")
	b.frame(0, input.KeyEnter)

	// These come before the watcher has seen the last, and each other.
	b.withCtrl(input.KeyBackspace)
	b.withCtrl(input.KeyBackspace)
	b.typeText("dot.ink")
	b.frame(0, input.KeyTab, input.KeyDown, input.KeyDown, input.KeyRight, input.KeyDown, input.KeyRight, input.KeyUp)
	b.wantTuning("2", "0x3", "ff0000", "ff0101")

	e := b.installEditor()
	b.withCtrl('E')
	e.wantStarts(t, "+4 "+b.tuning)
}

func TestAClickOnASwitchFlipsItWithoutAPause(t *testing.T) {
	b := newBench(t, false)
	b.grab("moves")
	b.release()
	b.notice()
	b.wantTuning("true", "false")
	if !b.screens.isLive() {
		t.Error("the game has paused")
	}
}

func TestNeitherADragNorTheEditorsChangeIsLost(t *testing.T) {
	b := newBench(t, false)
	saveInEditor := func(oldAndNew ...string) {
		testkit.Write(t, b.tuning, strings.NewReplacer(oldAndNew...).Replace(dotTuning))
		b.notice()
	}
	dragDuringSave := func(oldAndNew ...string) {
		b.grab("speed")
		b.pull(wholeStep)
		saveInEditor(oldAndNew...)
		b.release()
		b.notice()
	}
	dragDuringSave("return", "-- New.\nreturn", "true", "false")
	b.wantTuning("return", "-- New.\nreturn", "true", "false", "2", "3")

	// This editor has not read the file again.
	saveInEditor("true", "false")
	b.wantOverlay("put dot.speed back to 2. Ctrl+Y makes it 3")
	b.withCtrl('Y')
	b.notice()
	b.wantTuning("true", "false", "2", "3")

	dragDuringSave("2", "7")
	b.wantTuning("2", "7")
	b.wantOverlay("dot.speed = 4 is not written: the file has 7")
	b.withCtrl('Y')
	b.wantTuning("2", "4")
	b.withCtrl('Z')
	b.wantTuning("2", "7")
}

func TestChangesToBuiltInRulesGoInAModThatGivesTheSameGame(t *testing.T) {
	dir := t.TempDir()
	b := newBench(t, true, storingIn(dir))
	b.dragBy("speed", wholeStep)
	b.clickWords("Discard")
	b.wantHidden("Keep in a mod")
	b.dragBy("speed", 2*wholeStep)
	b.tuner.reveal("SIZE")
	b.frame(0)
	b.dragBy("SIZE", wholeStep)
	b.wantOverlay("2 changes")
	b.wantTuning()
	b.wantEdits(4)

	b.withCtrl('S')
	b.wait(100)
	b.wantHidden("Keep in a mod")
	b.wantEdits(4)
	b.dragBy("SIZE", wholeStep)
	b.clickWords("Keep in a mod")
	testkit.Must(t, b.Close())

	want := vm.Compile(testkit.Files("main.lua", strings.Replace(tunedDot, "5", "7", 1), "tuning.lua", strings.Replace(dotTuning, "2", "4", 1)))
	for _, isBuiltIn := range []bool{true, false} {
		next := newBench(t, isBuiltIn, storingIn(dir))
		if changes := next.session.Run().Program().Changes(want); len(changes) > 0 {
			t.Errorf("at the next launch, %v are not as they were dragged", changes)
		}
		// The mod would hide a change to the file.
		next.dragBy("speed", wholeStep)
		next.wantTuning()
		next.wantOverlay("1 change")
	}
}

func TestAChangeToAReadOnlyFileIsOfferedAMod(t *testing.T) {
	b := newBench(t, false)
	testkit.Must(t, os.Chmod(b.tuning, 0o444))
	b.dragBy("speed", wholeStep)
	b.wantTuning()
	b.wantEdits(1)
	b.wantOverlay("cannot write", "Keep in a mod")
	testkit.Must(t, b.Close())
	testkit.WantError(t, b.errors[len(b.errors)-1], "tuning.lua: dot.speed = 3 was not kept")
}

func TestTheLimitOnUndosIsStated(t *testing.T) {
	manual.WantLimit(t, "numbers-undos", maxUndos)
}

func TestAnotherPanelLeadsToTheSliderOfAField(t *testing.T) {
	b := newBench(t, false)
	for field, want := range map[string]string{"tuning.dot.ink": "tuning.lua:4", "tuning": "tuning.lua:3", "SIZE": "main.lua:2", "tuning.do": "", "state.x": ""} {
		got := ""
		if b.tuner.reveal(field) {
			place, _ := b.panels.numbers.MarkedPlace()
			got = place.String()
		}
		if got != want {
			t.Errorf("%s leads to %q, want %q", field, got, want)
		}
	}
}

func TestADragShowsWhatTheConsoleHasChanged(t *testing.T) {
	b := newBench(t, false)
	b.playTo(40)
	b.enter("require('tuning').dot.ink = '#000'")
	b.wantOverlay("Drag its slider", "tuning.lua:4")
	b.enter("state.x = 1000")
	b.frame(0, input.KeyEscape)
	b.grab("speed")
	b.pull(wholeStep)
	b.wantTrailsTo(1360, 1240)
	b.frame(0, input.KeyEscape)
	b.release()

	b.playOn(60)
	b.frame(0, input.KeyF2)
	b.grab("speed")
	b.pull(wholeStep)
	b.wantTrailsTo(1060, 1040)
}

// Two games get the same keys. One also has questions and drags among them, and no drag is let go at another value.
func TestQuestionsAndDragsThatAreNotKeptNeverChangeTheRun(t *testing.T) {
	questions := []string{"math.random()", "state.x", "snapshot()", "watch state.x + math.random()"}
	keys := []input.Key{input.KeyLeft, input.KeyRight, input.KeyEscape, input.KeyEnter, input.KeyF2, ',', '.', input.KeyEnd}
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 0))
		dragged, plain := newBench(t, false), newBench(t, false)
		for range 12 {
			key, frames := keys[random.IntN(len(keys))], random.IntN(12)
			dragged.hold(key, frames)
			plain.hold(key, frames)
			if random.IntN(3) == 0 {
				dragged.enter(questions[random.IntN(len(questions))])
				dragged.frame(0, input.KeyEscape)
				plain.frame(0, input.KeyLeftCtrl, 'L')
				plain.frame(0, input.KeyEscape)
			}
			if random.IntN(2) == 0 {
				continue
			}
			// Taking hold of a value pauses. The plain game is paused alike, with no experiment.
			plain.tuner.pauseShown()
			plain.tuner.resumeLoop()
			dragged.grab([]string{"speed", "ink"}[random.IntN(2)])
			distance := random.IntN(600) - 300
			dragged.pull(distance)
			if random.IntN(2) == 0 {
				dragged.frame(0, input.KeyEscape)
			} else {
				dragged.pull(-distance)
			}
			dragged.release()
			plain.frame(0)
		}
		outcome := func(b *bench) string {
			summary, err := b.session.Summarize()
			return fmt.Sprint(summary.Hash, err, b.history().End(), b.history().Notes)
		}
		if got, want := outcome(dragged), outcome(plain); got != want {
			t.Errorf("seed %d: with the drags the run is %s, and without them %s", seed, got, want)
		}
		dragged.wantTuning()
	}
}

func TestADragReachesAPendingClosure(t *testing.T) {
	b := newBench(t, false)
	testkit.WriteAll(t, filepath.Dir(b.tuning), "main.lua", `local timer, tuning = require "windfall.timer", require "tuning"
		function init() state.x = 0 end
		function reloaded()
			local steps = game.tick
			state.task = state.task or timer.every(0, function() steps = steps + 1 state.x = steps * tuning.dot.speed end)
		end
		function update(dt) timer.update(dt) end
		function snapshot() return { { shape = "circle", r = 1, prev_x = state.x, x = state.x, y = 0 } } end`)
	b.notice()
	if strings.Contains(b.overlayText(), "windfall/timer.lua") {
		t.Error("the numbers of a built-in module are listed")
	}
	b.playTo(40)
	b.frame(0, input.KeyF9)
	b.grab("speed")
	b.pull(wholeStep)
	b.wantX(120)
	b.release()
	b.notice()
	b.wantEdits(2)
	b.playOn(50)
	b.wantState("x", 150)
}
