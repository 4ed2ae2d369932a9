package profile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// The release stored these of one small game: 41, 2042 with two mods, and 43 after a comment was added.
// In its daily mode it stored 26 and 19 with dates for seeds, and 7 with another seed.
const releasedScores = "testdata/v1/with-replays"

func copyOfReleasedScores(t *testing.T) string {
	dir := t.TempDir()
	testkit.Must(t, os.CopyFS(dir, os.DirFS(releasedScores)))
	return dir
}

func replayWithSeed(t *testing.T, dir string, seed int) string {
	paths, _ := filepath.Glob(filepath.Join(dir, "replays", fmt.Sprintf("*-seed%d-*", seed)))
	if len(paths) != 1 {
		t.Fatalf("seed %d has the replays %q", seed, paths)
	}
	return paths[0]
}

// releasedGame returns the scripts that scored 41.
func releasedGame(t *testing.T) *script.Program {
	history, err := replay.Load(replayWithSeed(t, releasedScores, 41), "")
	testkit.Must(t, err)
	return vm.Compile(history.Scripts(0))
}

// wantTables takes a line for each table: its points, and whatever else it has of a day, mods and ByText.
func wantTables(t *testing.T, all Scores, want ...string) {
	t.Helper()
	var got []string
	for table, scores := range all.ByTable() {
		var words []string
		for _, score := range scores {
			words = append(words, fmt.Sprint(score.Points))
		}
		words = append(append(words, table.Day), scores[0].Mods...)
		if scores[0].ByText {
			words = append(words, "by text")
		}
		got = append(got, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("got the tables %q, want %q", got, want)
	}
}

func TestReplaysTellTheTablesOfOldScores(t *testing.T) {
	dir := copyOfReleasedScores(t)
	open(t, dir).Close()
	p := open(t, dir)
	p.wantTold(t)
	wantTables(t, p.Scores(), "43 41", "2042 crow plums", "26 2026-12-26", "19 2026-12-19", "7")
	if got := p.Scores().In(Table{Rules: releasedGame(t).CodeFingerprint(), Mode: "plain"}); len(got) != 2 {
		t.Errorf("the game's own table has %+v", got)
	}
	for _, score := range p.Scores() {
		if p.ReplayOf(score) == "" {
			t.Errorf("%v has lost its replay", score.Points)
		}
	}
}

func TestOneGoodReplayWillDoForAllTheScoresOfItsText(t *testing.T) {
	dir := copyOfReleasedScores(t)
	testkit.Write(t, replayWithSeed(t, dir, 41), string(read(t, replayWithSeed(t, dir, 42))))
	testkit.Write(t, replayWithSeed(t, dir, 20261226), "damaged")
	testkit.Must(t, os.Remove(replayWithSeed(t, dir, 20261219)))
	testkit.Must(t, os.Remove(replayWithSeed(t, dir, 43)))
	p := open(t, dir)
	p.Flush()
	wantTables(t, p.Scores(), "41", "43 by text", "2042 crow plums", "26 2026-12-26", "19 2026-12-19", "7")
}

func TestOldScoresWithoutReplaysWaitForTheirScripts(t *testing.T) {
	stored := string(read(t, releasedScores, "scores.json"))
	dir := testkit.WriteAll(t, t.TempDir(), "scores.json", stored)
	otherGame := vm.Compile(testkit.Main(""))
	daily := rules.Declaration{Modes: []rules.Mode{{Name: "plain"}, {Name: "dated", Daily: true}}}
	after := func(program *script.Program, declared rules.Declaration) Scores {
		p := open(t, dir)
		p.PlaceOldScores(program, declared)
		p.Close()
		return open(t, dir).Scores()
	}

	wantTables(t, after(otherGame, rules.Declaration{}), "41 by text", "43 by text", "2042 by text", "26 19 7 by text")
	if string(read(t, dir, "scores.json")) != stored {
		t.Error("the file was written, with nothing new in it")
	}
	wantTables(t, after(otherGame, daily),
		"41 by text", "43 by text", "2042 by text", "26 2026-12-26 by text", "19 2026-12-19 by text", "7 by text")
	wantTables(t, after(releasedGame(t), daily), "41", "43 by text", "2042 by text", "26 2026-12-26", "19 2026-12-19", "7")
}

func TestTwoFullTablesThatAreOneLoseNothing(t *testing.T) {
	versions := []*script.Program{vm.Compile(testkit.Main("")), vm.Compile(testkit.Main("-- A comment."))}
	old := scoreList{Version: 1}
	for points := range 2 * TableSize {
		table := Table{Rules: versions[points%2].Fingerprint()}
		old.Scores = append(old.Scores, Score{Table: table, Points: float64(points), At: time.Unix(int64(points), 0)})
	}
	dir := t.TempDir()
	testkit.Must(t, writeJSON(filepath.Join(dir, "scores.json"), old))
	p := open(t, dir)
	for _, score := range old.Scores {
		testkit.Write(t, p.replayPath(score), "a run")
	}
	for _, program := range versions {
		p.PlaceOldScores(program, rules.Declaration{})
	}
	joined := Table{Rules: versions[0].CodeFingerprint()}
	p.recordNow(Score{Table: joined, Points: 100})
	p.recordNow(Score{Table: joined, Points: 5.5})

	scores := open(t, dir).Scores().In(joined)
	if len(scores) != len(old.Scores)+1 || scores[0].Points != 100 {
		t.Errorf("got %+v", scores)
	}
	for _, score := range old.Scores {
		if p.ReplayOf(score) == "" {
			t.Errorf("%v has lost its replay", score.Points)
		}
	}
}

func TestScoresOfVersionTwoOpenWhole(t *testing.T) {
	stored := read(t, "testdata", "v2", "scores.json")
	dir := testkit.WriteAll(t, t.TempDir(), "scores.json", string(stored))
	p := open(t, dir)
	wantTables(t, p.Scores(), "41", "43 by text", "2042 crow plums", "1026 2026-12-26 crow", "26 2026-12-26", "19 2026-12-19", "7")
	testkit.Must(t, writeJSON(filepath.Join(dir, "again.json"), p.scores.get()))
	if again := string(read(t, dir, "again.json")); again != strings.ReplaceAll(string(stored), "\r", "") {
		t.Errorf("it is written back as %s", again)
	}
}

func TestOnlyADateIsTheSeedOfADay(t *testing.T) {
	for seed, want := range map[int64]string{20261225: "2026-12-25", 20280229: "2028-02-29", 20260229: "", 12341212: "", 7: "", -20261225: "", 202612250: ""} {
		if got := DayOfSeed(seed); got != want {
			t.Errorf("%d gives %q, want %q", seed, got, want)
		}
	}
}
