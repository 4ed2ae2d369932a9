// Package desktop runs programs on a private X server, and works them as a player would.
// No two desktops share a display, a sound device or a config folder, so their tests may run side by side.
package desktop

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"windfall/host/internal/profile"
	"windfall/host/internal/testkit"
)

// timeout is so long that only a test that fails waits it out.
const timeout = 60 * time.Second

// Desktop is an X server with one program on it.
type Desktop struct {
	T testing.TB
	X *xgb.Conn
	// Scripts is a folder for rules, and Config is the user's config folder.
	Scripts, Config string
	// Dir and Env are those of the programs that are started.
	Dir string
	Env []string

	// These belong to the program that was started last.
	Window         xproto.Window
	Stdout, Stderr Output
	Process        *os.Process
	// Exited gets the exit code, and is then closed.
	Exited chan int
}

// New returns a desktop of the size of the game's field.
func New(t testing.TB) *Desktop { return NewOfSize(t, 1280, 720) }

// NewOfSize returns a desktop with no sound device. It lasts until the test ends.
func NewOfSize(t testing.TB, width, height int) *Desktop {
	if runtime.GOOS != "linux" {
		t.Skip("the window tests need Linux")
	}
	testkit.Tool(t, "xdotool")
	display := startServer(t, width, height)

	d := &Desktop{T: t, Scripts: filepath.Join(t.TempDir(), "my rules"), Config: t.TempDir(), Dir: t.TempDir()}
	d.Env = append(os.Environ(), "DISPLAY="+display, "WAYLAND_DISPLAY=", "XDG_SESSION_TYPE=x11", "XDG_CONFIG_HOME="+d.Config)
	d.useALSAConfig("")
	xgb.Logger.SetOutput(io.Discard) // It complains that Xvfb asks for no authority.
	var err error
	d.X, err = xgb.NewConnDisplay(display)
	testkit.Must(t, err)
	t.Cleanup(d.X.Close)
	return d
}

// startServer lets Xvfb choose a free display, and returns its name.
func startServer(t testing.TB, width, height int) string {
	screen := fmt.Sprintf("%dx%dx24", width, height)
	server := exec.Command(testkit.Tool(t, "Xvfb"), "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset")
	stdout, err := server.StdoutPipe()
	testkit.Must(t, err)
	testkit.Must(t, server.Start())
	t.Cleanup(func() {
		server.Process.Signal(os.Interrupt)
		server.Wait()
	})
	number, err := bufio.NewReader(stdout).ReadString('\n')
	testkit.Must(t, err)
	return ":" + strings.TrimSpace(number)
}

// ForSubtest returns the same desktop for another test, with no program on it.
func (d *Desktop) ForSubtest(t testing.TB) *Desktop {
	return &Desktop{T: t, X: d.X, Scripts: d.Scripts, Config: d.Config, Dir: d.Dir, Env: slices.Clone(d.Env)}
}

// Save writes a file in the rules folder.
func (d *Desktop) Save(file, source string) {
	testkit.Write(d.T, filepath.Join(d.Scripts, file), source)
}

// SaveAll writes scripts in the rules folder.
func (d *Desktop) SaveAll(scripts map[string][]byte) {
	for file, source := range scripts {
		d.Save(file, string(source))
	}
}

// GameDir returns the folder of the player's files for the desktop's rules, if those are a game with no name.
func (d *Desktop) GameDir() string {
	return profile.UnnamedGameDir(filepath.Join(d.Config, "windfall"), d.Scripts)
}

// SavePlayerFile writes one of the built-in game's files, such as settings.json.
func (d *Desktop) SavePlayerFile(file, content string) {
	testkit.Write(d.T, filepath.Join(d.Config, "windfall", file), content)
}

// Await waits until done reports true, and ends the test if it never does.
func (d *Desktop) Await(what string, done func() bool) {
	d.T.Helper()
	deadline := time.Now().Add(timeout)
	for !done() {
		if time.Now().After(deadline) {
			d.T.Fatalf("gave up waiting for %s\nstdout ends: %s\nstderr ends: %s", what, d.Stdout.Tail(500), d.Stderr.Tail(10_000))
		}
		time.Sleep(2 * time.Millisecond)
	}
}

// AwaitText waits until the program has printed some text.
func (d *Desktop) AwaitText(in *Output, part string) {
	d.T.Helper()
	d.Await(fmt.Sprintf("%q", part), func() bool { return strings.Contains(in.String(), part) })
}
