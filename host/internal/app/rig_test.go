package app

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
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
	around  scene.WindowState
	sounds  []scene.Sound
	edits   chan Edit
	printed []string
	errors  []error
	onPrint func()

	usedAssets pack.Assets
}

func (r *rig) Now() time.Time               { return r.now }
func (r *rig) Wait(span time.Duration)      { r.now = r.now.Add(span) }
func (r *rig) Draw(s scene.Scene)           { r.shown = s }
func (r *rig) Play(s scene.Sound)           { r.sounds = append(r.sounds, s) }
func (r *rig) SetState(s scene.WindowState) { r.around = s }

func (r *rig) UseAssets(assets pack.Assets, _ func(error)) { r.usedAssets = assets }

func (r *rig) Capture(scene.Scene) image.Image { return image.NewRGBA(image.Rect(0, 0, 16, 9)) }

// KeyName is of a French keyboard, as far as the tests go.
func (r *rig) KeyName(key input.Key) string { return map[input.Key]string{'Q': "A", 'A': "Q"}[key] }

// Poll forgets what happened, and keeps how things stand.
func (r *rig) Poll() input.Events {
	events := r.pending
	r.pending.Pressed, r.pending.Dropped, r.pending.Pointer.Active, r.pending.Wheel = nil, nil, false, 0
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
	r = &rig{t: t, now: time.Date(2026, 10, 1, 12, 0, 0, 0, time.Local), edits: make(chan Edit, 1), onPrint: func() {}}
	options := Options{
		Session: session.Options{Scheduler: loop.Fixed(), Print: func(line string) {
			r.printed = append(r.printed, line)
			r.onPrint()
		}},
		Mode:      rules.DefaultMode,
		NextSetup: func(mode string) rules.Setup { return rules.Setup{Mode: mode} },
		SkipTitle: true,
		Origin:    profile.UsualOrigin,
		First:     edit(source),
		Edits:     r.edits,
		Report:    func(err error) { r.errors = append(r.errors, err) },
	}
	for _, change := range changes {
		change(&options)
	}
	if r.App, err = New(r, options); err == nil {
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
	r.edits <- edit(source)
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
		if top := r.topMenu(); top.build().Rows[top.cursor.Row].Label == label {
			return
		}
		down()
	}
	r.t.Fatalf("cannot get to %q in:\n%s", label, r.overlayText())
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
	index := slices.IndexFunc(r.shown.Overlay, func(item scene.Item) bool { return item.Content == label })
	if index < 0 {
		r.t.Fatalf("cannot see %q in:\n%s", label, r.overlayText())
	}
	at := r.shown.Overlay[index].Current
	r.pending.Pointer = input.PointerAt(float64(at.X), float64(at.Y))
	r.frame(400, input.MouseLeft)
}

func (r *rig) tick() int { return r.session.Progress().Tick }

func (r *rig) drawnX() float32 { return r.shown.Game[0].PoseAt(r.shown.Alpha).X }

func (r *rig) overlayText() string {
	var lines []string
	for _, item := range r.shown.Overlay {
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
