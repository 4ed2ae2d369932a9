package app

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/paint"
	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/loop"
)

// rig is an app on a platform whose time and events a test makes up.
type rig struct {
	*App
	t       *testing.T
	now     time.Time
	pending input.Events
	shown   scene.Scene
	window  scene.WindowState
	sounds  []scene.Sound
	heard   scene.Soundtrack
	saves   chan Edit
	printed []string
	errors  []error
	onPrint func()
	// stepTime is how long each step takes on the rig's clock, and onStep is called with the tick of each.
	stepTime  time.Duration
	onStep    func(tick int)
	timedTick int
	clipboard string
	// sleep is how long each frame at rest sleeps.
	sleep        time.Duration
	framesAtRest int

	usedAssets pack.Assets
}

func (r *rig) Wait(span time.Duration)      { r.now = r.now.Add(span) }
func (r *rig) Draw(s scene.Scene)           { r.shown = s }
func (r *rig) Play(s scene.Sound)           { r.sounds = append(r.sounds, s) }
func (r *rig) SetState(s scene.WindowState) { r.window = s }

// DrawAtRest sleeps for as long as the test has said.
func (r *rig) DrawAtRest(s scene.Scene, _ func() bool) bool {
	r.Draw(s)
	r.Wait(r.sleep)
	r.framesAtRest++
	return r.sleep > 0
}

func (r *rig) SetSoundtrack(s scene.Soundtrack) { r.heard = s }

// Now adds the time of the steps since it was last asked.
func (r *rig) Now() time.Time {
	if r.App == nil || r.stepTime == 0 {
		return r.now
	}
	for r.timedTick < r.tick() {
		r.timedTick++
		r.now = r.now.Add(r.stepTime)
		r.onStep(r.timedTick)
	}
	return r.now
}

func (r *rig) Clipboard() string { return r.clipboard }

func (r *rig) UseAssets(assets pack.Assets, _ func(error)) { r.usedAssets = assets }

func (r *rig) Capture(scene.Scene) image.Image { return image.NewRGBA(image.Rect(0, 0, 16, 9)) }

func (r *rig) OpenOffscreen(image.Point) (paint.Offscreen, error) { return blankOffscreen{}, nil }

// blankOffscreen draws nothing, and is quick about it.
type blankOffscreen struct{}

func (blankOffscreen) MaxTextureSide() int          { return 1024 }
func (blankOffscreen) Close()                       {}
func (blankOffscreen) Draw(paint.Frame) *image.RGBA { return image.NewRGBA(image.Rect(0, 0, 1, 1)) }

// KeyName is of a French keyboard, as far as the tests go.
func (r *rig) KeyName(key input.Key) string { return map[input.Key]string{'Q': "A", 'A': "Q"}[key] }

// Poll forgets what happened, and keeps how things stand.
func (r *rig) Poll() input.Events {
	events := r.pending
	r.pending = input.Events{Held: events.Held, Pointer: events.Pointer, Stick: events.Stick, Gamepads: events.Gamepads, Pads: events.Pads, Away: events.Away}
	r.pending.Pointer.Active = false
	return events
}

func edit(source string) Edit { return Edit{Program: vm.Compile(testkit.Main(source))} }

func onTitle(o *Options) { o.SkipTitle = false }

func storingIn(dir string) func(*Options) { return func(o *Options) { o.ProfileDir = dir } }

func newRig(t *testing.T, source string, changes ...func(*Options)) *rig {
	t.Helper()
	r, err := tryRig(t, source, changes...)
	testkit.Must(t, err)
	r.Frame()
	return r
}

func tryRig(t *testing.T, source string, changes ...func(*Options)) (r *rig, err error) {
	r = &rig{t: t, now: time.Date(2026, 10, 1, 12, 0, 0, 0, time.Local), saves: make(chan Edit, 1), onPrint: func() {}, onStep: func(int) {}}
	options := Options{
		Session: session.Options{Scheduler: loop.Fixed()},
		Print: func(line string) {
			r.printed = append(r.printed, line)
			r.onPrint()
		},
		Mode:      rules.DefaultMode,
		NextSetup: func(mode string) rules.Setup { return rules.Setup{Mode: mode} },
		SkipTitle: true,
		Origin:    profile.UsualOrigin,
		First:     edit(source),
		Edits:     r.saves,
		Patience:  time.Hour,
		Report:    func(err error) { r.errors = append(r.errors, err) },
	}
	for _, change := range changes {
		change(&options)
	}
	r.App, err = New(r, options)
	if err == nil {
		t.Cleanup(func() { r.Close() })
	}
	return r, err
}

// frame runs a frame after that many milliseconds, in which the keys were tapped.
func (r *rig) frame(milliseconds int, keys ...input.Key) {
	r.now = r.now.Add(time.Duration(milliseconds) * time.Millisecond)
	r.pending.Pressed = keys
	r.Frame()
	r.profile.Flush()
}

func (r *rig) save(source string) {
	r.saves <- edit(source)
	r.frame(0)
}

// mark moves to a row by the keyboard, and presses keys there.
func (r *rig) mark(label string, keys ...input.Key) {
	r.t.Helper()
	r.steerTo(label, func() { r.frame(0, input.KeyDown) })
	r.frame(0, keys...)
}

func (r *rig) steerTo(label string, down func()) {
	r.t.Helper()
	for range 20 {
		if menu := r.menu(); menu != nil && menu.build().Rows[menu.cursor.Row].Label == label {
			return
		}
		down()
	}
	r.t.Fatalf("cannot get to %q in:\n%s", label, r.overlayText())
}

// menu returns the one on top, or nil.
func (r *rig) menu() *menu {
	switch s := r.screens.top().(type) {
	case *titleScreen:
		return s.menu
	case *pausedScreen:
		return s.menu
	case *resultsScreen:
		return s.menu
	case *controlsScreen:
		return s.menu
	case *pageScreen:
		return s.menu
	}
	return nil
}

func (r *rig) inMenu() bool { return r.menu() != nil }

func (r *rig) onTitle() bool { return is[*titleScreen](r.screens.root()) }

func (r *rig) history() *replay.History { return r.session.Run().History() }

// hostItems returns all that the host has drawn, each at its place in the whole picture.
func (r *rig) hostItems() []scene.Item {
	items, field := slices.Clone(r.shown.OverField), r.shown.Field
	for i := range items {
		at := &items[i].Current
		at.X, at.Y, at.Scale = field.Left+at.X*field.Scale(), field.Top+at.Y*field.Scale(), field.Scale()
	}
	return append(items, r.shown.Overlay...)
}

func (r *rig) choose(labels ...string) {
	r.t.Helper()
	for _, label := range labels {
		r.mark(label, input.KeyEnter)
	}
}

// click comes after a pause, so that it is no double click.
func (r *rig) click(label string) {
	r.t.Helper()
	index := slices.IndexFunc(r.hostItems(), func(item scene.Item) bool { return item.Content == label })
	if index < 0 {
		r.t.Fatalf("cannot see %q in:\n%s", label, r.overlayText())
	}
	at := r.hostItems()[index].Current
	r.pending.Pointer = input.PointerAt(float64(at.X), float64(at.Y))
	r.frame(400, input.MouseLeft)
}

func (r *rig) tick() int { return r.session.Progress().Tick }

func (r *rig) drawnX() float32 { return r.shown.Game[0].PoseAt(r.shown.Alpha).X }

func (r *rig) overlayText() string {
	var lines []string
	for _, item := range r.hostItems() {
		if item.Content != "" {
			lines = append(lines, item.Content)
		}
	}
	return strings.Join(lines, "\n")
}

func (r *rig) wantOverlay(parts ...string) {
	r.t.Helper()
	for _, part := range parts {
		if !strings.Contains(r.overlayText(), part) {
			r.t.Errorf("the overlay lacks %q:\n%s", part, r.overlayText())
		}
	}
}

func (r *rig) wantPrinted(want string) {
	r.t.Helper()
	if got := strings.Join(r.printed, " "); got != want {
		r.t.Errorf("printed %q, want %q", got, want)
	}
}
