package app

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/scene"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
)

// sized is a runner whose width reaches the picture only through update, which also prints and plays.
func sized(width, speed int) string {
	return runner(speed) + fmt.Sprintf(`
		local run = update
		function update(dt) run(dt) state.dot.r = %d / 2 print("step") game.play("step") game.shake(5) end
		function autoplay() return { x = 1 } end `, width)
}

// failingAt adds a fault in one step to some rules.
func failingAt(tick int, source string) string {
	return source + fmt.Sprintf("local plain = update\nfunction update(dt) plain(dt) assert(game.tick ~= %d, 'boom') end", tick)
}

func (r *rig) leave() {
	r.pending.Away = true
	r.frame(0)
}

func (r *rig) comeBack(keys ...input.Key) {
	r.pending.Away, r.pending.WasAway = false, true
	r.frame(0, keys...)
}

func (r *rig) whenAway(choice profile.WhenAway) {
	r.profile.ChangeSettings(func(s *profile.Settings) { s.WhenAway = choice })
}

func (r *rig) wantWidth(want float32) {
	r.t.Helper()
	if got := r.shown.Game[0].W; got != want {
		r.t.Errorf("the width on show is %v, want %v", got, want)
	}
}

// wantFieldInView fails if the host has drawn over more than a tenth of the field.
func (r *rig) wantFieldInView() {
	r.t.Helper()
	var covered float32
	for _, item := range r.shown.OverField {
		if item.Kind == scene.Rect && item.Stroke == 0 {
			covered += item.W * item.H
		}
	}
	if covered > scene.Width*scene.Height/10 {
		r.t.Errorf("the field is hidden by:\n%s", r.overlayText())
	}
}

func TestASaveShowsAtOnceWhereverTheRunStandsStill(t *testing.T) {
	for name, stop := range map[string]func(*rig){
		"out of focus":         (*rig).leave,
		"paused":               func(r *rig) { r.frame(0, input.KeyEscape) },
		"in the past":          func(r *rig) { r.frame(0, input.KeyEscape, input.KeyLeft) },
		"at the start":         func(r *rig) { r.frame(0, input.KeyEscape, input.KeyHome) },
		"at the end":           func(r *rig) { r.frame(17, input.KeyLeftShift) },
		"at a fault":           func(r *rig) { r.wait(2000); r.leave() },
		"behind the settings":  func(r *rig) { r.frame(0, input.KeyEscape); r.choose("Settings"); r.leave() },
		"with a variable step": (*rig).leave,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, failingAt(150, sized(132, 1)), func(o *Options) {
				if strings.Contains(name, "variable") {
					o.Session.Scheduler = session.Scheduler("variable", false)
					o.First = edit(strings.Replace(sized(132, 1), "assert(dt == 1 / 60)", "", 1))
				}
			})
			r.playTo(100)
			stop(r)
			r.wait(400)
			tick, steps := r.tick(), r.history().Inputs.Len()
			r.printed, r.sounds = nil, nil

			for _, width := range []int{300, 200} {
				r.save(strings.Replace(sized(width, 1), "assert(dt == 1 / 60)", "", 1))
				r.wantWidth(float32(width))
				r.wantFieldInView()
				r.wait(100)
				r.wantWidth(float32(width))
			}
			if r.tick() != tick || r.history().Inputs.Len() != steps || len(r.printed)+len(r.sounds) > 0 || r.shown.ShakeX != 0 {
				t.Errorf("it went from tick %d to %d, printed %q and played %v", tick, r.tick(), r.printed, r.sounds)
			}
		})
	}
}

func TestASaveFromTheEditorShowsTheDemoWithoutTheTitlesMenu(t *testing.T) {
	r := newRig(t, sized(132, 1), onTitle)
	r.leave()
	r.wantOverlay("Play")
	r.save(sized(300, 1))
	r.wait(100)
	r.wantWidth(300)
	r.wantFieldInView()
	r.comeBack()
	r.wantOverlay("Play")
}

func TestAPreviewLeavesTheRecordingAsItWouldBeWithNone(t *testing.T) {
	recorded := func(previewFrames int) string {
		path := filepath.Join(t.TempDir(), "run.replay")
		r := newRig(t, sized(132, 1), recordingIn(path))
		r.playTo(100)
		r.leave()
		r.save(sized(300, 2))
		r.wait(10 * previewFrames)
		r.comeBack(input.KeyEnter)
		r.playTo(200)
		r.wantVerified(path)
		content, err := os.ReadFile(path)
		testkit.Must(t, err)
		return string(content)
	}
	if recorded(0) != recorded(50) {
		t.Error("the two files differ")
	}
}

func TestASaveThatChangesNothingMovesNothing(t *testing.T) {
	r := newRig(t, sized(132, 60))
	r.playTo(100)
	r.frame(5)
	r.leave()
	before := r.drawnX()
	r.save(sized(132, 60) + "-- a comment")
	r.wait(100)
	if r.drawnX() != before || before == r.shown.Game[0].Current.X {
		t.Errorf("it was between two steps at %v, and is at %v", before, r.drawnX())
	}
}

func TestTrailsShowTwoSecondsUnderTheNewRulesBesideTheOld(t *testing.T) {
	r := newRig(t, runner(1))
	r.playTo(100)
	r.leave()
	for _, c := range []struct{ speed, speedBefore int }{{3, 1}, {2, 3}} {
		r.save(runner(c.speed))
		r.wait(50)
		if dots, rings := r.trailEnd(false), r.trailEnd(true); dots != float32(100+120*c.speed) || rings != float32(100+120*c.speedBefore) {
			t.Errorf("at a speed of %d the dots end at %v, and the rings at %v", c.speed, dots, rings)
		}
	}
	r.wantOverlay("the next two seconds", "before the save")
	r.comeBack(input.KeyEnter)
	if end := r.trailEnd(false); end != 0 {
		t.Errorf("in play, there is a trail to %v", end)
	}
}

func TestHitboxesFitThePreview(t *testing.T) {
	const hitboxes = `function hitboxes() return { { shape = "circle", x = 0, y = 0, r = state.dot.r } } end`
	r := newRig(t, sized(132, 1)+hitboxes)
	r.frame(50, input.KeyF9)
	r.leave()
	r.save(sized(300, 1) + hitboxes)
	if got := r.shown.Game[1].W; got != 300 {
		t.Errorf("the hitbox is %v wide", got)
	}
}

func TestASaveThatWillFailIsTakenWithAWarningNow(t *testing.T) {
	r := newRig(t, sized(132, 1))
	r.playTo(100)
	r.leave()
	r.save(failingAt(190, sized(300, 1)))
	r.wait(100)
	r.wantWidth(300)
	r.wantOverlay("was applied, but it will fail 1.50 s from where", "main.lua:12: boom")
	if len(r.errors) != 1 || r.ShownError() != nil || len(r.history().Faults) > 0 {
		t.Errorf("reported %v, with the faults %v", r.errors, r.history().Faults)
	}

	r.save(failingAt(221, sized(300, 1)))
	r.wait(100)
	r.wantHidden("boom")
	r.comeBack(input.KeyEnter)
	r.wait(3000)
	r.wantOverlay("last good step", "boom")
}

func TestAFixOutOfFocusRunsTheFailedStepOnlyOnReturn(t *testing.T) {
	r := newRig(t, mover("assert(not input.pressed.primary)"))
	r.frame(40)
	r.frame(20, input.KeySpace)
	r.leave()
	r.save(mover("print(game.tick .. (input.pressed.primary and '!' or ''))"))
	r.wait(100)
	r.wantPrinted("")
	r.wantHidden("last good step")
	r.comeBack(input.KeyEnter)
	r.frame(20)
	r.wantPrinted("3! 4")
}

func TestComingBackPlaysOnAtTheFirstControl(t *testing.T) {
	for key, wantX := range map[input.Key]float32{input.KeyRight: 120, 'A': -80, input.PadRight: 120, input.KeyEnter: 20, input.KeySpace: 20} {
		for _, pausesFirst := range []bool{false, true} {
			r := newRig(t, runner(1))
			r.playTo(10)
			if pausesFirst {
				r.frame(0, input.KeyEscape)
			}
			r.leave()
			r.frame(100, input.PadA)
			if r.overlayText() != "Paused" || r.heard.MusicVolume != 0 {
				t.Fatalf("out of focus it shows %q, with %+v", r.overlayText(), r.window)
			}
			r.comeBack(key)
			r.playTo(20)
			r.wantX(wantX)
			if r.history().Notes != 0 || r.heard.MusicVolume == 0 {
				t.Errorf("after %v the notes are %b, with %+v", key, r.history().Notes, r.window)
			}
		}
	}
}

func TestOnlyAControlPlaysOn(t *testing.T) {
	r := newRig(t, runner(1))
	r.playTo(10)
	r.pending.WasAway = true
	r.frame(0)
	r.wantOverlay("Move to play on")

	r.leave()
	r.pending.Pointer = input.PointerAt(640, 460)
	r.comeBack(input.MouseLeft, input.KeyLeftAlt, 'X')
	r.wait(1000)
	if r.tick() != 10 {
		t.Errorf("the click that brought the window forward played on to tick %d", r.tick())
	}
	r.frame(0, input.KeyEscape)
	r.wantOverlay("Resume")
}

func TestThePlayerChoosesWhatLosingTheFocusDoes(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, "", storingIn(dir))
	for _, want := range []profile.WhenAway{profile.AwayLoop, profile.AwayBot, profile.AwayPlay, profile.AwayPause} {
		r.inSettings(func() { r.choose("Out of focus") })
		if got := newRig(t, "", storingIn(dir)).profile.Settings().WhenAway; got != want {
			t.Errorf("the next launch has %q, want %q", got, want)
		}
	}
}

func TestOutOfFocusACopyOfTheRunCanLoop(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.replay")
	r := newRig(t, runner(1), recordingIn(path))
	r.whenAway(profile.AwayLoop)
	r.playTo(390)
	r.save(runner(2))
	r.playTo(400)
	r.leave()
	r.wait(1000)
	r.wantX(100 + 2*60)

	r.save(runner(2) + "local plain = update function update(dt) plain(dt) if game.tick == 150 then game.finish { score = 1 } end end")
	r.wait(1000)
	r.save(failingAt(200, runner(3)))
	r.wait(100)
	r.wantOverlay("This copy of the run has failed", "boom")
	r.save(runner(3))
	r.wait(100)
	r.wantHidden("boom")
	if dots := r.trailEnd(false); dots != 100+3*300 {
		t.Errorf("the trails end at %v", dots)
	}

	r.comeBack(input.KeyEnter)
	r.playTo(410)
	r.wantX(390 + 2*10 + 3*10)
	if r.history().Cuts != 0 || len(r.profile.Scores()) > 0 {
		t.Errorf("the run was cut %d times, and the scores are %v", r.history().Cuts, r.profile.Scores())
	}
	r.wantVerified(path)
}

func TestASaveThatWillFailWarnsWhileACopyIsOnShow(t *testing.T) {
	for _, choice := range []profile.WhenAway{profile.AwayLoop, profile.AwayBot} {
		r := newRig(t, sized(132, 1))
		r.whenAway(choice)
		r.playTo(100)
		r.leave()
		r.save(failingAt(190, sized(300, 1)))
		r.wait(50)
		r.wantOverlay("it will fail 1.50 s", "boom")
	}
}

func TestOutOfFocusTheBotCanPlayACopyThatIsThrownAway(t *testing.T) {
	r := newRig(t, sized(132, 1))
	r.whenAway(profile.AwayBot)
	r.playTo(100)
	r.printed, r.sounds = nil, nil
	r.leave()
	r.wait(500)
	if x := r.shown.Game[0].Current.X; x != 100+30*101 {
		t.Errorf("after half a second the bot is at %v", x)
	}
	r.save(failingAt(300, sized(300, 1)))
	r.wait(50)
	r.wantWidth(300)
	r.wait(3000)
	r.wantOverlay("This copy of the run has failed", "boom")
	r.save(sized(200, 1) + "local plain = update function update(dt) plain(dt) if game.tick > 110 then game.finish { score = 1 } end end")
	r.wait(3000)

	r.comeBack()
	r.wait(100)
	r.wantWidth(200)
	r.wantX(100)
	if len(r.printed)+len(r.sounds)+len(r.profile.Scores()) > 0 || r.history().Notes != replay.Edited || len(r.history().Faults) > 0 {
		t.Errorf("printed %q, played %v, and the history is %+v", r.printed, r.sounds, r.history())
	}
}

func TestOutOfFocusTheGameCanPlayOn(t *testing.T) {
	r := newRig(t, runner(1))
	r.whenAway(profile.AwayPlay)
	r.leave()
	r.playTo(50)
	r.comeBack(input.KeyEscape)
	r.leave()
	r.wait(500)
	if r.tick() != 50 {
		t.Errorf("a game that the player had paused went on to tick %d", r.tick())
	}
}

func TestAChoiceThatCannotBeMetPauses(t *testing.T) {
	for _, choice := range []profile.WhenAway{profile.AwayLoop, profile.AwayBot} {
		r := newRig(t, runner(1))
		r.whenAway(choice)
		r.leave()
		r.wait(500)
		if !slices.Contains(strings.Split(r.overlayText(), "\n"), "Paused") || r.tick() != 0 {
			t.Errorf("%s: at tick %d it shows %q", choice, r.tick(), r.overlayText())
		}
	}
}

func TestAShortcutOutOfHabitDoesNotPlayOn(t *testing.T) {
	const ctrl, alt, shift = input.KeyLeftCtrl, input.KeyLeftAlt, input.KeyLeftShift
	for _, keys := range [][]input.Key{{ctrl, 'S'}, {alt, shift}, {input.KeyLeftSuper, input.KeySpace}, {ctrl, shift, 'P'}} {
		r := newRig(t, runner(1))
		r.playTo(10)
		r.leave()
		r.comeBack(keys...)
		r.wait(100)
		if r.tick() != 10 {
			t.Errorf("%v played on to tick %d", keys, r.tick())
		}
	}
}

func TestAClickPlaysOnAndIsNotTheGamesButton(t *testing.T) {
	r := newRig(t, runner(1))
	r.leave()
	r.pending.Pointer = input.PointerAt(640, 460)
	r.comeBack()
	r.wantOverlay("Click to play on")
	r.frame(400, input.MouseLeft)
	r.playTo(10)
	r.wantPrinted("")
}

func TestAfterASeekASaveShowsAgainAtTheEndAndOutOfFocus(t *testing.T) {
	r := newRig(t, sized(132, 1))
	r.playTo(100)
	r.frame(0, input.KeyEscape, input.KeyLeft)
	r.save(sized(300, 1))
	r.frame(0, '.')
	r.wantWidth(132)
	r.wantOverlay("As it was played")

	r.leave()
	r.wantWidth(300)
	r.comeBack(input.KeyEnd)
	r.wantWidth(300)
	r.wantHidden("As it was played")
}

func TestThePreviewNeverShowsAnEndThatTheRunWillNotHave(t *testing.T) {
	r := newRig(t, sized(132, 1))
	r.playTo(100)
	r.leave()
	r.save(sized(300, 1) + `local plain = update
		function update(dt) plain(dt) if game.tick == 100 then state.dot.r = 0 game.finish { score = 0 } end end`)
	r.wantWidth(300)

	// The next save can play the last step again, so its picture is of this very tick.
	r.save(sized(200, 1))
	r.wantWidth(200)
	r.wantX(100)
}
