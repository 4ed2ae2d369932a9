// Package check plays rules and mods with no window, and finds what would go
// wrong for a player: in a run, or in a reload, a rewind or a replay of it.
package check

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/savedata"
	"windfall/host/internal/share"
	"windfall/host/internal/vm"
)

// Options say how much to play.
type Options struct {
	// Seeds is how many, from FirstSeed on. They are dealt out among the modes, and each mode gets at least one.
	FirstSeed int64
	Seeds     int
	// Mode, unless it is empty, is the only one.
	Mode string
	// Ticks is the most steps of each run.
	Ticks   int
	BotOnly bool
	// OptionFlags set options of the rules, each as NAME=VALUE. Saved is the data that the first runs begin with.
	OptionFlags []string
	Saved       savedata.Set
	// Progress, if set, is told how many runs are done while some are left. Its calls never overlap.
	Progress func(done, total int)
}

// Report is what a check found. The same files and options give the same report, but for the time in Cost.
type Report struct {
	Findings []Finding `json:"findings"`
	// Hints do not fail a check, since the scripts may well be as they were meant.
	Hints []Finding `json:"hints,omitempty"`
	Runs  []Run     `json:"runs"`
	// Functions and Mods share out an average step, from the costliest.
	Functions []FunctionCost `json:"by_function,omitempty"`
	Mods      []ModCost      `json:"by_mod,omitempty"`
	// Cost is nil if no step ran.
	Cost *Cost `json:"cost"`
}

// Run describes a run that was played.
type Run struct {
	Seed int64  `json:"seed"`
	Mode string `json:"mode"`
	// Player is "bot" or "random".
	Player string `json:"player"`
	Ticks  int    `json:"ticks"`
	// Options has those that differ from their defaults, and Saved and ModsSaved the data that the run began with.
	Options   savedata.Value             `json:"options,omitempty"`
	Saved     savedata.Values            `json:"saved,omitempty"`
	ModsSaved map[string]savedata.Values `json:"mods_saved,omitempty"`
	// IsSecond is set if that data is what another run has left.
	IsSecond bool `json:"second,omitempty"`

	// setup has the options and the saved data.
	setup rules.Setup
}

const (
	botPlayer    = "bot"
	randomPlayer = "random"
)

// maxParallelRuns bounds the runs in memory.
const maxParallelRuns = 4

// Check fails only if ctx ends, or if the options ask for what the rules do not have.
func Check(ctx context.Context, reading pack.Reading, options Options) (Report, error) {
	report := Report{Findings: []Finding{}, Runs: []Run{}}
	if reading.Err != nil {
		report.add(Finding{Kind: Unreadable, Err: reading.Err})
		return report, nil
	}
	program := vm.Compile(reading.Scripts)
	for _, fault := range program.CompileFaults() {
		report.add(Finding{Kind: Fault, Err: fault})
	}
	var out rules.Output
	playtests, declared, err := plan(program, options, &out)
	if errors.Is(err, rules.ErrNoSuchMode) || errors.Is(err, rules.ErrWrongOption) {
		return report, err
	}
	if err != nil {
		report.add(faultFinding(err))
		report.add(warningFindings(program, out.Warnings, err)...)
	}
	report.add(warningFindings(program, rules.Proofread(program, declared), err)...)
	var profiles sharedProfile
	playAll(ctx, playtests, 0, &profiles, options.Progress)
	firstRuns := len(playtests)
	playtests = append(playtests, secondRuns(playtests, options.Ticks)...)
	playAll(ctx, playtests, firstRuns, &profiles, options.Progress)

	used := namesInSource(program)
	for _, p := range playtests {
		report.add(p.findings...)
		report.Runs = append(report.Runs, p.run)
		used.addAll(p.used)
	}
	for _, p := range playtests {
		report.add(p.divergenceFindings(report.Findings)...)
	}
	report.add(used.findings(program, reading.Assets)...)
	for i := range report.Findings {
		report.Findings[i].sources = share.SourcesOf(reading)
	}
	report.Cost = costOf(playtests)
	report.addBreakdown(profiles.profile.Breakdown(program))
	return report, ctx.Err()
}

// playAll plays the playtests from the index done on, a few at a time.
func playAll(ctx context.Context, playtests []*playtest, done int, profiles *sharedProfile, progress func(done, total int)) {
	var mutex sync.Mutex
	addDone := func(count int) {
		mutex.Lock()
		defer mutex.Unlock()
		done += count
		if progress != nil && done < len(playtests) {
			progress(done, len(playtests))
		}
	}
	left := playtests[done:]
	addDone(0)
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), maxParallelRuns))
	for _, p := range left {
		group.Go(func() error {
			p.execute(ctx, profiles)
			addDone(1)
			return nil
		})
	}
	_ = group.Wait() // What goes wrong in a run is a finding, and no error.
}
