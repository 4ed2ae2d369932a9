//go:build !race

package vm

// slowdown is how many times longer than usual a call may take.
const slowdown = 1
