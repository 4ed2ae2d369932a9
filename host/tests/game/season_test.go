package game

import (
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/replay"
	"windfall/host/internal/savedata"
	"windfall/host/internal/testkit"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm/script"
	"windfall/host/tests/internal/gametest"
)

func withMod(t *testing.T, source string) *script.Program {
	return gametest.Compile(gametest.Shipped(t, gametest.WriteMod(t, source)))
}

func TestAWholeSeasonFitsIn400KBAndVerifies(t *testing.T) {
	t.Parallel()
	// The bot may lose any one season, and this one must go to its end.
	program := withMod(t, `require("events").on("step", function() state.lives = 3 end) `+gametest.FewPictures)
	g := gametest.StartProgram(t, program, 1, gametest.Options{Mode: "season", Bot: true, KeepHistory: true, Warn: func(err error) { t.Error(err) }})
	path := filepath.Join(t.TempDir(), "run.replay")
	recorder, err := g.Run().History().RecordIn(path)
	testkit.Must(t, err)
	g.Step(60_000)
	testkit.Must(t, recorder.Close())
	g.Want(gametest.Numbers{"wave.number": 12})

	history, err := replay.Load(path, path)
	testkit.Must(t, err)
	t.Log(history.End().Tick, "ticks in", history.Size(), "bytes")
	if !history.Finished || history.Size() > 400_000 || g.Number("perks") == 0 {
		t.Errorf("%d ticks with %v perks take %d bytes", history.End().Tick, g.Number("perks"), history.Size())
	}
	_, err = timeline.Verify(history, func(int) error { return nil })
	testkit.Must(t, err)
}

// A reload restores the state in a fresh VM, as a rewind and Continue do.
func TestASeasonThatIsRestoredAnywhereGoesOnAlike(t *testing.T) {
	t.Parallel()
	program := withMod(t, `
		local tuning = require "tuning"
		tuning.season_mode.seconds, tuning.season_mode.boss_seconds, tuning.lives = 5, 16, 9
		tuning.basket.capacity, tuning.heap.pour.per_second = 1, 6
		tuning.practice = { wave = 8, points = 1e6 }
		require("events").on("measure", function()
			local season = state.season_mode
			print(state.open_page and state.open_page.name or state.basket.heap.poured and "pour"
				or season.fight and season.fight.attack and "attack" or "wave")
		end)`)
	var now string
	var restoredIn []string
	plain := gametest.StartProgram(t, program, 2, gametest.Options{Mode: "season", Bot: true})
	restored := gametest.StartProgram(t, program, 2, gametest.Options{Mode: "season", Bot: true, Print: func(line string) { now = line }})
	for plain.Progress().Tick < 2000 {
		before := now
		for steps := 0; steps < 70 && now == before; steps++ {
			plain.Step(1)
			restored.Step(1)
		}
		testkit.Must(t, restored.Reload(program))
		restoredIn = append(restoredIn, now)
		if plain.Summary().Hash != restored.Summary().Hash || !reflect.DeepEqual(plain.Scene().Game, restored.Scene().Game) {
			t.Fatalf("at tick %d, in a %s, the runs or their pictures differ", plain.Progress().Tick, now)
		}
	}
	for _, moment := range []string{"wave", "attack", "pour", "market"} {
		if !slices.Contains(restoredIn, moment) {
			t.Errorf("it was never restored in a %s", moment)
		}
	}
}

func TestALessonIsShownOnlyOnceEver(t *testing.T) {
	t.Parallel()
	program := withMod(t, `local last
		require("events").on("input", function()
			-- One that is cut off within a second comes again.
			local text = state.shown_lesson and state.shown_lesson.shown > 1 and require("lessons").prompt()
			if text and text ~= last then print(text) end
			last = text
		end)`)
	var shown []string
	options := gametest.Options{Bot: true, Print: func(line string) { shown = append(shown, line) }}
	first := gametest.StartProgram(t, program, 1, options)
	first.Step(1200)
	options.Saved = savedata.Values(first.Summary().Saved)
	gametest.StartProgram(t, program, 1, options).Step(1200)
	if different := slices.Compact(slices.Sorted(slices.Values(shown))); len(shown) < 3 || len(different) < len(shown) {
		t.Errorf("two runs showed %q", shown)
	}
}

func TestEditingThePracticeStartsTheRunAfresh(t *testing.T) {
	t.Parallel()
	const practice = `require("tuning").practice = { wave = 7, boss = "owl", perks = { "wide" } }`
	g := gametest.Start(t, gametest.Shipped(t), 1, gametest.Options{Mode: "season"})
	g.Step(30)
	testkit.Must(t, g.Reload(withMod(t, practice)))
	g.Want(gametest.Numbers{"wave.number": 7, "wave.clock": 0, "perks": 1, "season_mode.fight.phase": 1})

	g.Step(30)
	testkit.Must(t, g.Reload(withMod(t, practice+` require("tuning").season_mode.boss_seconds = 77`)))
	g.Want(gametest.Numbers{"wave.clock": 0.5, "season_mode.wave_plan.seconds": 77})

	testkit.Must(t, g.Reload(withMod(t, "")))
	g.Want(gametest.Numbers{"wave.number": 1, "perks": 0})
}

func TestNoPerkIsNamedOutsideItsOwnEntry(t *testing.T) {
	t.Parallel()
	names := strings.Join(gametest.NamesIn(t, "perks"), "|")
	mention := regexp.MustCompile(`(?:perks|perk_memory)\.(` + names + `)\b|"(` + names + `)"`)
	entryStart := regexp.MustCompile(`^(?:perks\.(\w+) = \{|local function)`)
	for file, source := range gametest.Shipped(t) {
		entry := ""
		for line := range strings.Lines(string(source)) {
			code, _, _ := strings.Cut(line, "--")
			if start := entryStart.FindStringSubmatch(code); start != nil {
				entry = start[1]
			}
			for _, found := range mention.FindAllStringSubmatch(code, -1) {
				// A function in a family's file may read the tuning of the perk that it is written for.
				isItsHelper := entry == "" && strings.Contains(code, "tuning."+found[0])
				if !strings.HasPrefix(file, "content/perks/") || found[1] != entry && !isItsHelper || found[2] != "" {
					t.Errorf("%s names a perk: %s", file, line)
				}
			}
		}
	}
}

func TestCheckReachesAllThatAModAddsToTheSeason(t *testing.T) {
	const preamble = `local function fail() error("reached") end local late = { step = function() if state.wave.clock > 1 then fail() end end } `
	for name, entry := range map[string]string{
		"boss":   `require("season.bosses").m = { act = 3, title = "", text = "", wave = { seconds = 4 }, phases = { {}, { on = { step = fail } } } }`,
		"act":    `require("season.acts").m = { act = 3, title = "", patterns = { "stream" }, on = late }`,
		"order":  `require("season.orders").m = { text = "", first_wave = 9, is_met = fail }`,
		"graft":  `require("season.grafts").m = { title = "", text = "", icon = "apple", on = late }`,
		"basket": `require("season.baskets").m = { title = "", text = "", feat = "landowner", on = late }`,
		"year":   `table.insert(require("season.years"), { text = "", on = late })`,
		"perk":   `require("perks").m = { rarity = "rare", on = late }`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const quickly = `local season = require("tuning").season_mode season.orders.first_seconds, season.boss_seconds = 0, 7 `
			findings := gametest.FindingsIn(t, "season", gametest.Sources(gametest.WriteMod(t, quickly+preamble+entry)), 480)
			if len(findings) != 1 || !strings.Contains(findings[0], "m.lua:1: reached") {
				t.Errorf("got %q", findings)
			}
		})
	}
}

func TestCheckFindsNothingInTheRulesFromWaveToWave(t *testing.T) {
	t.Parallel()
	const shortWaves = `require("tuning").wave.seconds = 2`
	findings := gametest.FindingsIn(t, "harvest", gametest.Sources(gametest.WriteMod(t, shortWaves)), 900)
	if findings != nil {
		t.Error(findings)
	}
}

func TestAPerkThatIsAddedDuringARunIsHeard(t *testing.T) {
	t.Parallel()
	const mod = `require("events").on("step", function()
		if game.tick ~= 5 then return end
		require("perks").late = { on = { input = function() state.lives = 9 end } }
		require("build").add("late")
	end)`
	g := gametest.StartProgram(t, withMod(t, mod), 1, gametest.Options{})
	g.Step(10)
	g.Want(gametest.Numbers{"lives": 9})
}
