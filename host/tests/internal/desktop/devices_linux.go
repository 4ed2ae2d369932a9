package desktop

import (
	"fmt"
	"strings"
	"syscall"

	"windfall/host/internal/testkit"
)

// AtOnce is Xdotool while the program stands still, so that all the input comes between two of its polls.
func (d *Desktop) AtOnce(script string) {
	d.T.Helper()
	testkit.Must(d.T, d.Process.Signal(syscall.SIGSTOP))
	d.Xdotool(strings.Fields(script)...)
	testkit.Must(d.T, d.Process.Signal(syscall.SIGCONT))
}

// WantEveryEvent launches print-events of the window tests, and checks that it hears all that
// raylib alone would lose or keep held. Num Lock is on before it starts.
func (d *Desktop) WantEveryEvent(name string, args ...string) {
	d.T.Helper()
	d.Xdotool("key", "Num_Lock")
	d.Launch(name, args...)
	d.AwaitText(&d.Stdout, "ready")
	want := func(script, ending string) {
		d.T.Helper()
		d.Stdout.Reset()
		d.AtOnce(script + " key End")
		d.AwaitText(&d.Stdout, "\n")
		if got := strings.TrimSpace(d.Stdout.String()); !strings.HasSuffix(got, ending) {
			d.T.Errorf("after %s\n got %s\nwant %s", script, got, ending)
		}
	}
	moveTo := func(x, y int) string { return fmt.Sprintf(" mousemove --window %d %d %d ", d.Window, x, y) }

	// Of the lock keys only the holding is checked, since Wine makes up presses to keep its locks in step with X11's.
	want("", "held []")
	want(moveTo(100, 200)+"click --delay 0 1"+moveTo(300, 400)+"click --delay 0 1"+moveTo(500, 600),
		"pressed [Left click Left click] at [100,200 300,400], wheel 0, held []")
	want("click --delay 0 3 click --delay 0 2 click --delay 0 8 mousedown 9",
		"pressed [Right click Middle click Mouse 4 Mouse 5] at [500,600 500,600 500,600 500,600], wheel 0, held [Mouse 5]")
	want("mouseup 9 click --delay 0 --repeat 20 4 click --delay 0 --repeat 3 5", "pressed [] at [], wheel 17, held []")
	// Each lock is switched both on and off.
	for range 2 {
		want("keydown Caps_Lock keydown Num_Lock", "held [Caps Lock Num Lock]")
		want("keyup Caps_Lock keyup Num_Lock", "held []")
	}
	d.Xdotool("key", "Num_Lock")
}
