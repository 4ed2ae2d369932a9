package ui

import (
	"slices"
	"testing"
)

func TestAPlotShowsOneOddTickOfALongRun(t *testing.T) {
	for _, ticks := range []int{10, 449, 216_000} {
		for _, odd := range []int{1, ticks / 3, ticks} {
			for _, kind := range []SampleKind{Level, Switch, Band} {
				plot := Plot{At: func(tick int) Sample {
					if tick == odd {
						return Sample{Kind: kind, Level: 1, IsNew: true}
					}
					return Sample{Kind: kind}
				}}
				columns, _ := plot.columns(0, ticks, 450)
				at := slices.IndexFunc(columns, func(c column) bool { return c.high == 1 || c.isOn || c.hasNewBand })
				if want := odd * 450 / ticks; at < want-1 || at > want {
					t.Errorf("of kind %d, tick %d of %d shows first in column %d, want %d", kind, odd, ticks, at, want)
				}
			}
		}
	}
}
