package app

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/editor"
	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/profile"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/script"
)

// fromDisk makes the app begin with the rules in a folder, and some mods.
func fromDisk(dir string, mods ...string) func(*Options) {
	return func(o *Options) {
		sources := pack.Sources{Embedded: os.DirFS(dir), Rules: pack.Folder{Dir: dir}, Selection: pack.Selection{Named: mods}}
		o.First = editOf(sources.Read(), &script.Program{})
	}
}

// pretendEditor stands in for an installed gedit, and keeps the arguments of each start.
type pretendEditor struct {
	starts []string
	ended  chan error
}

func (r *rig) installEditor() *pretendEditor {
	e := &pretendEditor{ended: make(chan error, 1)}
	r.editor.system = editor.System{
		Getenv: func(string) string { return "" },
		LookPath: func(name string) (string, error) {
			if name != "gedit" {
				return "", os.ErrNotExist
			}
			return name, nil
		},
		Start: func(command editor.Command) (<-chan error, error) {
			e.starts = append(e.starts, strings.Join(command.Args[1:], " "))
			return e.ended, nil
		},
	}
	return e
}

func (e *pretendEditor) wantStarts(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(e.starts, want) {
		t.Errorf("the editor was started with %q, want %q", e.starts, want)
	}
}

// clickWords clicks the middle of some words, in the first line on screen that has them.
func (r *rig) clickWords(words string) {
	r.t.Helper()
	for _, item := range r.hostItems() {
		before, _, found := strings.Cut(item.Content, words)
		if !found {
			continue
		}
		var canvas ui.Canvas
		width := func(s string) float32 { return canvas.Width(s, ui.Style{Size: item.H, Font: item.Font}) }
		offset := width(before) + width(words)/2
		offset -= width(item.Content) * map[scene.Align]float32{scene.Center: 0.5, scene.Right: 1}[item.Align]
		r.pending.Pointer = input.PointerAt(float64(item.Current.X+offset*item.Current.Scale), float64(item.Current.Y))
		r.frame(400, input.MouseLeft)
		return
	}
	r.t.Fatalf("cannot see %q in:\n%s", words, r.overlayText())
}

func TestAClickOrAKeyOpensAFaultAndItsCallers(t *testing.T) {
	rules := testkit.WriteAll(t, t.TempDir(), "main.lua", runner(1), "my lib.lua", "\nreturn function() error('boom') end")
	mod := filepath.Join(t.TempDir(), "-c.lua")
	testkit.Write(t, mod, "local fail = require 'my lib'\n\nfunction update() if game.tick == 3 then fail() end end")
	r := newRig(t, "", fromDisk(rules, mod))
	e := r.installEditor()
	r.wait(200)
	r.wantOverlay("my lib.lua:2: boom", "press Ctrl+E")
	e.wantStarts(t)

	r.withCtrl('E')
	r.clickWords("-c.lua:3")
	r.clickWords("boom")
	e.wantStarts(t, "+2 "+filepath.Join(rules, "my lib.lua"), "+3 "+mod)

	e.ended <- errors.New("exit status 1")
	r.frame(0)
	r.wantOverlay("gedit could not open", "exit status 1")
}

func TestAClickOnAWarningOpensItAndIsNoPressInTheGame(t *testing.T) {
	rules := testkit.WriteAll(t, t.TempDir(), "main.lua", runner(1)+"\n-- caf\xe9")
	r := newRig(t, "", fromDisk(rules))
	e := r.installEditor()
	r.clickWords("main.lua:9")
	r.wait(100)
	r.wantPrinted("")

	r.frame(20_000)
	r.wantHidden("main.lua:9")
	r.withCtrl('E')
	opened := "+9 " + filepath.Join(rules, "main.lua")
	e.wantStarts(t, opened, opened)
}

func TestOnlyAFileInTheFolderOfTheRulesOrOfAModCanBeOpened(t *testing.T) {
	top := testkit.WriteAll(t, t.TempDir(), "rules/main.lua", runner(1), "other.lua", "", "zipped.zip", testkit.Zip(t, "main.lua", ""))
	r := newRig(t, "", fromDisk(filepath.Join(top, "rules"), filepath.Join(top, "zipped.zip")))
	for line, want := range map[string]bool{
		"called from main.lua:1": true, "[zipped] main.lua:1": false, "[absent] main.lua:1": false, "gone.lua:1": false,
		"../other.lua:1": false, filepath.Join(top, "other.lua") + ":1": false,
	} {
		if _, found := r.editor.FindLink(line); found != want {
			t.Errorf("%s: a link is %v, want %v", line, found, want)
		}
	}
}

func TestAReplaysScriptOpensOnlyIfItIsTheOneOnDisk(t *testing.T) {
	for source, wantStarts := range map[string]int{runner(2): 1, "-- another game": 0} {
		recorded := newRig(t, runner(1))
		rules := testkit.WriteAll(t, t.TempDir(), "main.lua", source)
		r := newRig(t, "", fromDisk(rules), func(o *Options) { o.Replay = recorded.history() })
		e := r.installEditor()
		r.editor.Open(script.Place{File: "main.lua", Line: 2})
		if len(e.starts) != wantStarts {
			t.Errorf("with %q on disk, the editor got %q", source, e.starts)
		}
	}
}

func TestAnEditorThatIsMissingIsToldOfAndAnotherCanBeChosen(t *testing.T) {
	rules := testkit.WriteAll(t, t.TempDir(), "main.lua", "oops")
	r := newRig(t, "", fromDisk(rules))
	e := r.installEditor()
	r.profile.ChangeSettings(func(s *profile.Settings) { s.Editor = "ed" })
	r.withCtrl('E')
	if got := r.errors[len(r.errors)-1].Error(); !strings.Contains(got, filepath.Join(rules, "main.lua")+" at line 1: ed is not installed") {
		t.Errorf("the warning is %q", got)
	}

	r.runByName("choose editor")
	r.mark("Editor", input.KeyLeft)
	r.wantOverlay("Files open in gedit")
	r.withCtrl('E')
	e.wantStarts(t, "+1 "+filepath.Join(rules, "main.lua"))
}
