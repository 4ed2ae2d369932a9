package check

import (
	"cmp"
	"maps"
	"math"
	"strings"
	"sync"

	"windfall/host/internal/rules"
	"windfall/host/internal/savedata"
	"windfall/host/internal/vm/script"
)

// plan lists the first runs of a check. It starts a run, to learn the modes and whether there is a bot.
func plan(program *script.Program, options Options, out *rules.Output) (playtests []*playtest, declared rules.Declaration, err error) {
	setup := rules.Setup{Seed: options.FirstSeed, Mode: options.Mode, Saved: options.Saved.String()}
	if setup.Mode == "" {
		setup.Mode = rules.DefaultMode
	}
	given, err := rules.ParseOptions(program, setup, options.OptionFlags)
	if err != nil {
		return nil, declared, err
	}
	setup.Options = given.String()
	game, first, err := rules.Start(program, setup, out)
	if err != nil {
		return nil, declared, err
	}
	declared = game.Rules().Declared()
	modes := []rules.Mode{{Name: game.Rules().Setup().Mode}}
	if options.Mode == "" && len(declared.Modes) > 0 {
		modes = declared.Modes
	}
	var players []string
	if game.HasAutoplay() || options.BotOnly {
		players = append(players, botPlayer)
	}
	if !options.BotOnly {
		players = append(players, randomPlayer)
	}
	var hugeStateLock sync.Mutex
	add := func(player string, turn int, chosen savedata.Set) {
		mode := modes[turn%len(modes)]
		run := Run{Seed: options.FirstSeed + int64(turn), Mode: mode.Name, Player: player}
		ticks := options.Ticks
		if mode.CheckShare > 0 {
			ticks = int(math.Ceil(float64(ticks) * mode.CheckShare))
		}
		p := newPlaytest(program, run.withOptions(declared, chosen).withSaved(options.Saved), ticks, &hugeStateLock)
		p.saved = first // Its size tells whether the playtest needs the lock from the start.
		playtests = append(playtests, p)
	}
	for _, player := range players {
		for turn := range max(options.Seeds, len(modes)) {
			add(player, turn, given)
		}
	}
	plainRuns := len(playtests)
	for turn, chosen := range otherOptions(declared, given) {
		for _, player := range players {
			add(player, turn, chosen)
		}
	}
	shareTicks(playtests[plainRuns:], options.Ticks)

	asked, err := game.CheckRuns()
	if err != nil {
		return nil, declared, err
	}
	for _, wanted := range asked {
		mode := cmp.Or(wanted.Mode, modes[0].Name)
		if options.Mode != "" && !strings.EqualFold(mode, modes[0].Name) {
			continue
		}
		run := Run{Seed: options.FirstSeed, Mode: mode, Player: players[0]}
		run = run.withOptions(declared, given).withSaved(options.Saved.Changed(maps.All(wanted.Saved)))
		p := newPlaytest(program, run, min(cmp.Or(wanted.Ticks, options.Ticks), options.Ticks), &hugeStateLock)
		p.saved = first
		p.isAskedFor = true
		playtests = append(playtests, p)
	}
	return playtests, declared, nil
}
