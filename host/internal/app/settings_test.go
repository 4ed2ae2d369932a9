package app

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
)

func times(count int, key input.Key) []input.Key { return slices.Repeat([]input.Key{key}, count) }

// inSettings pauses, opens the settings for change, and resumes.
func (r *rig) inSettings(change func()) {
	r.frame(0, input.KeyEscape)
	r.choose("Settings")
	change()
	for r.inMenu() {
		r.frame(0, input.KeyEscape)
	}
}

func TestSettingsApplyAtOnceAndAtTheNextLaunch(t *testing.T) {
	const source = `game.declare { music = "tune" } function update(dt) print(dt * 60) game.play("ping") game.shake(10) end`
	dir := t.TempDir()
	first := newRig(t, source, storingIn(dir))
	first.frame(20)
	if first.shown.ShakeX == 0 || len(first.sounds) != 1 || first.shown.HideFlags != scene.FullMotion {
		t.Errorf("by default: a shake of %v, and the sounds %v", first.shown.ShakeX, first.sounds)
	}
	first.inSettings(func() {
		first.mark("Music", times(3, input.KeyLeft)...)
		first.mark("Effects", times(12, input.KeyLeft)...)
		first.mark("Game speed", times(12, input.KeyLeft)...)
		first.choose("Reduced motion")
	})
	first.frame(0, input.KeyF11)

	for _, r := range []*rig{first, newRig(t, source, storingIn(dir))} {
		r.sounds, r.printed = nil, nil
		r.frame(102)
		r.wantPrinted("1 1 1")
		if want := (scene.WindowState{Title: "Windfall", Fullscreen: true, HideCursor: true}); r.window != want {
			t.Errorf("got %+v, want %+v", r.window, want)
		}
		if r.heard.Music.Name != "tune" || r.heard.MusicVolume != 0.25 || r.heard.LoopVolume != 0 {
			t.Errorf("the soundtrack is %+v", r.heard)
		}
		if r.shown.ShakeX != 0 || len(r.sounds) > 0 || r.shown.HideFlags != scene.ReducedMotion {
			t.Errorf("a shake of %v, and the sounds %v", r.shown.ShakeX, r.sounds)
		}
	}
}

func TestAShakeFadesOut(t *testing.T) {
	r := newRig(t, "function update() if game.tick == 1 then game.shake(10) end end")
	r.frame(20)
	began := r.shown.ShakeX
	r.frame(300)
	if began != 10 || r.shown.ShakeX != 0 || r.shown.ShakeY != 0 {
		t.Errorf("it began at %v, and is at %v, %v", began, r.shown.ShakeX, r.shown.ShakeY)
	}
}

func TestARebindingWorksAndShowsInThePrompts(t *testing.T) {
	r := newRig(t, `game.declare { primary = "Jump" } function update() print(input.pressed.primary) end`)
	r.inSettings(func() {
		r.choose("Controls", "Jump")
		r.frame(0, input.KeyF5)
		r.wantOverlay("F5 has a job already")
		r.frame(0, 'Q')
		r.wantOverlay("A,  Left click,  Pad A")

		r.choose("Left")
		r.frame(0, input.MouseLeft)
		r.wantOverlay("Jump cannot do without Left click")
		r.frame(0, input.KeyEscape)
		r.choose("Right")
		r.frame(5000, 'X')
	})
	r.frame(17, input.KeySpace)
	r.frame(17, 'Q')
	r.wantPrinted("false true")
	if want := []string{"← →", "↑ ↓", "A", "Shift", "←", "→", "↑", "↓"}; !slices.Equal(r.basicPrompts(), want) {
		t.Errorf("got %q, want %q", r.basicPrompts(), want)
	}
	r.inSettings(func() { r.choose("Controls", "Reset the controls") })
	if name := r.basicPrompts()[scene.BindingPrimary]; name != "Space" {
		t.Errorf("after a reset it is %q", name)
	}
}

func TestAnErrorInAFileShowsForAWhileAndTheGameGoesOn(t *testing.T) {
	dir := t.TempDir()
	testkit.Write(t, filepath.Join(dir, "settings.json"), "{ \x1b[31m")
	testkit.Must(t, os.Mkdir(filepath.Join(dir, "scores.json"), 0o755))
	r := newRig(t, "function update() game.finish { score = 7 } end", storingIn(dir))
	r.wantOverlay("settings.json is damaged", "scores.json cannot be read")
	r.frame(10_000)
	r.wantOverlay("A new best!")
	r.wantHidden(".json")
	if len(r.errors) != 2 {
		t.Errorf("reported %v", r.errors)
	}
}

func TestNoFrameWaitsForTheLockOnThePlayersFiles(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, "function update() game.finish { score = 1 } end", storingIn(dir))
	lock := flock.New(filepath.Join(dir, ".lock"))
	testkit.Must(t, lock.Lock())

	// A frame that waited would give up in the end, and report that.
	r.pending.Pressed = []input.Key{input.KeyF11}
	r.now = r.now.Add(20 * time.Millisecond)
	r.Frame()
	r.wantOverlay("A new best!")
	if !r.window.Fullscreen || len(r.errors) > 0 {
		t.Errorf("the window is %+v, with %v", r.window, r.errors)
	}

	testkit.Must(t, lock.Close())
	testkit.Must(t, r.Close())
	if next := newRig(t, "", storingIn(dir)); !next.window.Fullscreen || len(next.profile.Scores()) != 1 {
		t.Errorf("the next launch has %+v and %v", next.window, next.profile.Scores())
	}
}
