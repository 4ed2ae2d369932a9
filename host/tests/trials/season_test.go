package trials

import (
	"maps"
	"slices"
	"strconv"
	"testing"

	"windfall/host/tests/internal/gametest"
)

// BenchmarkSeason compares whole seasons with those of the player who minds everything and buys well.
func BenchmarkSeason(b *testing.B) {
	good := trial{mode: "season"}.play(b, *seeds)
	wins := func(label string, tr trial) int {
		tr.mode = "season"
		n := tr.play(b, *seeds).wins()
		report("%s: won %d of %d", label, n, *seeds)
		return n
	}
	report("mindful, and buying well: won %d of %d", good.wins(), *seeds)
	if share := float64(good.wins()) / float64(*seeds); share < 0.3 || share > 0.6 {
		b.Error("it must win 30 to 60% of first years")
	}
	wantManyBuilds(b, good)

	if 10*wins("the fifth year", trial{setup: `tuning.practice = { year = 5 }`}) >= *seeds {
		b.Error("it must win under 10% of fifth years")
	}
	if good.wins() < 2*wins("buying at random", trial{buy: "random"}) {
		b.Error("buying well must win at least twice as often as buying at random")
	}
	if wins("buying nothing", trial{buy: "nothing"}) > 0 {
		b.Error("buying nothing must never win")
	}
	for _, load := range []string{"6", "8", "12", "13", "14", "16", "18", "20"} {
		if 2*good.wins() < 3*wins("always banking at "+load, trial{bank: load}) {
			b.Error("judgement must win at least 1.5 times as often as any fixed load")
		}
	}
}

func wantManyBuilds(b *testing.B, all outcomes) {
	const leastFamilies, mostShare = 4, 0.4
	families, perks := map[string]int{}, map[string]int{}
	for _, o := range all {
		if !o.HasWon {
			continue
		}
		families[o.Family]++
		for _, perk := range o.Perks {
			perks[perk]++
		}
	}
	report("wins by the build's largest family: %v", families)
	if len(families) < leastFamilies {
		b.Fatalf("at least %d families must win", leastFamilies)
	}
	commonest := slices.MaxFunc(slices.Sorted(maps.Keys(perks)), func(a, b string) int { return perks[a] - perks[b] })
	report("%d perks are in a win; the commonest, %s, is in %d of %d", len(perks), commonest, perks[commonest], all.wins())
	if float64(perks[commonest]) > mostShare*float64(all.wins()) {
		b.Errorf("no perk may be in more than %v of the wins", mostShare)
	}
}

// perkSituation is a build and a wave in which a perk should pay.
type perkSituation struct {
	// with is the rest of the build, as a Lua list's entries.
	with  string
	wave  int
	bank  string
	setup string
}

// situationFor was chosen on other seeds than those that are measured.
func situationFor(perk string) perkSituation {
	const usualWave = 7
	switch perk {
	case "punnet":
		return perkSituation{wave: usualWave, bank: "6"}
	case "brim", "gilded", "latch", "metronome", "till", "trapdoor":
		return perkSituation{wave: usualWave, with: `"punnet",`}
	case "clover":
		return perkSituation{wave: usualWave, with: `"rhythm",`}
	case "wide":
		return perkSituation{wave: usualWave, with: `"rhythm", "glass", "clean_sweep",`}
	case "tailwind":
		return perkSituation{wave: 3}
	case "gold_rush":
		return perkSituation{wave: usualWave, with: `"midas",`}
	case "weave", "daredevil":
		return perkSituation{wave: 11, with: `"bramble", "tightrope",`}
	case "safety_net":
		return perkSituation{wave: usualWave, bank: "20"}
	case "last_stand":
		return perkSituation{wave: usualWave, setup: `events.on("init", function() state.lives = 2 end)`}
	}
	return perkSituation{wave: usualWave}
}

// BenchmarkPerks plays the same single waves with each perk and without it. Sets are off, so a perk earns only by what it does.
func BenchmarkPerks(b *testing.B) {
	const leastGain = 0.05
	earnings := func(b *testing.B, s perkSituation, perk string) float64 {
		practice := `tuning.practice = { wave = ` + strconv.Itoa(s.wave) + `, points = 15000, perks = { ` + s.with + perk + ` } } `
		return trial{mode: "season", bank: s.bank, setup: oneWave + `tuning.perk_sets = {} ` + practice + s.setup}.play(b, *seeds/2).meanScore()
	}
	without := map[perkSituation]float64{}
	for _, perk := range gametest.NamesIn(b, "perks") {
		b.Run(perk, func(b *testing.B) {
			s := situationFor(perk)
			if without[s] == 0 {
				without[s] = earnings(b, s, "")
			}
			gain := earnings(b, s, strconv.Quote(perk))/without[s] - 1
			report("%-12s %+4.0f%% in wave %d with {%s}", perk, 100*gain, s.wave, s.with)
			if gain < leastGain {
				b.Errorf("%s must raise the earnings by %v", perk, leastGain)
			}
		})
	}
}
