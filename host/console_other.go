//go:build !windows

package host

// Only Windows opens a console for a double click, and closes it before an error can be read.

func leaveOwnConsole() bool { return false }

func alert(_, _ string) {}
