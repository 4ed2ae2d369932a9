package vm

import "time"

// docs/reference/lua.md states these limits. All but the last two stop a script at the
// same point on every machine.
const (
	// These two are for one call from the host.
	maxInstructions = 50_000_000
	maxPrintedBytes = 1 << 20

	maxCallDepth     = 20_000
	maxCallbackDepth = 200
	maxStackSlots    = 1 << 20
	maxStringLength  = 16 << 20
	maxPatternLength = 64 << 10

	// These catch the work that counting instructions misses.
	maxCallTime = 1500 * time.Millisecond
	maxLiveHeap = 320 << 20
	// The heap is the whole process's, so it has room for a run's history as well.
	hostHeap = 64 << 20
)

// HeapBallast is how many bytes the program allocates and never touches, so they take no real memory. Go collects
// garbage whenever the heap has doubled, and scripts would double a small heap several times a second.
const HeapBallast = 24 << 20
