//go:build !linux || !cgo

package window

func returnFreedMemory() {}
