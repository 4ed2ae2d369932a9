package host

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm"
)

func TestVerifyShowsProgressOnlyOnATerminal(t *testing.T) {
	whole, err := os.ReadFile("testdata/replays/v1/bot.replay")
	testkit.Must(t, err)
	path := filepath.Join(t.TempDir(), "start.replay")
	testkit.Write(t, path, string(whole[:21_000]))
	for _, onTerminal := range []bool{true, false} {
		var stdout, stderr bytes.Buffer
		env := &environment{ctx: context.Background(), stdout: &stdout, stderr: &stderr, onTerminal: onTerminal}
		testkit.Must(t, (&verifyCommand{File: path}).Run(env))
		shownAndCleared := regexp.MustCompile(`^\rverifying: 0%, tick 0 of \d+.*\r +\rwindfall: `).MatchString(stderr.String())
		if shownAndCleared != onTerminal || strings.Contains(stderr.String(), "\r") != onTerminal {
			t.Errorf("on a terminal %v: %q", onTerminal, stderr.String())
		}
	}
}

func TestVerifyCallsARunPracticeOnlyIfAnEditChangedItsCode(t *testing.T) {
	const source = "function init() end function update() end "
	for added, want := range map[string]string{"-- A comment.": `"practice":false`, "x = 1": `"practice":true`} {
		run, err := timeline.Start(vm.Compile(testkit.Main(source)), rules.Setup{Mode: rules.DefaultMode}, true, nil)
		testkit.Must(t, err)
		path := filepath.Join(t.TempDir(), "edited.replay")
		recorder, err := run.History().RecordIn(path)
		testkit.Must(t, err)
		testkit.Must(t, run.Step(timeline.Step{DT: timeline.FixedDT}, nil))
		testkit.Must(t, run.Reload(vm.Compile(testkit.Main(source+added)), false, nil))
		testkit.Must(t, recorder.Close())

		var output bytes.Buffer
		env := &environment{ctx: context.Background(), stdout: &output, stderr: &output}
		testkit.Must(t, (&verifyCommand{File: path, JSON: true}).Run(env))
		if !strings.Contains(output.String(), want) {
			t.Errorf("after %q was added, want %s in %s", added, want, output.String())
		}
	}
}
