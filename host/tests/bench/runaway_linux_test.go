package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/program"
)

// BenchmarkRunaways runs each runaway sample in a process of its own, at load and
// in each callback that a run makes, and reports the worst.
func BenchmarkRunaways(b *testing.B) {
	const maxTime, maxMiB = 2 * time.Second, 1024
	samples, _ := filepath.Glob(filepath.Join(testkit.Repository(), "host/internal/vm/testdata/limits/*.lua"))
	dir := b.TempDir()
	var longest time.Duration
	var largest int64
	for b.Loop() {
		for _, sample := range samples {
			source, err := os.ReadFile(sample)
			testkit.Must(b, err)
			for _, use := range []string{"runaway()", "init = runaway", "update = runaway", "snapshot = runaway", "autoplay = runaway"} {
				testkit.Write(b, filepath.Join(dir, "main.lua"),
					testkit.MainLua("function autoplay() end local function runaway()\n"+string(source)+"end "+use))
				command := exec.Command("windfall", "run", "--bot", "--ticks", "2", "--scripts", dir)
				start := time.Now()
				out, err := command.CombinedOutput()
				took := time.Since(start)
				mib := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10
				wasStopped := program.ExitCode(err) == 1 && strings.Contains(string(out), "windfall: main.lua:")
				if !wasStopped || took > maxTime || mib > maxMiB {
					b.Errorf("%s, %s: %v after %v and %d MiB: %s", sample, use, err, took, mib, out[max(len(out)-300, 0):])
				}
				longest = max(longest, took)
				largest = max(largest, mib)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(samples)), "samples")
	b.ReportMetric(longest.Seconds(), "worst-s")
	b.ReportMetric(float64(largest), "worst-MiB")
}
