package host

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// BenchmarkSaveToEffect times the shipped game in the real window, from writing
// a module to the first step that runs under it.
func BenchmarkSaveToEffect(b *testing.B) {
	const target = 100 * time.Millisecond
	d := newDesktop(b)
	d.saveAll(appended(shipped(b), "main.lua", `
		local plain_update = update
		function update(dt) plain_update(dt) print(require "edited") end`))
	d.save("edited.lua", `return "ready"`)
	d.play("--bot", "--seed", "1", "--mode", "endless")
	d.awaitText(&d.stdout, "ready")

	var delays []time.Duration
	phase := rand.New(rand.NewPCG(1, 1))
	for b.Loop() {
		time.Sleep(time.Duration(50+phase.IntN(50)) * time.Millisecond)
		word, saved := fmt.Sprintf("edit %d.", len(delays)), time.Now()
		d.save("edited.lua", fmt.Sprintf("return %q", word))
		d.awaitText(&d.stdout, word)
		delays = append(delays, time.Since(saved))
	}
	slices.Sort(delays)
	p95 := delays[len(delays)*95/100]
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(p95.Seconds()*1000, "p95-ms")
	if p95 > target {
		b.Errorf("p95 is %v, and the target %v", p95, target)
	}
}
