package vm_test

import (
	"slices"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/vmtest"
)

// BenchmarkGuards runs one update under every guard and on bare gopher-lua. The
// two alternate, so that both meet the same load on the machine.
func BenchmarkGuards(b *testing.B) {
	for _, scene := range []struct {
		name     string
		maxRatio float64
	}{{"rain", 1}, {"churn", 2}} {
		b.Run(scene.name, func(b *testing.B) {
			source := "state = {} " + readFile(b, "testdata/"+scene.name+".lua") + " init()"
			dt := lua.LNumber(1.0 / 60)
			guarded := vmtest.Run(1, "main.lua", source)
			bare := lua.NewState()
			defer bare.Close()
			testkit.Must(b, guarded.Err)
			testkit.Must(b, bare.DoString(source))
			guarded.SetTimeLimit(vm.MaxCallTime)

			timed := func(update func() error) float64 {
				start := time.Now()
				for range 20 {
					testkit.Must(b, update())
				}
				return time.Since(start).Seconds() * 1e3 / 20
			}
			var guardedMs, bareMs []float64
			for b.Loop() {
				guardedMs = append(guardedMs, timed(func() error {
					return guarded.Protect(func() error {
						guarded.Call(guarded.L.GetGlobal("update"), dt)
						return nil
					})
				}))
				bareMs = append(bareMs, timed(func() error {
					return bare.CallByParam(lua.P{Fn: bare.GetGlobal("update")}, dt)
				}))
			}
			ratio := median(guardedMs) / median(bareMs)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(guardedMs), "guarded-ms")
			b.ReportMetric(median(bareMs), "bare-ms")
			b.ReportMetric(ratio, "ratio")
			if ratio > scene.maxRatio {
				b.Errorf("the guards take the time to %.2f times that of bare gopher-lua, and %g is the most", ratio, scene.maxRatio)
			}
		})
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
