package docs

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
	"windfall/host/tests/internal/program"
)

// reader does what a guide says, in a folder of its own.
type reader struct {
	t   *testing.T
	dir string
	// output is that of the last command.
	output string
}

func newReader(t *testing.T) *reader { return &reader{t: t, dir: t.TempDir()} }

func (r *reader) path(file string) string { return filepath.Join(r.dir, filepath.FromSlash(file)) }

func (r *reader) write(file, content string) { testkit.Write(r.t, r.path(file), content) }

func (r *reader) read(file string) string {
	r.t.Helper()
	content, err := os.ReadFile(r.path(file))
	testkit.Must(r.t, err)
	return string(content)
}

func (r *reader) windfall(args ...string) (exit int) {
	command := exec.Command("windfall", args...)
	command.Dir = r.dir
	output, err := command.CombinedOutput()
	r.output = string(output)
	return program.ExitCode(err)
}

func (r *reader) mustSucceed(args ...string) {
	r.t.Helper()
	if r.windfall(args...) != 0 {
		r.t.Fatalf("windfall %v gave %s", args, r.output)
	}
}

// launch is what a command that opens the window would play.
type launch struct {
	sources pack.Sources
	mode    string
}

// typeCommands follows a block of shell commands. It stops at one that would open the window, and returns what that names.
func (r *reader) typeCommands(block string) launch {
	r.t.Helper()
	for line := range strings.Lines(block) {
		switch words := strings.Fields(line); {
		case words[0] == "mkdir":
			testkit.Must(r.t, os.MkdirAll(r.path(words[len(words)-1]), 0o755))
		case words[0] == "cp" && strings.HasPrefix(words[1], "examples/"):
			r.write(words[2], testkit.Read(r.t, words[1]))
		case words[0] == "cp":
			r.write(words[2], r.read(words[1]))
		case words[0] == "windfall" && words[1] == "--start":
			return r.launchOf(words[2:])
		case words[0] == "windfall":
			r.mustSucceed(words[1:]...)
		default:
			r.t.Fatalf("the test cannot type %q", line)
		}
	}
	return launch{}
}

func (r *reader) launchOf(flags []string) launch {
	r.t.Helper()
	l := launch{sources: gametest.Sources()}
	for flag := range slices.Chunk(flags, 2) {
		switch name, value := flag[0], flag[1]; name {
		case "--mod":
			l.sources.Selection.Named = append(l.sources.Selection.Named, r.path(value))
		case "--scripts":
			l.sources.Rules = pack.Folder{Dir: r.path(value)}
		case "--mode":
			l.mode = value
		default:
			r.t.Fatalf("the test does not know the flag %s", name)
		}
	}
	return l
}

func (l launch) scripts(t *testing.T) pack.Scripts {
	t.Helper()
	reading := l.sources.Read()
	testkit.Must(t, reading.Err)
	return reading.Scripts
}

// start begins a run with no window. A warning fails the test.
func (l launch) start(t *testing.T, options gametest.Options) *gametest.Game {
	t.Helper()
	options.Mode = l.mode
	options.Warn = func(warning error) { t.Error(warning) }
	return gametest.Start(t, l.scripts(t), 1, options)
}

// stepUntil plays until a condition holds, which must be within half a minute of the game's time.
func stepUntil(t *testing.T, g *gametest.Game, what string, holds func() bool) {
	t.Helper()
	for range 1800 {
		if holds() {
			return
		}
		g.Step(1)
	}
	t.Fatalf("gave up waiting for %s", what)
}
