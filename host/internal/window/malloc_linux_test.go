//go:build cgo

package window

import (
	"fmt"
	"os"
	"runtime"
	"testing"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/testkit"
)

func residentMiB(t *testing.T) int {
	sizes, err := os.ReadFile("/proc/self/statm")
	testkit.Must(t, err)
	var pages, resident int
	_, err = fmt.Sscan(string(sizes), &pages, &resident)
	testkit.Must(t, err)
	return resident * os.Getpagesize() >> 20
}

func TestLargeBlocksThatAreFreedGoBackToTheSystem(t *testing.T) {
	runtime.LockOSThread() // Each thread has a heap of its own.
	defer runtime.UnlockOSThread()
	returnFreedMemory()
	ofMiB := func(size int) *rl.Image { return rl.GenImageColor(1024, 256*size, rl.White) }
	rl.UnloadImage(ofMiB(24)) // By default, glibc would put all smaller blocks into its heap from now on.

	before := residentMiB(t)
	var images []*rl.Image
	for range 6 {
		images = append(images, ofMiB(8))
	}
	// The last stays, as a newer texture would.
	defer rl.UnloadImage(images[5])
	for _, image := range images[:5] {
		rl.UnloadImage(image)
	}
	if more := residentMiB(t) - before; more > 24 {
		t.Errorf("%d MiB more are resident, and only 8 are in use", more)
	}
}
