package window

import "golang.org/x/sys/unix"

// withoutStderr runs action and discards its standard error. Wayland and ALSA write
// dozens of lines there about each device that they try and do not find.
func withoutStderr(action func()) {
	restore := discardStderr()
	defer restore()
	action()
}

func discardStderr() (restore func()) {
	null, err := unix.Open("/dev/null", unix.O_WRONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return func() {}
	}
	defer unix.Close(null)
	original, err := unix.Dup(unix.Stderr)
	if err != nil {
		return func() {}
	}
	_ = unix.Dup2(null, unix.Stderr) // If this fails, the lines are only printed as usual.
	return func() {
		_ = unix.Dup2(original, unix.Stderr)
		unix.Close(original)
	}
}
