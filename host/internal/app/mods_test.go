package app

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/script"
)

// says is a mod that prints its name in every step.
func says(name string) string {
	return fmt.Sprintf("local plain = update function update() plain() print(%q) end", name)
}

// moddedIn makes the app read mods from disk, without a delay, whenever the selection changes.
// The player's files are in dir.
func moddedIn(dir string, named ...string) func(*Options) {
	return func(o *Options) {
		embedded := fstest.MapFS{"scripts/main.lua": {Data: testkit.Main("")["main.lua"]}}
		o.ProfileDir = dir
		o.ModsOf = profile.UsualOrigin
		o.Embedded = embedded
		o.Mods = named
		o.Watch = func(selection pack.Selection) <-chan Edit {
			sources := pack.Sources{Embedded: embedded, Rules: pack.Builtin(embedded, "scripts"), ModsDir: profile.ModsDir(dir), Selection: selection}
			edits := make(chan Edit, 1)
			edits <- editOf(sources.Read(), &script.Program{})
			return edits
		}
		o.First = <-o.Watch(pack.Selection{Named: named})
	}
}

// wantStep closes the menus, and checks what one step prints.
func (r *rig) wantStep(want string) {
	r.t.Helper()
	r.screens.setAboveRoot()
	r.frame(0)
	r.printed = nil
	r.frame(17)
	r.wantPrinted(want)
}

func (r *rig) drop(paths ...string) {
	r.pending.Dropped = paths
	r.frame(0)
}

func TestAModSwitchesOnAndOffMidRunAndIsRemembered(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "mods/b.lua", says("b"), "mods/a.zip", testkit.Zip(t, "main.lua", says("a")), "mods/notes.txt", "")
	r := newRig(t, "", moddedIn(dir))
	r.wantStep("")
	r.frame(0, input.KeyEscape)
	r.choose("Mods", "b", "a")
	r.wantOverlay("Switched on a", filepath.Join(dir, "mods")[:20])
	r.wantStep("a b")
	if r.tick() != 2 || r.history().Notes&replay.Edited == 0 {
		t.Errorf("the run is at tick %d, with the notes %b", r.tick(), r.history().Notes)
	}

	r.frame(0, input.KeyEscape)
	r.choose("Mods", "a")
	r.wantStep("b")
	newRig(t, "", moddedIn(dir)).wantStep("b")
	newRig(t, "", moddedIn(dir), func(o *Options) { o.ModsOf = profile.OriginOf("another game") }).wantStep("")
}

func TestAModSwitchesOnAndOffWithTheModThatItNeeds(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "mods/a/main.lua", says("a"), "mods/a/mod.json", `{"needs": ["b"]}`, "mods/b.lua", says("b"))
	r := newRig(t, "", moddedIn(dir))
	r.frame(0, input.KeyEscape)
	r.choose("Mods", "a")
	r.wantOverlay("Needs b")
	r.wantStep("b a")
	r.frame(0, input.KeyEscape)
	r.choose("Mods", "b")
	r.wantStep("")
	if len(r.errors) > 0 {
		t.Errorf("got %v", r.errors)
	}
}

func TestADroppedModReplacesOneOfTheSameNameAndABadOneChangesNothing(t *testing.T) {
	dir := t.TempDir()
	downloads := testkit.WriteAll(t, t.TempDir(),
		"old/m.lua", says("old"), "m.zip", testkit.Zip(t, "m/main.lua", says("new")), "n.lua", says("n"), "cut.zip", "PK")
	r := newRig(t, "", moddedIn(dir))
	r.drop(filepath.Join(downloads, "old/m.lua"), filepath.Join(downloads, "n.lua"))
	r.wantStep("old n")
	r.drop(filepath.Join(downloads, "m.zip"))
	r.wantStep("new n")
	r.drop(filepath.Join(downloads, "cut.zip"))
	r.wantOverlay("the mod cut cannot be read")
	r.wantStep("new n")

	testkit.Must(t, os.Remove(filepath.Join(downloads, "n.lua")))
	newRig(t, "", moddedIn(dir)).wantStep("new")
}

func TestANamedModCanBeSwitchedOffAndIsNeverStored(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "m.lua", says("m"))
	r := newRig(t, "", moddedIn(dir, filepath.Join(dir, "m.lua")))
	for _, want := range []string{"", "m"} {
		r.frame(0, input.KeyEscape)
		r.choose("Mods", "m")
		r.wantStep(want)
	}
	newRig(t, "", moddedIn(dir)).wantStep("")
}

func TestABrokenModLocksNobodyOut(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "mods/bad.lua", "error 'boom'", "mods/late.lua", "function update() assert(game.tick < 3) end")
	r := newRig(t, "", moddedIn(dir))
	r.frame(0, input.KeyEscape)
	r.choose("Mods", "bad")
	r.wantOverlay("The old rules play on", "[bad] bad.lua:1: boom")

	r = newRig(t, "", moddedIn(dir), onTitle)
	r.wantOverlay("switch a mod off", "[bad] bad.lua:1: boom")
	r.choose("bad", "Mods", "late", "Back", "Play")
	r.frame(100)
	r.wantOverlay("[late] late.lua:1: assertion failed")
	r.frame(0, input.KeyEscape)
	r.choose("Mods", "late")
	r.wantStep("")
	if r.ShownError() != nil || r.tick() != 4 {
		t.Errorf("at tick %d: %v", r.tick(), r.ShownError())
	}
}

func TestAModOfAssetsAloneLeavesTheRunAsItIs(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "skin/assets/apple.png", testkit.PNG(t, 1, 1, color.Black))
	r := newRig(t, "", moddedIn(dir))
	r.drop(filepath.Join(dir, "skin"))
	if _, mod := r.usedAssets.Origin(pack.Sprites, "apple"); mod != "skin" || r.history().Notes != 0 {
		t.Errorf("the apple is from %q, and the run has the notes %b", mod, r.history().Notes)
	}
}

func TestALongListOfModsScrolls(t *testing.T) {
	dir := t.TempDir()
	for i := range 15 {
		testkit.WriteAll(t, dir, fmt.Sprintf("mods/m%02d.lua", i), says(fmt.Sprint(i)))
	}
	r := newRig(t, "", moddedIn(dir))
	r.frame(0, input.KeyEscape)
	r.choose("Mods", "m12")
	if strings.Contains(r.overlayText(), "m05") {
		t.Errorf("all show at once:\n%s", r.overlayText())
	}
	r.pending.Wheel = 4
	r.frame(0)
	r.click("m02")
	r.wantStep("2 12")
}

func TestAWarningAboutAFileShowsOnce(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "mods/a.lua", "\n-- caf\xE9", "mods/b.lua", "")
	r := newRig(t, "", moddedIn(dir))
	r.drop(filepath.Join(dir, "mods", "a.lua"))
	r.frame(0)
	r.wantOverlay("[a] a.lua:2: this line is not valid UTF-8")
	r.drop(filepath.Join(dir, "mods", "b.lua"))
	r.frame(0)
	if len(r.errors) != 1 {
		t.Errorf("the reports are %v", r.errors)
	}
}
