package profile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"windfall/host/internal/savedata"
	"windfall/host/internal/testkit"
)

// playedRun is a run in a copy of the game of its own.
type playedRun struct {
	t       *testing.T
	profile *Profile
	name    string
	start   savedata.Set
	saving  *SavingRun
}

func beginRun(t *testing.T, dir, name string) *playedRun {
	p := Open(dir)
	t.Cleanup(p.Close)
	return &playedRun{t, p, name, p.Saved(), p.SaveFor(name, p.Saved())}
}

// continued returns the run after a new launch.
func (r *playedRun) continued() *playedRun {
	again := beginRun(r.t, r.profile.dir, r.name)
	again.start = r.start
	again.saving = again.profile.SaveFor(r.name, r.start)
	return again
}

// keep has the run's only write be to the key k, or with "-" be none.
func (r *playedRun) keep(value string) {
	var writes savedata.Set
	if value != "-" {
		writes.Game = savedata.Values{"k": savedata.Value(value)}
	}
	<-r.saving.Keep(writes)
}

func TestRunsThatOverlapKeepEachOthersProgress(t *testing.T) {
	// Each step is a run, what it has written by then, and what the disk must then hold. A run begins at its first step, and "+" continues it.
	for name, steps := range map[string]string{
		"one run":                        `a 8 8 | a 6 6 | a - 5 | a  | a+  | a - 5`,
		"a later run built on it":        `a 8 8 | b 20 20 | a+ 8 20 | a 9 20 | a - 20 | a 8 20 | a 25 25 | a 26 26 | a 10 26`,
		"a later run spent it":           `a 8 8 | b 5 5 | a+ 8 5 | a 9 5 | a - 5 | a 8 5`,
		"both earned the same":           `b - 5 | a 8 8 | b 8 8 | a - 8`,
		"a later run changed nothing":    `a 8 8 | b - 8 | a+ 8 8 | a - 5`,
		"a later run deleted it":         `a 8 8 | b  | a+ 8 | a 9 `,
		"times get shorter":              `b - 5 | a 3 3 | b 4 3 | b 2 2 | a 2.5 2`,
		"words cannot be compared":       `b - 5 | a "x" "x" | b "y" "x"`,
		"tables are joined":              `a {"n":1} {"n":1} | b - {"n":1} | a {"n":2,"x":true} {"n":2,"x":true} | b {"n":4,"y":true} {"n":4,"x":true,"y":true} | a {"n":1} {"n":4,"x":true,"y":true}`,
		"a field that one has used up":   `a {"key":1} {"key":1} | b - {"key":1} | a {"key":1,"x":1} {"key":1,"x":1} | b {} {"x":1}`,
		"a list is the first one's":      `b - 5 | a [1] [1] | b [2] [1]`,
		"the later run is rewound alone": `a 8 8 | b 20 20 | b - 8`,
	} {
		dir := testkit.WriteAll(t, t.TempDir(), savedFile, `{"version":1,"game":{"k":5}}`)
		runs := map[string]*playedRun{}
		for step := range strings.SplitSeq(steps, " | ") {
			words := append(strings.Split(step, " "), "")
			run, continues := strings.CutSuffix(words[0], "+")
			if runs[run] == nil {
				runs[run] = beginRun(t, dir, run)
			} else if continues {
				runs[run] = runs[run].continued()
			}
			runs[run].keep(words[1])
			if got := Inspect(dir).Saved().Game["k"]; string(got) != words[2] {
				t.Errorf("%s: after %q the disk has %q", name, step, got)
			}
		}
	}
}

func TestAContinuedRunWritesAgainWhatADamagedFileHasLost(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), savedFile, `{"version":1,"game":{"k":5}}`)
	run := beginRun(t, dir, "a")
	run.keep("8")
	testkit.Write(t, filepath.Join(dir, savedFile), "{")
	run.continued().keep("8")
	if got := Inspect(dir).Saved().Game["k"]; got != "8" {
		t.Errorf("the disk has %q", got)
	}
}

func TestOnlyRunsThatCanBeContinuedKeepTheirMarks(t *testing.T) {
	p := Open("")
	for i := range 3 * KeptRuns {
		name := fmt.Sprintf(runNameFormat, i, OriginOf("elsewhere"))
		if i < 2 {
			name = fmt.Sprintf(runNameFormat, i, UsualOrigin)
		}
		p.SaveFor(name, p.Saved()).Keep(savedata.Set{Game: savedata.Values{"k": savedata.Encode(i)}})
	}
	if runs := p.saved.get().Runs; len(runs) != KeptRuns+1 || runs[KeptRuns].Run != "000001-game.replay" {
		t.Errorf("the marks are %v", runs)
	}
}

func TestSavedDataAndOptionsOfVersionOneOpenWhole(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{savedFile, "options.json"} {
		testkit.Write(t, filepath.Join(dir, name), string(read(t, "testdata", "v1", name)))
	}
	p := Open(dir)
	defer p.Close()
	const saved = `{"game":{"coins":3,"odd":{"[7]":{"[bytes]":"ff"},"[list]":[1,null,3],"empty":{}},"runs":2},"mods":{"plums & pears":{"best":1.5}}}`
	const options = `{"game":{"color":"tomato","hollow":true,"size":1.5},"mods":{"plums & pears":{"speed":2}}}`
	if p.Saved().String() != saved || p.Options().String() != options || len(p.TakeProblems()) > 0 {
		t.Errorf("the files hold\n%s\n%s", p.Saved(), p.Options())
	}
	// The marks still tell that the last run's coins are its own.
	start := p.Saved().ChangedAt(savedata.Key{Name: "coins"}, "2")
	p.SaveFor("000002-5b82b56f.replay", start).Keep(savedata.Set{})
	if coins := p.Saved().Game["coins"]; coins != "2" {
		t.Errorf("after a rewind there are %s coins", coins)
	}
}

func TestWrongSavedDataIsSaidAndNeverLost(t *testing.T) {
	for content, want := range map[string]struct{ problem, keptAs string }{
		`{"version":1,"game":{"coins":`:                        {"set aside as saved.json.damaged-1", ".damaged-1"},
		"{\"version\":1,\"game\":{\n\"coins\": 12x\n}}":        {"line 2", ".damaged-1"},
		`{"game":{"coins":1}}`:                                 {"no version", ".damaged-1"},
		`{"version":1,"game":{"coins":1e999}}`:                 {"1e999 is ignored in game.coins", ".damaged-1"},
		`{"version":1,"gaem":{"coins":1}}`:                     {`did you mean "game"`, ".damaged-1"},
		`{"version":1,"game":[],"mods":{"a":1},"runs":[7,{}]}`: {"[] is ignored in game", ".damaged-1"},
		`{"version":2,"game":{"coins":1}}`:                     {"newer Windfall", ""},
	} {
		dir := testkit.WriteAll(t, t.TempDir(), savedFile, content)
		run := beginRun(t, dir, "a")
		run.keep("1")
		if problems := fmt.Sprint(run.profile.TakeProblems()); !strings.Contains(problems, want.problem) {
			t.Errorf("%s gives the problems %s", content, problems)
		}
		if kept := string(read(t, dir, savedFile+want.keptAs)); kept != content || run.profile.Saved().String() != `{"game":{"k":1}}` {
			t.Errorf("%s is kept as %s, and the data is %s", content, kept, run.profile.Saved())
		}
	}
}

func TestAFailedWriteIsSaidOnceAndTriedAgain(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), savedFile, `{"version":1,"game":{"k":5}}`)
	testkit.Must(t, os.Chmod(filepath.Join(dir, savedFile), 0o444))
	first := beginRun(t, dir, "a")
	for i := range 10 {
		first.keep(fmt.Sprint(10 + i))
	}
	p := first.profile
	p.RefreshSaved()
	p.Flush()
	<-p.SaveFor("b", p.Saved()).Keep(savedata.Set{Game: savedata.Values{"k": p.Saved().Game["k"] + "0"}})
	if problems := p.TakeProblems(); len(problems) != 1 || !strings.Contains(problems[0].Message, "read-only") || len(p.saved.unsaved) != 2 {
		t.Errorf("there are the problems %v, and %d changes wait", problems, len(p.saved.unsaved))
	}
	testkit.Must(t, os.Chmod(filepath.Join(dir, savedFile), 0o644))
	p.Retry()
	p.Flush()
	if got := Inspect(dir).Saved().Game["k"]; got != "190" {
		t.Errorf("the disk has %s", got)
	}
}
