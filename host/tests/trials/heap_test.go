package trials

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"testing"
)

// scoresByLoad returns the mean score of banking at each of those loads, and the best of them.
func scoresByLoad(b *testing.B, tr trial, seeds int, loads ...int) (scores map[int]float64, best int) {
	scores = map[int]float64{}
	for _, load := range loads {
		tr.bank = strconv.Itoa(load)
		scores[load] = tr.play(b, seeds).meanScore()
		if scores[load] > scores[best] {
			best = load
		}
	}
	return scores, best
}

func describe(scores map[int]float64) (line string) {
	for _, load := range slices.Sorted(maps.Keys(scores)) {
		line += fmt.Sprintf("  %d: %.0f", load, scores[load])
	}
	return line
}

func BenchmarkGreedHasAPrice(b *testing.B) {
	const most = 0.8
	scores, best := scoresByLoad(b, trial{}, *seeds/2, 6, 8, 10, 12, 14, 16, 18, 20, 24)
	beyond, _ := scoresByLoad(b, trial{}, *seeds/2, best/2, 2*best)
	half, twice := beyond[best/2]/scores[best], beyond[2*best]/scores[best]
	report("harvest by load:%s\nthe best is %d; half of it scores %.0f%%, and twice it %.0f%%", describe(scores), best, 100*half, 100*twice)
	if half > most || twice > most {
		b.Errorf("half and twice the best load may score at most %v of it", most)
	}
}

func BenchmarkEachDeviceCarriesAHeap(b *testing.B) {
	const least = 0.85
	var scores []float64
	for _, device := range []string{"stick", "keys", "mouse"} {
		all := trial{device: device, bank: "16", setup: noDraft + endlessLife}.play(b, *seeds/2)
		topples := all.mean(func(o outcome) float64 { return float64(o.Topples) })
		banks := all.mean(func(o outcome) float64 { return float64(o.Banks) })
		report("%s, banking at 16: a mean score of %.0f, and %.0f%% of loads topple", device, all.meanScore(), 100*topples/(topples+banks))
		scores = append(scores, all.meanScore())
	}
	if slices.Min(scores) < least*slices.Max(scores) {
		b.Errorf("each device must score at least %v of the best", least)
	}
}

func BenchmarkTheBestLoadDependsOnTheBuild(b *testing.B) {
	const leastDifference = 4
	var bests []int
	for _, perks := range []string{`"punnet", "till", "latch"`, ``, `"deep", "ballast", "steeple"`} {
		tr := trial{mode: "season", setup: oneWave + `tuning.practice = { wave = 6, perks = { ` + perks + ` } }`}
		scores, best := scoresByLoad(b, tr, *seeds/2, 4, 6, 8, 12, 16, 20, 24, 28)
		report("wave 6 with {%s}:%s; the best is %d", perks, describe(scores), best)
		bests = append(bests, best)
	}
	if slices.Max(bests)-slices.Min(bests) < leastDifference {
		b.Errorf("the best loads must differ by at least %d", leastDifference)
	}
}
