package app

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/profile"
	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
)

const withOptions = `
	game.declare { options = {
		{ name = "pace", title = "Pace", default = 1, min = 1, max = 3, about = "How fast" },
		{ name = "hard", title = "Hard", default = false },
		{ name = "color", title = "Colour", choices = { "red", "blue" } },
	} }
	function update()
		state.seen = table.concat({ game.option "pace", tostring(game.option "hard"), game.option "color" }, " ")
		if game.tick == 5 then game.finish { score = game.option "pace" } end
	end `

func (r *rig) wantSeen(want string) {
	r.t.Helper()
	r.playTo(r.tick() + 1)
	if got := r.session.Run().ExportState().(map[string]any)["seen"]; got != want {
		r.t.Errorf("the rules saw %q, want %q", got, want)
	}
}

func (r *rig) wantNoOverlay(part string) {
	r.t.Helper()
	if strings.Contains(r.overlayText(), part) {
		r.t.Errorf("the overlay has %q:\n%s", part, r.overlayText())
	}
}

func TestOptionsAreOfferedOnlyIfThereAreAny(t *testing.T) {
	for source, check := range map[string]func(*rig){
		"":          func(r *rig) { r.wantNoOverlay("Options") },
		withOptions: func(r *rig) { r.wantOverlay("Options") },
	} {
		r := newRig(t, source, onTitle)
		check(r)
		r.choose("Play")
		r.frame(0, input.KeyEscape)
		check(r)
		togglePalette(r.App)
		r.frame(0)
		check(r)
	}
}

func TestOptionsApplyFromTheNextRunAndAreRemembered(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, withOptions, storingIn(dir))
	r.frame(0, input.KeyEscape)
	r.choose("Options")
	r.wantOverlay("A change applies from the next run", "How fast")
	for range 3 {
		r.mark("Pace", input.KeyRight)
	}
	r.mark("Hard", input.PadA)
	r.click("red")
	r.wantOverlay("This run keeps the options that it began with")
	r.runs.playOn()
	r.wantSeen("1 false red")
	r.frame(0, input.KeyEscape)
	r.choose("Options", "Start a new run")
	r.wantSeen("3 true blue")
	testkit.Must(t, r.Close())

	// Continue has the options of its run, whatever has been chosen since.
	r = newRig(t, withOptions, storingIn(dir), onTitle)
	r.mark("Options")
	r.wantOverlay("Pace 3, Hard on, Colour blue")
	r.choose("Options", "Reset to defaults", "Back")
	r.continueRun()
	r.choose("Resume")
	r.wantSeen("3 true blue")
	r.frame(0, input.KeyF5)
	r.wantSeen("1 false red")
	if stored := profile.Inspect(dir).Options(); !stored.IsEmpty() {
		t.Errorf("the defaults are stored as %s", stored)
	}
}

func TestAnEditChangesADefaultButNotAChoice(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "options.json", `{"version":1,"game":{"pace":2,"later":true}}`)
	r := newRig(t, withOptions, storingIn(dir))
	r.wantSeen("2 false red")
	r.save(strings.NewReplacer("default = 1", "default = 3", "default = false", "default = true").Replace(withOptions))
	r.wantSeen("2 true red")
	r.save(`game.declare { options = { { name = "later", default = false } } } function update() state.seen = tostring(game.option "later") end`)
	r.wantSeen("true")
	r.session.UpdateHistory()
	wantPlaysTheSame(t, r.history())
}

func TestOptionsKeepScoreTablesApartAndSavedDataDoesNot(t *testing.T) {
	source := withOptions + `function init() game.save("runs", (game.saved.runs or 0) + 1) end
		game.declare { modes = { { name = "daily", daily = true } } }`
	dir := t.TempDir()
	today := func(o *Options) {
		o.NextSetup = func(mode string) rules.Setup { return rules.Setup{Mode: mode, DailySeed: 20261001} }
	}
	r := newRig(t, source, storingIn(dir), today)
	for _, keys := range [][]input.Key{nil, {input.KeyRight}, {input.KeyLeft}} {
		openOptions(r.App)
		r.mark("Pace", keys...)
		r.choose("Start a new run")
		r.playTo(5)
		r.frame(1000)
	}
	var got []string
	for _, score := range profile.Inspect(dir).KnownScores() {
		got = append(got, fmt.Sprint(score.Points, " ", score.Day, score.Options))
	}
	if want := `2 2026-10-01{"pace":2}, 1 2026-10-01, 1 2026-10-01`; strings.Join(got, ", ") != want {
		t.Errorf("the scores are %q", got)
	}
	r.wantOverlay("Number 2")
	r.choose("Scores")
	r.wantOverlay("Pace 2", "1 of 2")
}

func TestAFlagSetsAnOptionForOneLaunch(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "options.json", `{"version":1,"game":{"pace":3,"hard":true}}`)
	flags := func(flags ...string) func(*Options) { return func(o *Options) { o.OptionFlags = flags } }
	r := newRig(t, withOptions, storingIn(dir), flags("pace=1", "color=blue"))
	r.wantSeen("1 true blue")
	openOptions(r.App)
	r.choose("Colour", "Start a new run")
	r.wantSeen("1 true red")
	if stored := profile.Inspect(dir).Options().String(); stored != `{"game":{"hard":true,"pace":3}}` {
		t.Errorf("the file has %s", stored)
	}
	if _, err := tryRig(t, withOptions, flags("pace=9")); !errors.Is(err, rules.ErrWrongOption) {
		t.Errorf("got %v", err)
	}

	r = newRig(t, "broken", flags("pace=2"))
	r.save(withOptions)
	r.wantSeen("2 false red")
}

func TestTheTitleOpensEvenIfAChosenOptionKeepsRunsFromStarting(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "options.json", `{"version":1,"game":{"hard":true}}`)
	r := newRig(t, withOptions+`assert(not game.option "hard", "too hard")`, storingIn(dir), onTitle)
	r.choose("Play")
	r.wantOverlay("too hard")
	r.choose("Options", "Hard", "Play")
	r.wantSeen("1 false red")
}

func TestManyOptionsScrollUnderTheirModsNames(t *testing.T) {
	declares := func(mod string) string {
		return `for i = 1, 6 do game.declare { options = { { name = "o" .. i, title = "` + mod + `" .. i, default = false } } } end`
	}
	dir := testkit.WriteAll(t, t.TempDir(), "mods/ash.lua", declares("a"), "mods/birch.lua", declares("b"), "mods.json", `{"version":1,"on":{"game":["ash.lua","birch.lua"]}}`)
	r := newRig(t, "", moddedIn(dir), onTitle)
	r.frame(10_000)
	r.choose("Options")
	r.wantOverlay("ash\n", "a6", "Reset to defaults", "Back")
	r.wantNoOverlay("b1")
	r.click("ash")
	r.choose("b6")
	r.wantOverlay("birch\n", "Back")
	for range 10 {
		r.pending.Wheel = 1
		r.frame(0)
	}
	r.click("a1")
	if got := r.profile.Options().String(); got != `{"mods":{"ash":{"o1":true},"birch":{"o6":true}}}` {
		t.Errorf("the options are %s", got)
	}
	r.click("Play")
	if !r.screens.isLive() {
		t.Errorf("it shows\n%s", r.overlayText())
	}
}
