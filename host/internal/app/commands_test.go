package app

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
	"windfall/host/internal/ui"
)

// typeText presses the keys of a US keyboard, all within one frame.
func (r *rig) typeText(words string) {
	var keys []input.Key
	for _, char := range words {
		keys = append(keys, input.Key(unicode.ToUpper(char)))
	}
	r.pending.Typed = []rune(words)
	r.frame(0, keys...)
}

func (r *rig) openPalette() { r.frame(0, input.KeyLeftCtrl, 'P') }

func (r *rig) runByName(words string) {
	r.openPalette()
	r.typeText(words)
	r.frame(0, input.KeyEnter)
}

func TestThePaletteFindsEveryCommandByItsName(t *testing.T) {
	r := newRig(t, runner(1))
	for _, c := range r.commands {
		if found := r.commands.Search(c.Name); len(found) == 0 || found[0].Name != c.Name {
			t.Errorf("%q finds %v", c.Name, found)
		}
	}
}

func TestNoTwoCommandsShareANameOrAKey(t *testing.T) {
	owners := map[string]string{}
	for _, c := range newRig(t, "").commands {
		claims := []string{"the name " + c.Name}
		for _, key := range slices.Concat(c.Keys, c.TimelineKeys) {
			claims = append(claims, key.String())
		}
		for _, key := range c.CtrlKeys {
			claims = append(claims, "Ctrl+"+key.String())
		}
		for _, claim := range claims {
			if other, taken := owners[claim]; taken {
				t.Errorf("%q and %q share %s", other, c.Name, claim)
			}
			owners[claim] = c.Name
		}
	}
}

func TestEveryCommandCanBeTriedFromEveryScreen(t *testing.T) {
	_, replayPath := played(t)
	commands := newRig(t, "").commands
	for screen, open := range map[string]func(*rig){
		"playing":  func(*rig) {},
		"paused":   func(r *rig) { r.frame(0, input.KeyEscape) },
		"standby":  func(r *rig) { r.leave(); r.comeBack() },
		"timeline": func(r *rig) { r.frame(0, input.KeyEscape, input.KeyLeft) },
		"rewind":   func(r *rig) { r.runByName("rewind") },
		"loop":     func(r *rig) { r.frame(0, input.KeyF2) },
		"results":  func(r *rig) { r.frame(17, input.KeyLeftShift) },
		"page":     func(r *rig) { r.runByName("settings") },
		"replay":   func(r *rig) { r.drop(replayPath) },
		"title":    func(r *rig) { r.runByName("title") },
	} {
		for _, c := range commands {
			t.Run(screen+"/"+c.Name, func(t *testing.T) {
				path := filepath.Join(t.TempDir(), "run.replay")
				r := newRig(t, runner(1), recordingIn(path))
				r.frame(100)
				open(r)
				r.runByName(c.Name)
				r.wait(50)
				r.frame(0, input.KeyEscape)
				testkit.Must(t, r.ShownError())
				if !r.onTitle() {
					r.wantVerified(path)
				}
			})
		}
	}
}

func TestWithNoRunEveryCommandIsHarmless(t *testing.T) {
	for _, c := range newRig(t, "").commands {
		r := newRig(t, "oops")
		r.runByName(c.Name)
		r.wait(20)
		r.wantOverlay("cannot start")
	}
}

func TestThePalettePausesAndItsTypingIsNoInput(t *testing.T) {
	r := newRig(t, runner(1))
	r.playTo(10)
	r.openPalette()
	r.wait(500)
	r.typeText("show the stats")
	r.wantOverlay("Show or hide the stats", "F3")
	r.wantHidden("Restart")
	r.frame(0, input.KeyEnter)
	r.wantOverlay("steps a frame")
	r.playTo(20)
	r.wantX(20)
	r.wantPrinted("")
}

func TestThePaletteWorksByMouseAndByGamepad(t *testing.T) {
	r := newRig(t, runner(1))
	r.frame(0, input.PadStart)
	r.choose("Find a command")
	r.click("Settings")
	r.wantOverlay("Game speed")

	r.frame(0, input.PadB)
	r.choose("Find a command")
	r.frame(0, input.PadDown, input.PadA)
	if !r.screens.isLive() {
		t.Errorf("Play on was not run:\n%s", r.overlayText())
	}
}

func TestThePaletteForgivesAndExplains(t *testing.T) {
	for query, want := range map[string]string{
		"  TREE state ": "Show or hide the state tree",
		"help":          "List the keys",
		"consle":        "Show or hide the console",
		"zzz":           "No command has those words",
		"rewind":        "That cannot be done from here",
	} {
		r := newRig(t, "", onTitle)
		r.openPalette()
		r.typeText(query)
		r.wantOverlay(want)
	}
}

func TestThePaletteTakesAnyLayoutAndPaste(t *testing.T) {
	r := newRig(t, "")
	r.openPalette()
	// On a French keyboard, the key in Q's place types an A.
	r.pending.Typed = []rune("aéЖ")
	r.frame(0, 'Q', '2', ';')
	r.wantOverlay("aéЖ")

	r.clipboard = "full\x1bscreen\r\n"
	r.frame(0, input.KeyLeftCtrl, input.KeyBackspace)
	r.frame(0, input.KeyLeftSuper, 'V')
	r.wantOverlay("full screen\n", "Fullscreen")

	r.clipboard = strings.Repeat("x", ui.MaxTextLength)
	r.frame(0, input.KeyLeftShift, input.KeyInsert)
	r.wantOverlay("full screen\n", "too long")
	r.frame(0, input.KeyEnter)
	if !r.window.Fullscreen {
		t.Error("the pasted command did not run")
	}
}

func TestTheToolsNeedNoFKeyAndNoCtrlWithTheArrows(t *testing.T) {
	r := newRig(t, walker)
	r.playTo(100)
	r.runByName("show state tree")
	r.runByName("move in tree")
	r.frame(0, input.KeyDown, input.KeyRight)
	r.wantOverlay("▼ hero")
	r.frame(0, input.KeyEscape)

	r.runByName("rewind")
	r.wait(500)
	r.frame(0, 'X')
	r.wait(500)
	r.wantOverlay("state at tick 70", "touched\nfalse")
	r.runByName("go to the start")
	r.wantOverlay("state at tick 0")
}

func TestAKeyThatACommandKeepsIsNoControlEvenIfTheFileSaysSo(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "settings.json", `{"version": 1, "bindings": {"left": ["q", "F3"], "right": ["Esc"]}}`)
	r := newRig(t, "function update() print(input.x) end", storingIn(dir))
	for _, key := range []input.Key{input.KeyF3, 'Q', input.KeyRight} {
		r.frame(17, key)
	}
	r.wantPrinted("0 -1 1")
}

func TestTheReleasesKeysAreStillReserved(t *testing.T) {
	commands := newRig(t, "").commands
	for key := input.KeySpace; key <= input.PadRightStick; key++ {
		isFKey := key >= input.KeyF1 && key <= input.KeyF12
		want := isFKey || slices.Contains([]input.Key{input.KeyEscape, input.KeyBackspace, input.PadStart, input.PadBack}, key)
		if commands.Reserves(key) != want || key.IsReserved() != want {
			t.Errorf("%v: reserved is %v, which takes a key from players or gives them one that has a job", key, !want)
		}
	}
}

func TestAPageFromThePaletteLeavesTheGamePaused(t *testing.T) {
	r := newRig(t, runner(1))
	r.runByName("settings")
	r.frame(0, input.KeyEscape)
	r.wantOverlay("Resume")
	if hint := r.keys.ofCommand(quitCommand); !strings.HasSuffix(hint, "+P, Quit") {
		t.Errorf("a command with no key has the hint %q", hint)
	}
}
