//go:build !linux

package window

func withoutStderr(action func()) { action() }
