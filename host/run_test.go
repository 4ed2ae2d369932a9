package host

import (
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/alecthomas/kong"

	"windfall/host/internal/testkit"
)

func TestRunTellsOnlyATerminalThatItWroteTheReplay(t *testing.T) {
	rules := testkit.WriteAll(t, t.TempDir(), "main.lua", testkit.MainLua(""))
	for _, onTerminal := range []bool{true, false} {
		path := filepath.Join(t.TempDir(), "best.replay")
		var command runCommand
		parser, err := kong.New(&command)
		testkit.Must(t, err)
		_, err = parser.Parse([]string{"--scripts", rules, "--ticks", "2", "--record", path})
		testkit.Must(t, err)
		var stdout, stderr strings.Builder
		env := &environment{ctx: t.Context(), builtin: fstest.MapFS{}, stdout: &stdout, stderr: &stderr, onTerminal: onTerminal}
		testkit.Must(t, command.Run(env))
		if strings.Contains(stderr.String(), "wrote "+path) != onTerminal || strings.Contains(stdout.String(), "wrote") {
			t.Errorf("on a terminal %v: printed %q, and said %q", onTerminal, stdout.String(), stderr.String())
		}
	}
}
