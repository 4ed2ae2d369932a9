package app

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/profile"
	"windfall/host/internal/scene"
	"windfall/host/internal/session"
)

func (r *rig) wantHidden(part string) {
	r.t.Helper()
	if strings.Contains(r.overlayText(), part) {
		r.t.Errorf("the overlay has %q:\n%s", part, r.overlayText())
	}
}

func (r *rig) withCtrl(keys ...input.Key) {
	r.pending.Held = []input.Key{input.KeyLeftCtrl}
	r.frame(17, keys...)
	r.pending.Held = nil
	r.frame(0)
}

func TestTheConsoleKeepsPrintsWarningsAndErrors(t *testing.T) {
	r := newRig(t, `print("loaded \27[2J") function update() print("again") end`)
	r.frame(100)
	r.wantHidden("loaded")
	r.save("\nx =")
	r.save("function update()\ngame.expect { what = 'tool', name = 'raek', among = { 'rake' } } end")
	r.frame(100, input.KeyF4)
	r.wantOverlay(`loaded \027[2J`, "again", "(6 times)", "main.lua:2: syntax error", "Reloaded main.lua", `main.lua:2: there is no tool called "raek"`)
	if len(r.errors) != 2 {
		t.Errorf("reported %v", r.errors)
	}
}

func TestTheConsoleScrollsAndHoldsItsPlace(t *testing.T) {
	r := newRig(t, `function update() for i = 1, 10 do print(("<%d>"):format(10 * game.tick + i)) end end`)
	r.frame(50, input.KeyF4)
	r.wantOverlay("<33>", "<40>")
	r.withCtrl(input.KeyPageUp)
	r.frame(50)
	r.wantOverlay("<26>", "<33>")
	r.pending.Pointer = input.PointerAt(100, 600)
	r.pending.Wheel = -99
	r.frame(0)
	r.wantOverlay("<80>")
}

const walker = `
	function init() state.hero = { steps = 1000, bag = { "key" } } state.hero.self = state.hero end
	function update() state.hero.steps = state.hero.steps + 1 state.touched = state.touched or input.pressed.primary or input.x ~= 0 end
	function snapshot() return { { text = state.hero.steps, x = 0, y = 0 } } end`

func TestTheTreeFollowsTheTimeline(t *testing.T) {
	r := newRig(t, walker)
	r.frame(0, input.KeyF8)
	r.click("► hero")
	wantSameAsThePicture := func() {
		t.Helper()
		r.wantOverlay("  steps\n"+r.shown.Game[0].Content, fmt.Sprint("state at tick ", r.tick()))
	}
	for range 20 {
		r.frame(100)
	}
	wantSameAsThePicture()
	end := r.tick()
	r.pending.Held = []input.Key{input.KeyBackspace}
	r.frame(0, input.KeyBackspace)
	for r.tick() > end-50 {
		r.frame(50)
		wantSameAsThePicture()
	}
	r.pending.Held = nil
	r.frame(0)
	r.frame(0, input.KeyEscape, input.KeyHome)
	r.wantOverlay("state at tick 0", "1000")
}

func TestUsingTheTreeDoesNotPlayTheGame(t *testing.T) {
	r := newRig(t, walker)
	r.frame(0, input.KeyF8)
	r.click("► hero")
	r.withCtrl(input.KeyDown, input.KeyRight)
	r.wantOverlay("▼ bag", `"key"`)
	r.withCtrl(input.KeyDown, input.KeyDown, input.KeyRight)
	r.wantOverlay("▼ self", "    ► self")
	r.withCtrl(input.KeyLeft, input.KeyLeft, input.KeyLeft)
	r.wantHidden("bag")
	r.wantOverlay("touched\nfalse")
	r.frame(17, input.KeyRight)
	r.wantOverlay("touched\ntrue")
}

func TestHitboxesShowAndCannotChangeTheRun(t *testing.T) {
	const boxes = `function hitboxes()
		state.hero.steps = state.hero.steps + math.random(1, 1) * 5000
		assert(game.tick < 20, "boom")
		return { { text = state.hero.steps, x = 0, y = 0 } }
	end`
	withBoxes := newRig(t, walker+" "+boxes)
	plain := newRig(t, walker)
	withBoxes.frame(100, input.KeyF9)
	if got := withBoxes.shown.Game; len(got) != 2 || got[0].Content != "1006" || got[1].Content != "6006" {
		t.Errorf("got %v", got)
	}
	plain.frame(100, input.KeyF9)
	if got := plain.shown.Game[1].Content; !strings.HasPrefix(got, "These rules draw no hitboxes") {
		t.Errorf("rules with none show %q", got)
	}
	for range 5 {
		withBoxes.frame(100)
		plain.frame(100)
	}
	ours, err := withBoxes.session.Summarize()
	theirs, _ := plain.session.Summarize()
	if err != nil || ours.Hash != theirs.Hash || len(withBoxes.errors) != 1 {
		t.Errorf("the hashes are %s and %s, with %v and %v", ours.Hash, theirs.Hash, err, withBoxes.errors)
	}
}

func TestTheListOfKeysHasTheWholePicture(t *testing.T) {
	r := newRig(t, "")
	r.frame(0, input.KeyF4, input.KeyF8, input.KeyF1)
	if scale := r.shown.Field.Scale(); scale < 0.9 {
		t.Errorf("the list has %v of its size", scale)
	}
	r.frame(0, input.KeyEscape)
	r.wantOverlay("Console")
}

func TestOneKeyListsAllTheKeys(t *testing.T) {
	r := newRig(t, `game.declare { primary = "Jump" }`)
	r.profile.ChangeSettings(func(s *profile.Settings) {
		s.Bind(input.Scheme{}, input.Slot{Control: input.Primary}, 'J')
	})
	r.frame(0, input.KeyF1)
	r.wantOverlay("J\nJump")
	firstPage := r.overlayText()
	r.click("Keys for modding")
	r.wantHidden("Jump")
	bothPages := firstPage + "\n" + r.overlayText()
	r.frame(0, input.KeyLeft)
	r.wantOverlay("Jump")
	listed := strings.FieldsFunc(bothPages, func(c rune) bool { return c == ',' || c == ' ' || c == '\n' })
	for key := input.KeyF1; key <= input.KeyF12; key++ {
		fresh := newRig(t, "")
		fresh.frame(100)
		before := fresh.hostItems()
		fresh.runs.speed.level = -1
		fresh.frame(0, key)
		fresh.runs.speed.level++
		fresh.frame(0)
		changedTime := fresh.tick() != 6 || !fresh.runs.speed.isNormal()
		changedWindow := fresh.window != (scene.WindowState{HideCursor: true})
		changedPicture := !reflect.DeepEqual(before, fresh.hostItems()) || len(fresh.shown.Game) > 0
		tookScreenshot := len(fresh.exports.pending) > 0
		acts := changedTime || changedWindow || changedPicture || tookScreenshot
		if acts != slices.Contains(listed, key.String()) {
			t.Errorf("%v: does something %v, but is listed %v", key, acts, !acts)
		}
	}
	r.frame(100, 'X')
	r.wantOverlay("Paused")
	if r.tick() != 0 {
		t.Errorf("the run went on to tick %d", r.tick())
	}
}

func TestTheStallKeyShowsWhatEachSchedulerDoes(t *testing.T) {
	for name, want := range map[string]string{
		"fixed":    "Stalled for 500 ms: 8 steps, 367 ms dropped, 1 panic",
		"capped":   "Stalled for 500 ms: 5 steps, 417 ms dropped, 0 panics",
		"variable": "Stalled for 500 ms: 1 step, 250 ms dropped, 0 panics",
	} {
		r := newRig(t, "", func(o *Options) { o.Session.Scheduler = session.Scheduler(name, false) })
		r.frame(0, input.KeyF10)
		r.frame(0)
		r.wantOverlay(want)
	}
}
