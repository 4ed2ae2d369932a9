//go:build !linux

package window

func quietly(probe func()) { probe() }
