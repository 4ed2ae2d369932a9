package host

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"windfall/host/internal/testkit"
)

// patience is only ever waited out by a test that fails.
const patience = 60 * time.Second

// desktop is a private X server with one program on it.
type desktop struct {
	t       testing.TB
	display string
	x       *xgb.Conn
	window  xproto.Window
	scripts string
	config  string
	// dir and env are those of the programs that are launched.
	dir string
	env []string

	stdout, stderr transcript
	process        *os.Process
	exited         chan int
}

// transcript is output that can be read while it is written.
type transcript struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.buffer.Write(p)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.buffer.String()
}

func (t *transcript) Len() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.buffer.Len()
}

func (t *transcript) end(bytes int) string {
	all := t.String()
	return all[max(len(all)-bytes, 0):]
}

func newDesktop(t testing.TB) *desktop { return newDesktopOfSize(t, 1280, 720) }

func newDesktopOfSize(t testing.TB, width, height int) *desktop {
	if runtime.GOOS != "linux" {
		t.Skip("the window tests need Linux")
	}
	testkit.Tool(t, "xdotool")
	server := exec.Command(testkit.Tool(t, "Xvfb"), "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", width, height), "-nolisten", "tcp", "-noreset")
	announcement, err := server.StdoutPipe()
	testkit.Must(t, err)
	testkit.Must(t, server.Start())
	t.Cleanup(func() {
		server.Process.Signal(os.Interrupt)
		server.Wait()
	})
	number, err := bufio.NewReader(announcement).ReadString('\n')
	testkit.Must(t, err)

	d := &desktop{t: t, display: ":" + strings.TrimSpace(number), scripts: filepath.Join(t.TempDir(), "my rules"), config: t.TempDir(), dir: t.TempDir()}
	d.env = append(os.Environ(), "DISPLAY="+d.display, "WAYLAND_DISPLAY=", "XDG_SESSION_TYPE=x11", "XDG_CONFIG_HOME="+d.config)
	d.soundTo(os.DevNull)
	xgb.Logger.SetOutput(io.Discard) // it complains that Xvfb asks for no authority
	d.x, err = xgb.NewConnDisplay(d.display)
	testkit.Must(t, err)
	t.Cleanup(d.x.Close)
	return d
}

// soundTo hides the machine's audio devices. With os.DevNull there is none at
// all; any other file gets the raw output.
func (d *desktop) soundTo(file string) {
	config := filepath.Join(d.t.TempDir(), "alsa.conf")
	if file == os.DevNull {
		testkit.Write(d.t, config, "")
	} else {
		testkit.Write(d.t, config, fmt.Sprintf(`pcm.!default { type file; slave.pcm { type null }; file %q; format "raw" }`, file))
	}
	d.env = append(d.env, "ALSA_CONFIG_PATH="+config, "PULSE_SERVER=unix:"+config, "JACK_NO_START_SERVER=1")
}

func (d *desktop) save(file, source string) {
	testkit.Write(d.t, filepath.Join(d.scripts, file), source)
}

func (d *desktop) saveAll(scripts map[string][]byte) {
	for file, source := range scripts {
		d.save(file, string(source))
	}
}

func (d *desktop) play(flags ...string) {
	d.launch("windfall", append([]string{"play", "--start", "--scripts", d.scripts}, flags...)...)
}

func (d *desktop) start(name string, args ...string) {
	program := exec.Command(name, args...)
	program.Dir, program.Env, program.Stdout, program.Stderr = d.dir, d.env, &d.stdout, &d.stderr
	program.WaitDelay = patience // or a child that it leaves behind would hold its output open for ever
	testkit.Must(d.t, program.Start())
	exited := make(chan int, 1)
	d.process, d.exited = program.Process, exited
	go func() {
		exited <- exitCode(program.Wait())
		close(exited)
	}()
	d.t.Cleanup(func() {
		program.Process.Kill()
		if <-exited; strings.Contains(d.stderr.String(), "DATA RACE") {
			d.t.Error(d.stderr.String())
		}
	})
}

// launch returns once the program's window is up and has the keyboard.
func (d *desktop) launch(name string, args ...string) {
	d.start(name, args...)
	d.await("a window", func() bool {
		d.window = d.windows()["Windfall"]
		return d.window != 0 && xproto.SetInputFocusChecked(d.x, xproto.InputFocusParent, d.window, 0).Check() == nil
	})
}

// windows returns those that are on screen and have a title, by that.
func (d *desktop) windows() map[string]xproto.Window {
	tree, err := xproto.QueryTree(d.x, d.root()).Reply()
	testkit.Must(d.t, err)
	shown := map[string]xproto.Window{}
	for _, window := range tree.Children {
		attributes, gone := xproto.GetWindowAttributes(d.x, window).Reply()
		title, goneSince := xproto.GetProperty(d.x, false, window, xproto.AtomWmName, xproto.GetPropertyTypeAny, 0, 100).Reply()
		if gone == nil && goneSince == nil && attributes.MapState == xproto.MapStateViewable && len(title.Value) > 0 {
			shown[string(title.Value)] = window
		}
	}
	return shown
}

func (d *desktop) root() xproto.Window { return xproto.Setup(d.x).DefaultScreen(d.x).Root }

func (d *desktop) await(what string, done func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatalf("gave up waiting for %s\nstdout ends: %s\nstderr ends: %s", what, d.stdout.end(500), d.stderr.end(10_000))
		}
	}
}

func (d *desktop) awaitText(in *transcript, part string) {
	d.t.Helper()
	d.await(fmt.Sprintf("%q", part), func() bool { return strings.Contains(in.String(), part) })
}

func (d *desktop) xdotool(args ...string) {
	d.t.Helper()
	command := exec.Command("xdotool", args...)
	command.Env = d.env
	if out, err := command.CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool %v: %v\n%s", args, err, out)
	}
}

func (d *desktop) atom(name string) xproto.Atom {
	reply, err := xproto.InternAtom(d.x, false, uint16(len(name)), name).Reply()
	testkit.Must(d.t, err)
	return reply.Atom
}

// close asks as a window manager's close button does, and returns the exit code.
func (d *desktop) close() int {
	d.t.Helper()
	request := xproto.ClientMessageEvent{
		Format: 32, Window: d.window, Type: d.atom("WM_PROTOCOLS"),
		Data: xproto.ClientMessageDataUnionData32New([]uint32{uint32(d.atom("WM_DELETE_WINDOW")), 0, 0, 0, 0}),
	}
	testkit.Must(d.t, xproto.SendEventChecked(d.x, false, d.window, 0, string(request.Bytes())).Check())
	d.await("the program to exit", func() bool { return len(d.exited) > 0 })
	return <-d.exited
}

// find returns the bounds of the window's pixels that have exactly a colour.
func (d *desktop) find(c color.RGBA) (bounds image.Rectangle) {
	drawable := xproto.Drawable(d.window)
	size, err := xproto.GetGeometry(d.x, drawable).Reply()
	testkit.Must(d.t, err)
	shot, err := xproto.GetImage(d.x, xproto.ImageFormatZPixmap, drawable, 0, 0, size.Width, size.Height, 0xFFFFFF).Reply()
	testkit.Must(d.t, err)
	for i := 0; i < len(shot.Data); i += 4 {
		if shot.Data[i] == c.B && shot.Data[i+1] == c.G && shot.Data[i+2] == c.R {
			x, y := i/4%int(size.Width), i/4/int(size.Width)
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return bounds
}

func (d *desktop) pixel(x, y int16) color.RGBA {
	shot, err := xproto.GetImage(d.x, xproto.ImageFormatZPixmap, xproto.Drawable(d.window), x, y, 1, 1, 0xFFFFFF).Reply()
	testkit.Must(d.t, err)
	return color.RGBA{R: shot.Data[2], G: shot.Data[1], B: shot.Data[0]}
}

// awaitColor waits until a colour is on screen, or until it is not.
func (d *desktop) awaitColor(c color.RGBA, shown bool) (bounds image.Rectangle) {
	d.t.Helper()
	d.await(fmt.Sprint("the colour ", c, " to be shown: ", shown), func() bool {
		bounds = d.find(c)
		return bounds.Empty() != shown
	})
	return bounds
}
