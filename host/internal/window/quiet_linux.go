package window

import "golang.org/x/sys/unix"

// quietly runs probe with standard error shut. Wayland and ALSA write dozens of
// lines there about each device that they try and do not find.
func quietly(probe func()) {
	defer shutStderr()()
	probe()
}

func shutStderr() (reopen func()) {
	null, err := unix.Open("/dev/null", unix.O_WRONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return func() {}
	}
	defer unix.Close(null)
	original, err := unix.Dup(unix.Stderr)
	if err != nil {
		return func() {}
	}
	_ = unix.Dup2(null, unix.Stderr) // at worst, the noise gets through
	return func() {
		_ = unix.Dup2(original, unix.Stderr)
		unix.Close(original)
	}
}
