package app

import (
	"errors"
	"slices"
	"testing"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
)

const twoModes = `game.declare { modes = { { name = "calm", title = "Calm", about = "No hurry" }, { name = "wild", title = "Wild" } } } `

func TestTheBotPlaysSilentlyBehindTheTitleAndStartsOver(t *testing.T) {
	r := newRig(t, `function autoplay() return { x = -1 } end
		function update() print(game.tick .. ":" .. input.x) game.play("ping") if game.tick == 2 then game.finish { score = 1 } end end`, onTitle)
	r.pending.Held = []input.Key{input.KeyRight}
	r.frame(40)
	r.frame(1000)
	r.frame(0)
	r.frame(20)
	r.wantPrinted("1:-1 2:-1 1:-1")
	r.wantOverlay("logo", "Play")
	if len(r.sounds) > 0 || len(r.profile.Scores()) > 0 || r.shown.HideFlags&scene.OnTitle == 0 {
		t.Errorf("sounds %v, scores %v, hide flags %b", r.sounds, r.profile.Scores(), r.shown.HideFlags)
	}
}

func TestEachDeviceAloneGoesFromTheTitleToTheEndAndQuits(t *testing.T) {
	for name, device := range map[string]struct {
		choose func(r *rig, label string)
		pause  func(r *rig)
		act    input.Key
	}{
		"keyboard": {
			func(r *rig, label string) { r.mark(label, input.KeySpace) },
			func(r *rig) { r.frame(0, input.KeyEscape) }, input.KeySpace,
		},
		"mouse": {
			func(r *rig, label string) { r.click(label) },
			func(r *rig) {
				r.pending.Pointer = input.PointerAt(pauseButtonX, pauseButtonY)
				r.frame(0, input.MouseLeft)
			}, input.MouseLeft,
		},
		"gamepad": {
			func(r *rig, label string) {
				r.steerTo(label, func() {
					for _, y := range []float64{1, 0} {
						r.pending.Stick.Y = y
						r.frame(0)
					}
				})
				r.frame(0, input.PadA)
			},
			func(r *rig) { r.frame(0, input.PadStart) }, input.PadA,
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, twoModes+`function update()
				if input.pressed.primary then print(game.mode .. game.tick) game.finish { score = 42 } end
			end`, onTitle)
			choose := func(labels ...string) {
				for _, label := range labels {
					device.choose(r, label)
				}
			}
			choose("Settings", "Reduced motion", "Controls", "Back", "Back", "Mode", "Play")
			r.frame(40)
			device.pause(r)
			r.frame(500)
			choose("Resume")
			r.frame(20)
			r.frame(20, device.act)
			r.frame(1000)
			choose("Scores")
			r.wantOverlay("Wild", "42")
			choose("Back", "Title screen")
			r.wantOverlay("Best 42")
			choose("Quit")
			r.wantPrinted("wild4")
			if !r.session.Ended() || !r.profile.Settings().ReducedMotion {
				t.Errorf("ended: %v, with %+v", r.session.Ended(), r.profile.Settings())
			}
		})
	}
}

func TestAModeMustExistAtLaunchAndMayVanishLater(t *testing.T) {
	_, err := tryRig(t, twoModes, func(o *Options) { o.Mode = "mild" })
	if !errors.Is(err, rules.ErrNoSuchMode) {
		t.Errorf("got %v", err)
	}
	r := newRig(t, twoModes, onTitle, func(o *Options) { o.Mode = "WILD" })
	r.wantOverlay("Wild")
	r.save(`game.declare { modes = { { name = "a", title = "First" }, { name = "b" } } }`)
	r.wantOverlay("First", "Reloaded")
	r.choose("Play")
	if r.history().Setup.Mode != "a" || r.ShownError() != nil {
		t.Errorf("playing %+v, with %v", r.history().Setup, r.ShownError())
	}
}

func TestAFaultedRunCanBePausedAndLeft(t *testing.T) {
	r := newRig(t, "function update() assert(not input.pressed.primary) end")
	r.frame(20, input.KeySpace)
	r.frame(0, input.KeyEscape)
	r.wantOverlay("last good step", "Resume")
	r.choose("Title screen")
	if r.ShownError() != nil || !r.onTitle() {
		t.Errorf("on the title: %v, with %v", r.onTitle(), r.ShownError())
	}
}

func TestAnEditOnTheTitleKeepsTheOpenPage(t *testing.T) {
	r := newRig(t, "function init() state.x = 1 end", onTitle)
	r.choose("Settings")
	r.save("function init() state.x = {} end function update() print(#state.x) end")
	r.frame(20)
	r.wantOverlay("Game speed", "Reloaded")
	r.wantPrinted("0")
}

func TestADoubleClickChoosesOnce(t *testing.T) {
	r := newRig(t, "")
	r.frame(0, input.KeyEscape)
	for _, label := range []string{"Settings", "Controls", "Left"} {
		r.click(label)
		r.frame(120, input.MouseLeft)
	}
	r.wantOverlay("Press a key")
	r.frame(0, input.KeyEscape, input.KeyEscape)
	r.click("Back") // The next page has Quit in the same place.
	r.frame(120, input.MouseLeft)
	if keys := r.profile.Settings().Bindings[input.Left]; r.session.Ended() || slices.Contains(keys, input.MouseLeft) {
		t.Errorf("ended: %v, and left is %v", r.session.Ended(), keys)
	}
}

func TestAModeThatCannotStartSaysSoOnce(t *testing.T) {
	r := newRig(t, twoModes+`function init() assert(game.mode == "calm") end function update() game.finish { score = 0 } end`, onTitle)
	r.choose("Mode", "Play")
	r.wantOverlay("could not start that run", "assertion failed")
	for range 10 {
		r.frame(600)
	}
	if len(r.errors) != 1 {
		t.Errorf("reported %v", r.errors)
	}
}

func TestARestartDuringASlowLastStepLosesNoScore(t *testing.T) {
	r := newRig(t, "function update() game.finish { score = 5 } end")
	r.stepTime = time.Second
	r.onStep = func(int) { r.pending.Pressed = []input.Key{input.KeyF5} }
	r.frame(100)
	if len(r.profile.Scores()) != 1 {
		t.Errorf("got %v", r.profile.Scores())
	}
}
