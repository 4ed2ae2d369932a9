// Package program lets tests run windfall as a process of its own.
package program

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"windfall/host"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
)

// Main runs a package's tests with the test binary on the PATH as windfall, and as each of some other commands.
// Call it from TestMain.
func Main(m *testing.M, others map[string]func()) {
	commands := map[string]func(){"windfall": Windfall}
	maps.Copy(commands, others)
	testscript.Main(m, commands)
}

// Windfall is the program. An exported game is a copy of the test binary, so give this to Main under the game's name too.
func Windfall() { os.Exit(host.Main(os.Args[1:], os.DirFS(testkit.Repository()))) }

// ExitCode returns that of a process, given the error of running it. It is -1 if the process did not run.
func ExitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	if err != nil {
		return -1
	}
	return 0
}

// Verdict is what windfall verify --json prints, as far as tests need it.
type Verdict struct {
	session.Summary
	Practice bool `json:"practice"`
}

// Verify runs windfall verify on a replay, and ends the test if that fails.
func Verify(t testing.TB, path string) Verdict {
	t.Helper()
	var stderr strings.Builder
	command := exec.Command("windfall", "verify", "--json", path)
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &stderr)
	}
	var verdict Verdict
	testkit.Must(t, json.Unmarshal(out, &verdict))
	return verdict
}
