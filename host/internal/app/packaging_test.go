package app

import (
	"image/color"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/panel"
	"windfall/host/internal/profile"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/script"
)

func packagedAs(packaging Packaging) func(*Options) {
	return func(o *Options) { o.Packaging = packaging }
}

// screensOfARun opens each from which a player might reach for a tool.
func screensOfARun() map[string]func(*rig) {
	return map[string]func(*rig){
		"playing": func(*rig) {},
		"paused":  func(r *rig) { r.frame(0, input.KeyEscape) },
		"standby": func(r *rig) { r.leave(); r.comeBack() },
		"results": func(r *rig) { r.frame(17, input.KeyLeftShift) },
	}
}

// tryEveryCommand runs each that a key or the palette could, on a fresh rig, and hands that to a check.
func tryEveryCommand(t *testing.T, packaging Packaging, check func(r *rig)) {
	for screen, open := range screensOfARun() {
		start := func(t *testing.T) *rig {
			r := newRig(t, runner(1), packagedAs(packaging))
			r.playTo(5)
			open(r)
			return r
		}
		for _, c := range start(t).commands {
			if !c.Available() {
				continue
			}
			t.Run(screen+"/"+c.Name, func(t *testing.T) {
				r := start(t)
				r.commands.Named(c.Name).Run()
				r.wait(20)
				check(r)
			})
		}
	}
}

func TestWithNoToolsNoCommandOpensAPanel(t *testing.T) {
	tryEveryCommand(t, Packaging{NoTools: true}, func(r *rig) {
		if slices.ContainsFunc(r.panels.dock, func(slot *panel.Slot) bool { return slot.Open }) {
			r.t.Error("a panel is open")
		}
	})
}

func TestWithNoRewindNoCommandTakesTheRunBack(t *testing.T) {
	tryEveryCommand(t, Packaging{NoRewind: true}, func(r *rig) {
		if r.session.Playhead().Active() || r.screens.top().traits().transport != nil || !r.runs.speed.isNormal() {
			r.t.Error("the run's time can be moved")
		}
	})
}

func TestWhatIsLeftOutIsNotMentioned(t *testing.T) {
	r := newRig(t, runner(1), packagedAs(Packaging{IsExported: true, NoTools: true, NoRewind: true}))
	r.playTo(20)
	r.whenAway(profile.AwayPlay)
	r.leave()
	if r.screens.isLive() {
		t.Error("the run goes on out of focus, by a setting that cannot be changed")
	}
	r.comeBack()
	for _, open := range []func(){
		func() { r.frame(0, input.KeyF1) },
		func() { r.frame(0, input.KeyEscape); r.openPalette(); r.typeText("e") },
		func() { r.frame(0, input.KeyEscape); r.runs.showMenu(); r.frame(0) },
		func() { r.choose("Settings") },
		func() { r.runs.playOn(); r.playTo(25); r.frame(17, input.KeyLeftShift); r.wantOverlay("One more go") },
	} {
		open()
		for _, word := range []string{"ewind", "Loop", "loops", "Look back", "console", "watch", "Modding", "Out of focus"} {
			r.wantHidden(word)
		}
	}
}

func TestEachChoiceLeavesTheOtherIn(t *testing.T) {
	r := newRig(t, runner(1), packagedAs(Packaging{NoTools: true}))
	r.playTo(20)
	r.frame(0, input.KeyEscape, ',')
	r.wantShownTick(19)

	r = newRig(t, runner(1), packagedAs(Packaging{NoRewind: true}))
	r.frame(0, input.KeyF4)
	if !r.panels.dock.IsOpen(r.panels.console) {
		t.Error("the console did not open")
	}
}

func TestWithNoRewindAReplayKeepsItsTimeline(t *testing.T) {
	_, path := played(t)
	r := newRig(t, runner(1), packagedAs(Packaging{NoRewind: true}))
	r.drop(path)
	r.frame(0, input.KeyEnd)
	r.wait(50)
	r.frame(0, ',')
	r.wantShownTick(99)

	r.frame(0, 'T')
	r.frame(0, input.KeyBackspace)
	if !isPractising(r.App) || r.screens.top().traits().transport != nil {
		t.Error("the replay was not taken over, or that run can go back")
	}
}

func TestAGamesColorsReachItsMenus(t *testing.T) {
	white, blue := color.NRGBA{255, 255, 255, 255}, color.NRGBA{B: 160, A: 255}
	r := newRig(t, runner(1))
	r.playTo(20)
	recoloured := edit(runner(1))
	recoloured.Game = pack.Game{Colors: pack.Colors{Panel: white, Accent: blue}}
	r.saves <- recoloured
	r.frame(0)
	r.frame(0, input.KeyEscape)

	inks := map[string]color.NRGBA{}
	for _, item := range r.hostItems() {
		inks[item.Content] = item.Top
		for _, own := range []ui.Color{ui.Gold, ui.Cream, ui.Panel, ui.Muted} {
			if ui.Color(scene.Pack(item.Top)) == own {
				t.Errorf("%q still has Windfall's colour %x", item.Content, own)
			}
		}
	}
	// The marked row is light on the dark accent, and the others are dark on the light panel.
	if inks["Resume"] != white || inks["Restart"] != scene.Color(uint32(ui.Ink)) {
		t.Errorf("the rows have %v and %v", inks["Resume"], inks["Restart"])
	}
}

func TestABundledModIsOnAndHasNoSwitch(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "mods/extra.lua", "",
		"game.zip", testkit.Zip(t, "scripts/main.lua", string(testkit.Main("")["main.lua"]), "bundled-mods/001-mole/main.lua", says("dug")))
	rules, err := pack.FindRules(pack.Places{Exported: filepath.Join(dir, "game.zip")})
	testkit.Must(t, err)
	r := newRig(t, "", moddedIn(dir), func(o *Options) {
		sources := pack.Sources{Embedded: o.Embedded, Rules: rules, ModsDir: profile.ModsDir(dir)}
		o.First = editOf(sources.Read(), &script.Program{})
	})
	r.wantStep("dug")
	r.frame(0, input.KeyEscape)
	r.choose("Mods")
	if page := r.overlayText(); !strings.Contains(page, "extra") || strings.Contains(page, "mole") {
		t.Errorf("the page has:\n%s", page)
	}
}
