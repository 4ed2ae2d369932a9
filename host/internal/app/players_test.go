package app

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
)

// counting shows how often each player has jumped, or a dash for one who has not joined. Its argument goes into game.declare.
func counting(declared string) string {
	return `game.declare { ` + declared + ` }
		function init() state.jumps = { 0, 0, 0, 0 } end
		function update()
			for n, player in ipairs(input.players) do
				if player.pressed.jump then state.jumps[n] = state.jumps[n] + 1 end
			end
			if input.pressed.secondary then game.finish { score = 1 } end
		end
		function snapshot()
			local shown = ""
			for n, player in ipairs(input.players) do shown = shown .. (player.joined and state.jumps[n] or "-") end
			return { { text = shown, x = 0, y = 0 }, { text = game.binding("jump", #input.players), x = 0, y = 0 } }
		end`
}

const (
	jumpButton = `{ name = "jump", keys = { "Z" }, keys2 = { "M" }, pad = { "B" } }`
	twoJumpers = `players = 2, buttons = { ` + jumpButton + ` }`
)

func (r *rig) plugIn(ids ...int) {
	r.pending.Pads, r.pending.Gamepads = nil, len(ids)
	for _, id := range ids {
		r.pending.Pads = append(r.pending.Pads, input.Pad{ID: id})
	}
	r.frame(0)
}

func (r *rig) pressOnPad(id int, button input.Key) {
	r.pending.PadPresses = []input.PadPress{{ID: id, Key: button}}
	r.frame(17, button)
}

func (r *rig) wantJumps(want string) {
	r.t.Helper()
	if got := r.shown.Game[0].Content; got != want {
		r.t.Errorf("at tick %d the jumps are %s, want %s", r.tick(), got, want)
	}
}

func (r *rig) wantPrompt(want string) {
	r.t.Helper()
	if got := r.shown.Bindings.Spell(r.shown.Game[1].Content); got != want {
		r.t.Errorf("the prompt is %q, want %q", got, want)
	}
}

func TestPlayersStayForOneMoreGoAndLeaveAtTheTitle(t *testing.T) {
	r := newRig(t, counting(twoJumpers), onTitle)
	r.plugIn(0, 1)
	r.pressOnPad(1, input.PadA)
	r.frame(17)
	r.wantOverlay("To join, press Space or a button on a free gamepad")
	r.pressOnPad(0, input.PadB)
	r.wantJumps("01")
	r.wantOverlay("Player 2 joined: Gamepad 1")
	r.wantHidden("To join")
	r.wantPrompt("Pad B")

	r.pressOnPad(1, input.PadX)
	r.frame(1000)
	r.choose("One more go")
	r.pressOnPad(1, input.PadB)
	r.wantJumps("10")

	r.frame(0, input.KeyEscape)
	r.choose("Title screen", "Play")
	r.pressOnPad(0, input.PadB)
	r.wantJumps("1-")
}

func TestAPlayerOutlastsTheirPad(t *testing.T) {
	r := newRig(t, counting(twoJumpers))
	r.plugIn(0)
	r.frame(17, 'Z')
	r.pressOnPad(0, input.PadB)
	r.plugIn()
	r.choose("Resume")
	r.frame(17)
	r.wantJumps("11")
	r.wantOverlay("Player 2: plug the gamepad in")
	r.plugIn(3)
	r.pressOnPad(3, input.PadB)
	r.wantJumps("12")
	r.wantOverlay("Player 2 is back: Gamepad 4")
}

func TestARewindTakesAJoinBack(t *testing.T) {
	for _, frames := range []int{25, 200} {
		r := newRig(t, counting(twoJumpers), storingIn(t.TempDir()))
		r.playTo(30)
		r.frame(17, 'M')
		r.playTo(40)
		r.wantJumps("01")
		r.hold(input.KeyBackspace, frames)
		r.frame(0)
		r.playTo(r.tick() + 2)
		r.wantJumps("0-")
		r.frame(17, 'M')
		r.wantJumps("01")
		testkit.Must(t, r.Close())
		r.wantVerified(filepath.Join(r.options.ProfileDir, "runs", "000001-game.replay"))
	}
}

func TestContinueGivesEachPlayerTheirDeviceBack(t *testing.T) {
	r := newRig(t, counting(twoJumpers), storingIn(t.TempDir()))
	r.plugIn(0)
	r.pressOnPad(0, input.PadB)
	r.frame(17, 'Z')
	r.playTo(60)
	dir, _ := r.crash()

	again := newRig(t, counting(twoJumpers), storingIn(dir), onTitle)
	again.plugIn(0)
	again.choose("Continue", "Resume")
	again.frame(17, 'Z')
	again.wantJumps("12")
	again.pressOnPad(0, input.PadB)
	again.wantJumps("22")
}

func TestAJumpStaysAJumpWhenASaveReordersTheButtons(t *testing.T) {
	reordered := counting(`players = 2, buttons = { { name = "bomb" }, { name = "dash" }, ` + jumpButton + ` }`)
	for _, where := range []string{"in play", "in the loop", "in the past"} {
		r := newRig(t, counting(twoJumpers), storingIn(t.TempDir()))
		r.playTo(30)
		for _, key := range []input.Key{'Z', 'M', 'M'} {
			r.frame(17, key)
		}
		r.playTo(60)
		switch where {
		case "in the loop":
			r.frame(0, input.KeyF2)
			r.save(reordered)
			r.wait(300)
			if edits := r.history().Edits; len(edits) != 1 || edits[0].Tick > 30 {
				t.Errorf("the loop did not play the jumps again: %v", edits)
			}
			r.frame(0, input.KeyF2)
			r.runByName("go to the end")
		case "in the past":
			r.frame(0, input.KeyEscape)
			r.runByName("step one tick back")
			r.save(reordered)
		default:
			r.save(reordered)
		}
		r.runs.playOn()
		r.playTo(70)
		r.frame(17, 'M')
		r.wantJumps("13")
		testkit.Must(t, r.Close())
		r.wantVerified(filepath.Join(r.options.ProfileDir, "runs", "000001-game.replay"))
	}
}

func TestEachPlayersChoicesAreKeptByNameWhileAButtonIsAway(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, counting(twoJumpers), storingIn(dir))
	r.inSettings(func() {
		r.choose("Controls")
		r.frame(0, input.KeyRight)
		r.choose("Jump")
		r.pending.Typed = []rune{'z'}
		r.frame(0, 'Z')
		r.wantOverlay("Player 1's Jump had that too, and now has M")
		r.choose("Jump")
		r.frame(0, input.PadLB)
		r.click("Player 1")
		r.wantOverlay("M,  Pad B")
	})
	r.wantPrompt("Z")
	r.save(`game.declare { buttons = { { name = "other" } } }`)
	r.inSettings(func() {
		r.choose("Controls", "Other")
		r.frame(0, input.MouseMiddle)
	})
	testkit.Must(t, r.Close())

	again := newRig(t, counting(twoJumpers), storingIn(dir))
	again.plugIn(0)
	again.frame(17, 'M')
	again.pressOnPad(0, input.PadB)
	again.pressOnPad(0, input.PadLB)
	again.wantJumps("11")
}

func TestTheControlsOfAFullGameFitAndCanAllBeReached(t *testing.T) {
	var buttons []string
	for i := range input.MaxButtons - 1 {
		buttons = append(buttons, fmt.Sprintf(`{ name = "spell_%d" }`, i+1))
	}
	r := newRig(t, counting(`players = 4, aim = true, buttons = { `+jumpButton+`, `+strings.Join(buttons, ", ")+` }`))
	wantWithinField := func() {
		t.Helper()
		for _, item := range r.hostItems() {
			if item.Content != "" && (item.Current.Y < 20 || item.Current.Y > scene.Height-10) {
				t.Errorf("%q is at %v", item.Content, item.Current)
			}
		}
	}
	r.frame(0, input.KeyF1)
	r.wantOverlay("The rest are under Controls")
	wantWithinField()
	r.frame(0, input.KeyEscape)
	r.choose("Settings", "Controls")
	r.frame(0, input.KeyLeft, input.KeyUp, input.KeyUp, input.KeyUp, input.KeyUp, input.KeyEnter)
	r.wantOverlay("Spell 31", "Press a key")
	wantWithinField()
	r.frame(0, input.PadRightStick)
	if got := r.profile.Settings().Players[3]["spell_31"]; fmt.Sprint(got) != "[Pad R3]" {
		t.Errorf("it has %v", got)
	}
}

func TestSpaceChoosesInMenusWhenAButtonHasIt(t *testing.T) {
	r := newRig(t, counting(`buttons = { { name = "jump", keys = { "Space" } } }`), onTitle)
	r.frame(0, input.KeySpace)
	r.frame(17)
	r.wantJumps("0")
	r.frame(17, input.KeySpace)
	r.wantJumps("1")
}
