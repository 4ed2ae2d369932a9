package game

import (
	"os"
	"path/filepath"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/replay"
	"windfall/host/internal/testkit"
	"windfall/host/internal/timeline"
	"windfall/host/tests/internal/gametest"
)

const measuring = `
	game.font("Latin", { fallback = { "japanese" } })
	function init() state.total = 0 end
	function update()
		state.width = game.measure("aあ", { font = "Latin", size = 10 })
		state.total = state.total + state.width
	end`

func readRules(t *testing.T, dir string, mods ...string) pack.Reading {
	t.Helper()
	sources := gametest.Sources(mods...)
	sources.Rules = pack.Folder{Dir: dir}
	reading := sources.Read()
	testkit.Must(t, reading.Err)
	return reading
}

func TestAFontsMetricsChangeByAReloadAndAreReplayedWithoutIt(t *testing.T) {
	t.Parallel()
	dir := testkit.WriteAll(t, t.TempDir(), "main.lua", testkit.MainLua(measuring),
		"assets/latin.OTF", testkit.BlockFont(500, "a").OTF(), "assets/japanese.ttc", testkit.TTC(testkit.BlockFont(1000, "あ")))
	path := filepath.Join(t.TempDir(), "run.replay")
	g := gametest.Start(t, readRules(t, dir).Scripts, 1, gametest.Options{KeepHistory: true})
	recorder, err := g.Run().History().RecordIn(path)
	testkit.Must(t, err)
	g.Step(40)
	testkit.Write(t, filepath.Join(dir, "assets/latin.OTF"), testkit.BlockFont(800, "a").OTF())
	g.Step(10)
	g.Want(gametest.Numbers{"width": 15})
	testkit.Must(t, g.Reload(gametest.Compile(readRules(t, dir).Scripts)))
	g.Step(50)
	g.Want(gametest.Numbers{"total": 50*15 + 50*18})
	testkit.Must(t, recorder.Close())
	testkit.Must(t, os.RemoveAll(dir))

	history, err := replay.Load(path, "the run")
	testkit.Must(t, err)
	_, err = timeline.Verify(history, func(int) error { return nil })
	testkit.Must(t, err)
	// Playing on from the past is both a rewind and Continue.
	for _, c := range []struct{ tick, total float64 }{{100, 50*15 + 51*18}, {45, 46 * 15}} {
		testkit.Must(t, g.Open(history, int(c.tick)))
		g.Playhead().PlayOn()
		g.Step(1)
		g.Want(gametest.Numbers{"total": c.total})
	}
}

func TestAZippedModBringsAFontToTextThatIsNotItsOwn(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "main.lua", testkit.MainLua(`function init() state.width = game.measure("あ") end`))
	mod := filepath.Join(t.TempDir(), "translation.zip")
	testkit.Write(t, mod, testkit.Zip(t, "main.lua", `game.font("japanese", { everywhere = true })`,
		"assets/Japanese.ttf", testkit.BlockFont(2000, "あ").TTF()))
	gametest.Start(t, readRules(t, dir, mod).Scripts, 1, gametest.Options{}).Want(gametest.Numbers{"width": 48})
}

func TestAFontThatNoScriptNamesLeavesTheScoreTableAlone(t *testing.T) {
	font := testkit.BlockFont(500, "a").TTF()
	dir := testkit.WriteAll(t, t.TempDir(), "main.lua", testkit.MainLua(measuring))
	fingerprint := func() string { return gametest.Compile(readRules(t, dir).Scripts).CodeFingerprint() }
	before := fingerprint()
	if testkit.WriteAll(t, dir, "assets/spare.ttf", font); fingerprint() != before {
		t.Error("a spare font changes the rules")
	}
	if testkit.WriteAll(t, dir, "assets/japanese.ttf", font); fingerprint() == before {
		t.Error("a fallback does not change the rules")
	}
}
