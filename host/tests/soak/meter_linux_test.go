package soak

import (
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"runtime/pprof"
	"strings"
	"syscall"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"

	"windfall/host/internal/vm"
	"windfall/host/tests/internal/program"
)

// meterVariable names the folder in which the game notes what it uses.
const meterVariable = "SOAK_METER_DIR"

// These files get a line for each second, and one for each SIGUSR1.
const secondsFile, settledFile = "seconds.jsonl", "settled.jsonl"

// usage is what the game's process uses at one moment. Sizes are in MiB.
type usage struct {
	// Resident is the sum of Go, OutsideGo and the mapped files, which are mostly the code of the libraries.
	Resident, Go, OutsideGo float64
	// LiveInGo leaves out the ballast. LiveInC is what malloc has given out, touched or not.
	LiveInGo, LiveInC          float64
	Files, Threads, Goroutines float64
}

// meteredWindfall is the program, with a meter inside it if the soak asks for one.
func meteredWindfall() {
	if dir := os.Getenv(meterVariable); dir != "" {
		settle := make(chan os.Signal, 1)
		signal.Notify(settle, syscall.SIGUSR1)
		go meter(dir, settle)
	}
	program.Windfall()
}

func meter(dir string, settle <-chan os.Signal) {
	seconds, settled := must(os.Create(filepath.Join(dir, secondsFile))), must(os.Create(filepath.Join(dir, settledFile)))
	liveInC := mallocMeter()
	for profiles := 1; ; {
		file := seconds
		select {
		case <-time.After(time.Second):
		case <-settle:
			file = settled
			runtime.GC() // What a sync.Pool holds outlasts one collection.
			debug.FreeOSMemory()
			writeHeapProfile(filepath.Join(dir, fmt.Sprintf("heap%d.pprof", profiles)))
			profiles++
		}
		use := measureProcess()
		use.LiveInC = liveInC()
		must(fmt.Fprintf(file, "%s\n", must(json.Marshal(use))))
	}
}

// must ends the game if its meter fails, and so fails the soak.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func writeHeapProfile(path string) {
	file := must(os.Create(path))
	defer file.Close()
	must(0, pprof.WriteHeapProfile(file))
}

func mallocMeter() func() float64 {
	// This is glibc's struct mallinfo2.
	type info struct{ Arena, Ordblks, Smblks, Hblks, Hblkhd, Usmblks, Fsmblks, Uordblks, Fordblks, Keepcost uint64 }
	var mallinfo func() info
	purego.RegisterLibFunc(&mallinfo, purego.RTLD_DEFAULT, "mallinfo2")
	return func() float64 {
		now := mallinfo()
		return float64(now.Uordblks+now.Hblkhd) / (1 << 20)
	}
}

func measureProcess() usage {
	use := residentMemory()
	// Go keeps its records of the heap in mappings that look like any others.
	records := goMiB("/memory/classes/metadata/other:bytes", "/memory/classes/metadata/mspan/inuse:bytes",
		"/memory/classes/metadata/mspan/free:bytes", "/memory/classes/profiling/buckets:bytes", "/memory/classes/other:bytes")
	use.Go += records
	use.OutsideGo -= records
	use.LiveInGo = goMiB("/gc/heap/live:bytes") - vm.HeapBallast>>20
	use.Files = float64(len(must(os.ReadDir("/proc/self/fd"))))
	use.Threads = float64(len(must(os.ReadDir("/proc/self/task"))))
	use.Goroutines = float64(runtime.NumGoroutine())
	return use
}

func goMiB(names ...string) (sum float64) {
	for _, name := range names {
		sample := []metrics.Sample{{Name: name}}
		metrics.Read(sample)
		sum += float64(sample[0].Value.Uint64()) / (1 << 20)
	}
	return sum
}

// residentMemory tells Go's heap by its address. That is all in one piece, and terabytes away from other mappings.
func residentMemory() (use usage) {
	const reach = 16 << 30
	mappings := must(os.ReadFile("/proc/self/smaps"))
	inHeap := uint64(uintptr(unsafe.Pointer(&mappings[0])))
	var isGo bool
	for line := range strings.Lines(string(mappings)) {
		var start uint64
		var kiB float64
		name, rest, _ := strings.Cut(line, " ")
		switch {
		case strings.Contains(name, "-"):
			must(fmt.Sscanf(name, "%x-", &start))
			isGo = max(start, inHeap)-min(start, inHeap) < reach
		case name == "Rss:":
			must(fmt.Sscan(rest, &kiB))
			use.Resident += kiB / 1024
		case name == "Anonymous:" && isGo:
			must(fmt.Sscan(rest, &kiB))
			use.Go += kiB / 1024
		case name == "Anonymous:":
			must(fmt.Sscan(rest, &kiB))
			use.OutsideGo += kiB / 1024
		}
	}
	return use
}
