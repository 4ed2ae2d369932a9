//go:build cgo

package window

/*
#include <malloc.h>

static void setThresholds(int ownMapping, int keptFree) {
#ifdef __GLIBC__
	mallopt(M_MMAP_THRESHOLD, ownMapping);
	mallopt(M_TRIM_THRESHOLD, keptFree);
#endif
}
*/
import "C"

// returnFreedMemory has malloc give each large block back to the system when that is freed.
// By default glibc stops doing so for blocks of up to 32 MiB, once it has seen one freed. Old
// framebuffers, textures and sounds would then stay resident, as holes between the small blocks.
func returnFreedMemory() {
	const largeBlock = 1 << 20
	// This much may stay free at the end of the heap, since a driver takes and frees small blocks in each frame.
	const keptFree = 8 << 20
	C.setThresholds(largeBlock, keptFree)
}
