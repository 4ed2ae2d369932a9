package desktop

import (
	"os"
	"os/exec"
	"strings"

	"github.com/jezek/xgb/xproto"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/program"
)

// Play launches windfall on the desktop's rules, past the title screen.
func (d *Desktop) Play(flags ...string) {
	d.Launch("windfall", append([]string{"play", "--start", "--scripts", d.Scripts}, flags...)...)
	d.AwaitPlaced()
}

// AwaitPlaced waits until the game has given its window a place and a size, which would undo those of a test.
// The last thing that it sets is the least size.
func (d *Desktop) AwaitPlaced() {
	const minSizeFlag = 1 << 4 // This is PMinSize, in the first field of the ICCCM's WM_SIZE_HINTS.
	d.Await("the window's least size", func() bool {
		hints, err := xproto.GetProperty(d.X, false, d.Window, xproto.AtomWmNormalHints, xproto.AtomWmSizeHints, 0, 1).Reply()
		// A short run may be over already.
		return err != nil || len(hints.Value) > 0 && hints.Value[0]&minSizeFlag != 0
	})
}

// Launch starts a program, and returns once its window is up and has the keyboard.
func (d *Desktop) Launch(name string, args ...string) { d.LaunchTitled("Windfall", name, args...) }

// LaunchTitled is Launch for a window of another title.
func (d *Desktop) LaunchTitled(title, name string, args ...string) {
	d.Start(name, args...)
	d.Await("a window", func() bool {
		d.Window = d.Windows()[title]
		return d.Window != 0 && xproto.SetInputFocusChecked(d.X, xproto.InputFocusParent, d.Window, 0).Check() == nil
	})
}

// Start starts a program, which is killed when the test ends.
func (d *Desktop) Start(name string, args ...string) {
	command := d.command(name, args...)
	command.Stdout = &d.Stdout
	command.Stderr = &d.Stderr
	// Without this, a child that it leaves behind would hold its output open for ever.
	command.WaitDelay = timeout
	testkit.Must(d.T, command.Start())

	exited := make(chan int, 1)
	d.Process = command.Process
	d.Exited = exited
	go func() {
		exited <- program.ExitCode(command.Wait())
		close(exited)
	}()
	d.T.Cleanup(func() {
		command.Process.Kill()
		<-exited
		if strings.Contains(d.Stderr.String(), "DATA RACE") {
			d.T.Error(d.Stderr.String())
		}
	})
}

// Run runs a program that must succeed, and returns all that it printed. It needs no X server.
func (d *Desktop) Run(name string, args ...string) string {
	d.T.Helper()
	// The output goes to a file, because Wine's services would hold a pipe open.
	file, err := os.CreateTemp(d.T.TempDir(), "")
	testkit.Must(d.T, err)
	defer file.Close()
	command := d.command(name, args...)
	command.Stdout = file
	command.Stderr = file
	runErr := command.Run()
	out, err := os.ReadFile(file.Name())
	testkit.Must(d.T, err)
	if runErr != nil {
		d.T.Fatalf("%s %v: %v\n%s", name, args, runErr, out)
	}
	return string(out)
}

func (d *Desktop) command(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Dir = d.Dir
	command.Env = d.Env
	return command
}
