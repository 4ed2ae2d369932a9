package game

import (
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/replay"
	"windfall/host/internal/testkit"
	"windfall/host/internal/timeline"
	"windfall/host/tests/internal/gametest"
)

// twoFrames is Aseprite's data for a picture of 16×8 pixels.
const twoFrames = `{ "frames": {
	"a": { "frame": { "x": 0, "y": 0, "w": 8, "h": 8 }, "duration": 100 },
	"b": { "frame": { "x": 8, "y": 0, "w": 8, "h": 8 }, "duration": 200 }
	}, "meta": { "size": { "w": 16, "h": 8 }, "frameTags": [ { "name": "run", "from": 0, "to": 1, "direction": "forward" } ] } }`

func sheetGame(t *testing.T, main string) pack.Sources {
	sources := gametest.Sources()
	sources.Rules = pack.Folder{Dir: testkit.WriteAll(t, t.TempDir(), "main.lua", testkit.MainLua(main),
		"assets/strip.png", testkit.PNG(t, 32, 8, color.White), "assets/hero.png", testkit.PNG(t, 16, 8, color.White), "assets/hero.json", twoFrames)}
	return sources
}

func TestSheetsAreRecordedAndChangeOnlyByAReload(t *testing.T) {
	sources := sheetGame(t, `
		local strip, hero = game.sprite("strip", { frame_width = 8 }), game.sprite("hero", { pixels = true })
		function init() state.sum = 0 end
		function update() state.sum = state.sum + 100 * strip.frames + hero:frame("run", game.tick / 60) end
		function snapshot() return { { sprite = "strip", frame = strip.frames, x = 0, y = 0 } } end`)
	first := sources.Read().Scripts
	g := gametest.Start(t, first, 1, gametest.Options{KeepHistory: true})
	path := filepath.Join(t.TempDir(), "run.replay")
	recorder, err := g.Run().History().RecordIn(path)
	testkit.Must(t, err)
	g.Step(18)
	g.Want(gametest.Numbers{"sum": 18*400 + 6*1 + 12*2})

	testkit.WriteAll(t, sources.Rules.Dir, "assets/strip.png", testkit.PNG(t, 32, 8, color.Black), "assets/hero.json", strings.ReplaceAll(twoFrames, "\n", "\r\n  "))
	if changes := gametest.Compile(sources.Read().Scripts).Changes(gametest.Compile(first)); len(changes) > 0 {
		t.Errorf("repainting changed %v", changes)
	}
	testkit.WriteAll(t, sources.Rules.Dir, "assets/strip.png", testkit.PNG(t, 48, 8, color.White), "assets/hero.json", strings.Replace(twoFrames, "100", "9000", 1))
	testkit.Must(t, g.Reload(gametest.Compile(sources.Read().Scripts)))
	g.Step(10)
	g.Want(gametest.Numbers{"sum": 7230 + 10*601})
	testkit.Must(t, recorder.Close())

	testkit.Must(t, os.RemoveAll(sources.Rules.Dir))
	history, err := replay.Load(path, "the run")
	testkit.Must(t, err)
	_, err = timeline.Verify(history, func(int) error { return nil })
	testkit.Must(t, err)
	for tick, frames := range map[int]int{9: 4, 28: 6} {
		testkit.Must(t, g.Open(history, tick))
		g.Playhead().FinishSeek()
		if frame := g.Scene().Game[0].Frame; frame.Index != frames-1 || frame.Sheet.IsMissing {
			t.Errorf("tick %d shows %+v", tick, frame)
		}
	}
}

func TestAModReplacesOrRedeclaresASheet(t *testing.T) {
	sources := sheetGame(t, `
		local hero = game.sprite "hero"
		game.sprite("strip", { frame_width = 8 })
		function init() state.width, state.seconds = hero.frame_width, hero.tags.run.duration end
		function snapshot() return { { sprite = "strip", frame = 4, x = 0, y = 0 } } end`)
	sources.Selection.Named = []string{testkit.WriteAll(t, filepath.Join(t.TempDir(), "fine"),
		"assets/hero@4x.png", testkit.PNG(t, 64, 32, color.White), "assets/strip.png", testkit.PNG(t, 20, 20, color.White),
		"main.lua", `game.sprite("strip", { frame_width = 10, frame_height = 10 })`)}
	g := gametest.Start(t, sources.Read().Scripts, 1, gametest.Options{})
	g.Want(gametest.Numbers{"width": 8, "seconds": 0.3})
	if source := g.Scene().Game[0].Frame.Source; source.String() != "(10,10)-(20,20)" {
		t.Errorf("the mod's frame is at %v", source)
	}
}

func TestCheckFindsAMissingSheetAndAWrongFrame(t *testing.T) {
	findings := gametest.Findings(t, sheetGame(t, `
		game.sprite("strip", { frame_width = 8 })
		game.sprite("herro", { frame_width = 8 })
		function snapshot() return { { sprite = "strip", frame = game.tick + 1, x = 0, y = 0 } } end`), 10)
	for _, want := range []string{`from 1 to 4 for the sprite "strip", but it is 5`, `sprite "herro": there is no such`} {
		if !slices.ContainsFunc(findings, func(finding string) bool { return strings.Contains(finding, want) }) {
			t.Errorf("%q is not among %q", want, findings)
		}
	}
}
