//go:build race

package vm

// slowdown is larger under the race detector, where ordinary scripts would run out of time.
const slowdown = 40
