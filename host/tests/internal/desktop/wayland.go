package desktop

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"

	"github.com/jezek/xgb/xproto"

	"windfall/host/internal/testkit"
)

// StartWeston makes the programs that are started later use Wayland. It returns the windows that are its
// monitors, which lie side by side. Super+F2 goes to an empty workspace, and Super+F1 comes back.
func (d *Desktop) StartWeston(monitors, width, height int) []xproto.Window {
	// The path of a socket has to be shorter than a test's own folder may be.
	dir, err := os.MkdirTemp("", "weston")
	testkit.Must(d.T, err)
	d.T.Cleanup(func() { os.RemoveAll(dir) })
	config := filepath.Join(dir, "weston.ini")
	testkit.Write(d.T, config, "[shell]\nnum-workspaces=2\npanel-position=none\nstartup-animation=none\nbackground-color=0xff0000ff\n")
	d.Env = append(d.Env, "XDG_RUNTIME_DIR="+dir)

	weston := d.command(testkit.Tool(d.T, "weston"), "--backend=x11-backend.so", "--use-pixman", "--socket=wayland", "--config="+config,
		"--output-count="+strconv.Itoa(monitors), "--width="+strconv.Itoa(width), "--height="+strconv.Itoa(height))
	weston.Env = slices.DeleteFunc(slices.Clone(d.Env), func(variable string) bool { return variable == "WAYLAND_DISPLAY=" })
	testkit.Must(d.T, weston.Start())
	d.T.Cleanup(func() {
		weston.Process.Signal(syscall.SIGTERM)
		weston.Wait()
	})
	d.Env = append(d.Env, "WAYLAND_DISPLAY=wayland", "XDG_SESSION_TYPE=wayland")

	var windows []xproto.Window
	d.Await("Weston's monitors", func() bool {
		windows = d.ShownWindows()
		return len(windows) == monitors
	})
	for i, window := range windows {
		d.Xdotool("windowmove", strconv.Itoa(int(window)), strconv.Itoa(i*width), "0")
	}
	for _, d.Window = range windows {
		d.AwaitColor(Blue)
	}
	return windows
}
