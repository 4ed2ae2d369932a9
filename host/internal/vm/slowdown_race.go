//go:build race

package vm

// Under the race detector, honest scripts would run out of time.
const slowdown = 40
