package share

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"windfall/host/internal/pack"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

var (
	red   = color.RGBA{R: 255, A: 255}
	green = color.RGBA{G: 255, A: 255}
	blue  = color.RGBA{B: 255, A: 255}
)

// machine has a built-in red apple and pear, a game and some mods.
type machine struct {
	t *testing.T
	pack.Sources
}

func newMachine(t *testing.T, main string, pathsAndContents ...string) *machine {
	m := &machine{t: t}
	fruit := &fstest.MapFile{Data: []byte(testkit.PNG(t, 4, 4, red))}
	m.Embedded = fstest.MapFS{"assets/apple.png": fruit, "assets/pear.png": fruit}
	m.Rules.Dir = testkit.WriteAll(t, t.TempDir(), append(pathsAndContents, "main.lua", testkit.MainLua(main))...)
	return m
}

func (m *machine) write(file, content string) { testkit.WriteAll(m.t, m.Rules.Dir, file, content) }

func (m *machine) addMod(name string, pathsAndContents ...string) {
	m.Named = append(m.Named, testkit.WriteAll(m.t, filepath.Join(m.t.TempDir(), name), pathsAndContents...))
}

func (m *machine) compile() *script.Program {
	reading := m.Read()
	testkit.Must(m.t, reading.Err)
	return vm.Compile(reading.Scripts)
}

func (m *machine) start() *timeline.Run {
	run, err := timeline.Start(m.compile(), rules.Setup{}, true, nil)
	testkit.Must(m.t, err)
	return run
}

// record returns a whole replay of what play does, and checks that it verifies.
func (m *machine) record(play func(*timeline.Run, *Recording)) *replay.History {
	path := filepath.Join(m.t.TempDir(), "run.replay")
	run := m.start()
	recording, err := Record(run, SourcesOf(m.Read()), path)
	testkit.Must(m.t, err)
	play(run, recording)
	leftOut, err := recording.Close()
	testkit.Must(m.t, errors.Join(append(leftOut, err)...))
	return verified(m.t, read(m.t, path))
}

// store records a few steps among the player's files, and returns the run's path.
func (m *machine) store(store *Store, name string) string {
	path := filepath.Join(filepath.Dir(store.dir), "runs", name)
	testkit.Must(m.t, os.MkdirAll(filepath.Dir(path), 0o755))
	run := m.start()
	collector := NewCollector(run, store)
	recorder, err := run.History().RecordIn(path)
	testkit.Must(m.t, err)
	collector.Use(SourcesOf(m.Read()))
	step(m.t, run, 3)
	collector.CatchUp()
	testkit.Must(m.t, recorder.Close())
	return path
}

func step(t *testing.T, run *timeline.Run, count int) {
	for range count {
		testkit.Must(t, run.Step(timeline.Step{DT: timeline.FixedDT}, nil))
	}
	_, err := run.Checkpoint()
	testkit.Must(t, err)
}

func read(t *testing.T, path string) []byte {
	content, err := os.ReadFile(path)
	testkit.Must(t, err)
	return content
}

func verified(t *testing.T, content []byte) *replay.History {
	t.Helper()
	history, err := replay.Read(bytes.NewReader(content))
	testkit.Must(t, err)
	_, err = timeline.Verify(history, func(int) error { return nil })
	testkit.Must(t, err)
	return history
}

func wantCarried(t *testing.T, history *replay.History, want ...string) {
	t.Helper()
	var got []string
	for _, asset := range history.Assets() {
		if asset.Content != nil {
			got = append(got, asset.Path)
		}
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("the replay carries %v, want %v", got, want)
	}
}

func wantColor(t *testing.T, art Art, name string, want color.RGBA) {
	t.Helper()
	pixels, _, err := art.Assets.Sprite(name)
	testkit.Must(t, err)
	if got := pixels.RGBAAt(0, 0); got != want {
		t.Errorf("the sprite %s is %v, want %v", name, got, want)
	}
}

func wantScripts(t *testing.T, scripts pack.Scripts, want ...string) {
	t.Helper()
	if got := slices.Sorted(maps.Keys(scripts)); !slices.Equal(got, want) {
		t.Errorf("the replay has the scripts %q, want %q", got, want)
	}
}

func drawing(sprites ...string) string {
	return `function snapshot() return { { x = 0, y = 0, sprite = "` + strings.Join(sprites, `" }, { x = 0, y = 0, sprite = "`) + `" } } end`
}

func TestAReplayCarriesWhatItUsedAndIsNotBuiltIn(t *testing.T) {
	picture, sound := testkit.PNG(t, 8, 8, green), testkit.SteadyWAV(0.01, 0.5, 0.5)
	m := newMachine(t, `
		local font = game.font("blocks")
		game.sprite("sheet", { frame_width = 4, frame_height = 4 })
		game.sprite("ground", { frame_width = 4, frame_height = 4 })
		function init() state.ticks = 0 state.map = game.tilemap(1, 1) end
		function update()
			state.ticks = state.ticks + 1
			if state.ticks == 2 then game.play("beep") game.music("tune") game.loop("hum") end
		end
		function snapshot()
			return {
				{ x = 0, y = 0, sprite = "apple" }, { x = 0, y = 0, sprite = "pear" }, { x = 0, y = 0, sprite = "nothing" }, { x = 0, y = 0, sprite = "sheet", frame = 2 },
				{ x = 0, y = 0, shape = "tiles", map = state.map, sheet = "ground" }, { x = 0, y = 0, text = "a", font = "blocks" },
				{ shape = "group", items = { { x = 0, y = 0, sprite = state.ticks == 3 and "Sub/" .. "PLUM" or "apple" } } },
			}
		end`,
		"game.json", `{"name": "cave", "title": "Cave Hop", "version": "1.2"}`,
		"assets/apple.png", testkit.PNG(t, 4, 4, red), "assets/sheet.png", picture, "assets/ground.png", picture,
		"assets/sub/plum@2x.png", picture, "assets/unused.png", picture, "assets/blocks.ttf", testkit.BlockFont(500, "a").TTF(),
		"assets/beep.wav", sound, "assets/tune.wav", sound, "assets/hum.wav", sound, "assets/unheard.wav", sound)
	m.addMod("skin", "mod.json", `{"version": "2.0"}`, "assets/pear.png", testkit.PNG(t, 4, 4, blue))
	history := m.record(func(run *timeline.Run, _ *Recording) { step(t, run, 5) })

	wantCarried(t, history, "beep.wav", "blocks.ttf", "ground.png", "hum.wav", "pear.png", "sheet.png", "sub/plum@2x.png", "tune.wav")
	if got := Describe(history); got != "Cave Hop, with skin" || !slices.Equal(ModsOf(history), []replay.Mod{{Name: "skin", Version: "2.0"}}) {
		t.Errorf("the replay names %q and the mods %v", got, ModsOf(history))
	}

	// The friend's own apple must not get into the replay.
	friend := newMachine(t, "", "assets/apple.png", picture)
	art := ArtOf(history, "", friend.Read().Assets)
	wantColor(t, art, "apple", red)
	wantColor(t, art, "pear", blue)
	wantColor(t, art, "sub/plum", green)
	_, soundErr := art.Assets.Sound("tune")
	_, fontErr := art.Assets.Font("blocks")
	testkit.Must(t, errors.Join(soundErr, fontErr, art.Lack))
}

func TestARepaintedSpriteAndALoopsNewSoundAreCarried(t *testing.T) {
	m := newMachine(t, drawing("plum"), "assets/plum.png", testkit.PNG(t, 4, 4, green), "assets/beep.wav", testkit.SteadyWAV(0.01, 1, 1))
	history := m.record(func(run *timeline.Run, recording *Recording) {
		step(t, run, 10)
		recording.CatchUp()
		testkit.Must(t, os.Remove(filepath.Join(m.Rules.Dir, "assets", "plum.png")))
		m.write("assets/plum@2x.png", testkit.PNG(t, 8, 8, blue))
		m.write("main.lua", testkit.MainLua(`function update() game.play("beep") end`))
		recording.Use(SourcesOf(m.Read()))
		loop := run.LoopRange(10, 5)
		loop.Resimulate(m.compile())
		for ended := (*script.Program)(nil); ended == nil; {
			var err error
			ended, err = loop.Work()
			testkit.Must(t, err)
		}
	})
	wantCarried(t, history, "beep.wav", "plum@2x.png")
	wantColor(t, ArtOf(history, "", pack.Assets{}), "plum", blue)
}

func TestScriptsThatNothingCanRequireAreLeftOut(t *testing.T) {
	const main = `function init() state.level = require("levels." .. 1) end`
	m := newMachine(t, main, "levels/1.lua", "return 1", "levels/2.lua", "return (",
		"diary.lua", "-- private", "later.lua", "return function() return 5 end", "tools.lua", "return 7")
	m.addMod("extra", "main.lua", "", "notes.lua", "-- private")
	first := []string{"[extra] main.lua", "[mods]", "levels/1.lua", "levels/2.lua", "main.lua"}
	wantCode := m.compile().CodeFingerprint()

	history := m.record(func(run *timeline.Run, _ *Recording) {
		reload := func(file, source string) {
			m.write(file, source)
			testkit.Must(t, run.Reload(m.compile(), false, nil))
			step(t, run, 2)
		}
		execute := func(statement string) {
			branch, err := run.Fork()
			testkit.Must(t, err)
			testkit.Must(t, errors.Join(branch.Execute(statement), branch.Commit()))
		}
		step(t, run, 2)
		reload("diary.lua", "-- still private")
		execute(`state.tool = require("tools")`)
		// The rewind voids that statement, and the file that it brought.
		_, err := run.Seek(1, nil)
		testkit.Must(t, err)
		step(t, run, 1)
		reload("main.lua", testkit.MainLua(main+` function update() state.later = require("later") end`))
		// The state still holds a function of the file that this no longer requires.
		reload("main.lua", testkit.MainLua(main+` function update() state.five = state.later() end`))
		reload("tools.lua", "return 8")
		execute(`state.tool = require("tools")`)
		step(t, run, 2)
	})
	wantScripts(t, history.Scripts(0), first...)
	wantScripts(t, history.Scripts(len(history.Edits)), slices.Sorted(slices.Values(append(first, "later.lua", "tools.lua")))...)
	if got := vm.Compile(history.Scripts(0)).CodeFingerprint(); got != wantCode {
		t.Errorf("the replay's rules are %s, and were %s", got, wantCode)
	}
}

func TestACopyOfEachEarlierVersionStillVerifies(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testkit.Repository(), "host", "testdata", "replays", "*", "*.replay"))
	if len(paths) == 0 {
		t.Fatal("there are no golden replays")
	}
	for _, path := range paths {
		original, err := replay.Load(path, path)
		testkit.Must(t, err)
		content, _, err := CopyFile(path)
		testkit.Must(t, err)
		copied, err := replay.Read(bytes.NewReader(content))
		testkit.Must(t, err)
		// Playing a long one through would take seconds. The hashes on the way to the end are checked all the same.
		run, err := timeline.Open(copied, original.End().Tick)
		for arrived := false; err == nil && !arrived; {
			arrived, err = run.Seek(original.End().Tick, nil)
		}
		if err != nil || run.Divergence() != nil || copied.End() != original.End() {
			t.Errorf("the copy of %s ends at %v, and not %v: %v", path, copied.End(), original.End(), err)
		}
	}
}

func TestStoredRunsShareOneCopyOfTheirArt(t *testing.T) {
	noise := testkit.PaintedPNG(t, 100, 100, func(x, y int) color.NRGBA {
		return color.NRGBA{G: 255, B: uint8(x * x * x * y * y % 251), A: 255}
	})
	m := newMachine(t, drawing("plum"), "assets/plum.png", noise)
	store := StoreIn(t.TempDir())
	m.store(store, "1.replay")
	path := m.store(store, "2.replay")
	kept, _ := os.ReadDir(store.dir)
	if size := len(read(t, path)); len(kept) != 1 || size > len(noise)/4 {
		t.Errorf("the store has %d files, and a run takes %d bytes beside a sprite of %d", len(kept), size, len(noise))
	}

	// The run is watched and shared as it was played, though the sprite has changed since.
	m.write("assets/plum.png", testkit.PNG(t, 4, 4, blue))
	stored := verified(t, read(t, path))
	wantColor(t, ArtOf(stored, path, m.Read().Assets), "plum", green)
	content, leftOut, err := CopyFile(path)
	testkit.Must(t, errors.Join(append(leftOut, err)...))
	wantColor(t, ArtOf(verified(t, content), "", pack.Assets{}), "plum", green)

	// Away from its store, it makes do with what is installed, or else says what it lacks.
	wantColor(t, ArtOf(stored, "", m.Read().Assets), "plum", blue)
	testkit.WantError(t, ArtOf(stored, "", pack.Assets{}).Lack, "does not carry 1 file (plum.png)", "Share the replay")
	testkit.Write(t, filepath.Join(store.dir, kept[0].Name()), "damaged")
	_, leftOut, _ = CopyFile(path)
	testkit.WantError(t, errors.Join(leftOut...), "does not carry plum.png", "no longer on this machine")
}

func TestPruningKeepsWhatAnyReplayNeeds(t *testing.T) {
	m := newMachine(t, drawing("plum"))
	store := StoreIn(t.TempDir())
	var runs []string
	for i, ink := range []color.RGBA{green, blue, {A: 255}} {
		m.write("assets/plum.png", testkit.PNG(t, 4, 4, ink))
		runs = append(runs, m.store(store, fmt.Sprint(i, ".replay")))
	}
	pruneTo := func(paths ...string) int {
		store.Prune(func() ([]string, error) { return paths, nil })
		kept, _ := os.ReadDir(store.dir)
		return len(kept)
	}
	if got := pruneTo(); got != 3 {
		t.Errorf("%d of 3 files that were just used are left", got)
	}
	files, _ := filepath.Glob(filepath.Join(store.dir, "*"))
	for _, file := range files {
		testkit.Must(t, os.Chtimes(file, time.Time{}, time.Now().Add(-2*gracePeriod)))
	}
	newer := testkit.WriteAll(t, t.TempDir(), "newer", "\x89WINDFALL REPLAY\n\x63\x00", "notes", "no replay")
	if got := pruneTo(filepath.Join(newer, "newer")); got != 3 {
		t.Errorf("%d of 3 files are left beside a replay that cannot be read", got)
	}
	if got := pruneTo(runs[1], filepath.Join(newer, "notes")); got != 1 {
		t.Errorf("%d files are left for one run", got)
	}
	wantColor(t, ArtOf(verified(t, read(t, runs[1])), runs[1], pack.Assets{}), "plum", blue)
}

func TestAnOlderReplaySaysOnceThatItLacksSomething(t *testing.T) {
	m := newMachine(t, "", "assets/damaged.png", "no picture")
	m.addMod("plums", "main.lua", "")
	art := ArtOf(m.start().History(), "", m.Read().Assets)
	var warnings []error
	warn := art.Warner(func(err error) { warnings = append(warnings, err) })
	for _, name := range []string{"plum", "stone", "damaged"} {
		_, _, err := art.Assets.Sprite(name)
		warn(fmt.Errorf("sprite %q: %w", name, err))
	}
	if len(warnings) != 2 {
		t.Fatalf("the warnings are %q", warnings)
	}
	testkit.WantError(t, warnings[0], "an older one", "with plums")
	testkit.WantError(t, warnings[1], "damaged.png is damaged")
}

// crafted returns a replay that carries any files.
func crafted(t *testing.T, files map[string][]byte) (content []byte, leftOut []error) {
	history := newMachine(t, "").start().History()
	path := filepath.Join(t.TempDir(), "crafted.replay")
	sharer := &replay.Sharer{Fetch: func(asset replay.Asset) ([]byte, error) { return files[asset.Path], nil }}
	recorder, err := history.ShareIn(path, sharer)
	testkit.Must(t, err)
	for _, file := range slices.Sorted(maps.Keys(files)) {
		history.NameAsset(file, replay.Sum{})
	}
	testkit.Must(t, recorder.Close())
	return read(t, path), sharer.LeftOut()
}

func TestAStrangersAssetsHaveTheLimitsOfAMods(t *testing.T) {
	content, _ := crafted(t, testkit.Files("wide.png", testkit.PNG(t, 20_000, 1, red), "font.ttf", "no font", "sound.ogg", "no sound",
		"empty.png", "", "main.lua", "print(1)", "../up.png", testkit.PNG(t, 1, 1, red)))
	history := verified(t, content)
	wantCarried(t, history, "empty.png", "font.ttf", "main.lua", "sound.ogg", "wide.png")
	assets := ArtOf(history, "", pack.Assets{}).Assets
	_, _, err := assets.Sprite("wide")
	testkit.WantError(t, err, "wide.png is 20000×1 pixels, and the limit is")
	_, _, err = assets.Sprite("empty")
	testkit.WantError(t, err, "empty.png is empty")
	_, err = assets.Font("font")
	testkit.WantError(t, err, "font.ttf is damaged")
	_, err = assets.Sound("sound")
	testkit.WantError(t, err, "sound.ogg is damaged")

	many := map[string][]byte{}
	for i := range pack.MaxFiles + 1 {
		many[fmt.Sprint(i, ".png")] = []byte{}
	}
	content, _ = crafted(t, many)
	_, err = replay.Read(bytes.NewReader(content))
	testkit.WantError(t, err, "more than 10000 sprites")
}

func TestAnAssetBeyondTheLimitIsOnlyNamed(t *testing.T) {
	content, leftOut := crafted(t, map[string][]byte{"huge.wav": make([]byte, replay.MaxCarriedBytes+1), "small.png": []byte("x")})
	testkit.WantError(t, errors.Join(leftOut...), "does not carry huge.wav", "more than 128 MiB")
	wantCarried(t, verified(t, content), "small.png")
}
