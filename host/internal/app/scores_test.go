package app

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/profile"
	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
)

func TestACommentKeepsTheTable(t *testing.T) {
	r := newRig(t, scorer)
	r.score(30)
	r.save("-- A comment.\n\n" + scorer)
	r.frame(0, input.KeyF5)
	r.score(20)
	r.wantOverlay("Number 2. Your best is 30")
}

func TestOnlyASaveThatChangesSomethingMakesPractice(t *testing.T) {
	const cheat = scorer + "function reloaded() state.lives = 9 end "
	for name, c := range map[string]struct {
		versions []string
		want     string
	}{
		"comments":           {[]string{scorer, scorer + "-- One.", "\n" + scorer}, "A new best!"},
		"code, and back":     {[]string{scorer, scorer + "x = 1", scorer}, "A new practice best!"},
		"code, then comment": {[]string{scorer, scorer + "x = 1", scorer + "x = 1 -- One."}, "A new practice best!"},
		"the state":          {[]string{cheat, cheat + "-- One."}, "A new practice best!"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, c.versions[0])
			for _, source := range c.versions[1:] {
				r.frame(50)
				r.save(source)
			}
			r.score(40)
			r.wantOverlay(c.want)
		})
	}
}

func TestAContinuedRunIsPracticeOnlyIfItsCodeChanged(t *testing.T) {
	for midway, want := range map[string]string{"-- A comment.": "A new best!", "x = 1": "A new practice best!"} {
		dir := t.TempDir()
		r := newRig(t, finisher, storingIn(dir))
		for _, source := range []string{finisher + midway, finisher} {
			r.frame(50)
			r.save(source)
		}
		testkit.Must(t, r.Close())

		r = newRig(t, "\n"+finisher, storingIn(dir), onTitle)
		r.choose("Continue", "Resume")
		r.score(40)
		r.wantOverlay(want)
	}
}

func TestAnOldScoreWithoutAReplayCountsUnderItsScriptsAndAfterAComment(t *testing.T) {
	stored := fmt.Sprintf(`{"version": 1, "scores": [{"rules": %q, "mode": "default", "score": 500}]}`, edit(finisher).Program.Fingerprint())
	for _, first := range []string{finisher, finisher + "x = 1"} {
		dir := testkit.WriteAll(t, t.TempDir(), "scores.json", stored)
		r := newRig(t, first, storingIn(dir), onTitle)
		r.save(finisher)
		r.wantOverlay("Best 500")
		testkit.Must(t, r.Close())

		r = newRig(t, finisher+"-- A comment.", storingIn(dir))
		r.score(20)
		r.wantOverlay("Number 2. Your best is 500")
	}
}

// finisher is scorer without its modes.
const finisher = `function update() if input.pressed.primary then game.finish { score = game.tick } end end `

func TestEachDayHasItsOwnTable(t *testing.T) {
	seed := int64(20260930)
	r := newRig(t, `game.declare { modes = { { name = "dated", daily = true } } }`+finisher, func(o *Options) {
		o.NextSetup = func(mode string) rules.Setup { return rules.Setup{Mode: mode, Seed: seed} }
	})
	// The first run began before midnight.
	r.now = time.Date(2026, 10, 1, 0, 1, 0, 0, time.UTC)
	r.score(50)
	r.wantOverlay("A new best for 30 Sep 2026!")
	for _, run := range []struct {
		seed   int64
		points int
		want   string
	}{{20261001, 30, "A new best today!"}, {7, 60, "A new best!"}, {20261001, 20, "Number 2. Your best today is 30"}} {
		seed = run.seed
		r.frame(0, input.KeyF5)
		r.score(run.points)
		r.wantOverlay(run.want)
	}
	r.choose("Title screen")
	r.wantOverlay("Best 30 today")
	r.choose("Scores")
	r.wantOverlay("30\nToday, 1 Oct 2026\n50\n30 Sep 2026\n60\nOther seeds")
}

// rigWithEarlierTables is on the scores page. The tables are of the first days of September, and each has that day's number as its score.
func rigWithEarlierTables(t *testing.T, count int) *rig {
	r := newRig(t, finisher, onTitle)
	for day := 1; day <= count; day++ {
		r.profile.Record(profile.Score{
			Table:  profile.Table{Rules: fmt.Sprint("rules ", day), Mode: rules.DefaultMode},
			Points: float64(day), At: time.Date(2026, 9, day, 12, 0, 0, 0, time.Local), Mods: []string{"crow", "plums"},
		})
	}
	r.choose("Scores")
	return r
}

func TestEarlierTablesAreOnePressAway(t *testing.T) {
	for device, press := range map[string]func(*rig){
		"keyboard": func(r *rig) { r.frame(0, input.KeyRight) },
		"gamepad":  func(r *rig) { r.frame(0, input.PadRight) },
		"mouse":    func(r *rig) { r.click("3 Sep 2026") },
	} {
		t.Run(device, func(t *testing.T) {
			r := rigWithEarlierTables(t, 3)
			r.wantOverlay("Your earlier scores are in the 3 other tables")
			press(r)
			r.wantOverlay("3 Sep 2026, with crow and plums\n1\n3\n")
		})
	}
}

func TestTheWheelReachesEveryTable(t *testing.T) {
	r := rigWithEarlierTables(t, 20)
	r.click("20 Sep 2026")
	r.pending.Wheel = -30
	r.frame(0)
	r.wantOverlay("\n1 Sep 2026\n1 Sep 2026, with crow and plums\n", "21 of 21")
}

func TestAJoinedTableShowsAllItsScores(t *testing.T) {
	var scores []string
	for points := range 14 {
		scores = append(scores, fmt.Sprintf(`{"rules": %q, "mode": "default", "score": %d}`, vm.Compile(testkit.Main(finisher)).CodeFingerprint(), 100+points))
	}
	dir := testkit.WriteAll(t, t.TempDir(), "scores.json", `{"version": 2, "scores": [`+strings.Join(scores, ",")+`]}`)
	r := newRig(t, finisher, storingIn(dir), onTitle)
	r.choose("Scores")
	r.mark("Watch", input.KeyLeft)
	r.wantOverlay("\n14\n100\n")
}

func TestTablesAreNamedByDateAndModsAndNoTwoAlike(t *testing.T) {
	var all profile.Scores
	add := func(rules string, practice bool, mods []string, times ...string) {
		for _, when := range times {
			at, err := time.ParseInLocation("2006-01-02 15:04", when, time.Local)
			testkit.Must(t, err)
			all = append(all, profile.Score{Table: profile.Table{Rules: rules, Practice: practice}, Mods: mods, At: at})
		}
	}
	add("now", true, []string{"crow"}, "2020-01-01 10:00")
	add("a", true, nil, "2026-12-25 10:00")
	add("a", false, []string{"crow", "plums"}, "2026-12-19 10:00", "2026-12-12 10:00")
	add("b", false, slices.Repeat([]string{strings.Repeat("é", 100)}, 9), "2026-11-30 10:00", "2026-12-02 10:00")
	add("c", false, []string{"x", "y", "z"}, "2025-12-02 10:00", "2026-12-01 10:00")
	add("d", false, nil, "2026-10-01 14:05")
	add("e", false, nil, "2026-10-01 09:30")
	add("f", false, nil, "2026-10-01 09:30")

	var got []string
	lister := tableLister{current: profile.Table{Rules: "now"}, mods: []string{"crow"}, today: "2026-12-26"}
	for _, table := range lister.list(all.ByTable()) {
		got = append(got, table.name())
	}
	want := []string{
		"These rules, with crow",
		"These rules, practice, with crow",
		"12 to 19 Dec 2026, with crow and plums",
		"30 Nov to 2 Dec 2026, with " + strings.Repeat("é", 39) + "… and 8 more",
		"2 Dec 2025 to 1 Dec 2026, with x, y and z",
		"1 Oct 2026, until 14:05",
		"1 Oct 2026, until 09:30 (1)",
		"1 Oct 2026, until 09:30 (2)",
		"25 Dec 2026, practice",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s", strings.Join(got, "\n"))
	}
}
