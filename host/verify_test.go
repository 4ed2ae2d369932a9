package host

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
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
