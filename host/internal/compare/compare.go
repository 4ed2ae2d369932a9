// Package compare plays one seed and one timed sequence of inputs under each
// scheduler, on traces of frame times.
package compare

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"windfall/host/internal/rules"
	"windfall/host/internal/session"
	"windfall/host/internal/vm/script"
	"windfall/loop"
)

// maxParallelRuns bounds the runs that share the scripts' limit on memory.
const maxParallelRuns = 2

// Options say what to compare.
type Options struct {
	Setup  rules.Setup
	Traces []Trace
	Smooth bool
	// Bot insists on the rules' autoplay(). Without it, rules that have none get random input.
	Bot bool
	// Progress, if set, is told how many runs are done while some are left. Its calls never overlap.
	Progress func(done, total int)
}

// Report is the outcome. Its JSON names are part of the command line's contract.
type Report struct {
	Seed      int64  `json:"seed"`
	Mode      string `json:"mode"`
	Player    string `json:"player"`
	Smoothing bool   `json:"smoothing"`
	// CommonTick is the last that every run with a fixed step reaches, and Hash the reference's state there.
	CommonTick int    `json:"common_tick"`
	Hash       string `json:"hash"`
	// Runs has each scheduler in turn, for each trace in turn.
	Runs []Run `json:"runs"`
}

func schedulers() []string { return []string{"variable", "capped", "fixed"} }

// Compare plays a reference with no scheduler, and then its inputs under each scheduler and trace.
func Compare(ctx context.Context, program *script.Program, options Options) (Report, error) {
	fewest, most, err := stepsReached(options)
	if err != nil {
		return Report{}, err
	}
	ref, err := playReference(ctx, program, options, fewest, most+1)
	if err != nil {
		return Report{}, err
	}
	report := Report{
		Seed: ref.setup.Seed, Mode: ref.setup.Mode, Player: ref.player, Smoothing: options.Smooth,
		CommonTick: ref.commonTick, Hash: ref.hash,
	}
	runs, faults := playAll(ctx, program, ref, options)
	report.Runs = runs
	for i, fault := range faults {
		if fault != nil {
			return report, fmt.Errorf("%s, on the trace %s: %w", report.Runs[i].Scheduler, report.Runs[i].Trace, fault)
		}
	}
	return report, nil
}

// playAll plays a few runs at a time. It returns the fault of every run, so that
// the one that is reported does not depend on which run ends first.
func playAll(ctx context.Context, program *script.Program, ref *reference, options Options) (runs []Run, faults []error) {
	total := len(options.Traces) * len(schedulers())
	runs = make([]Run, total)
	faults = make([]error, total)

	var mutex sync.Mutex
	done := 0
	addDone := func(count int) {
		mutex.Lock()
		defer mutex.Unlock()
		done += count
		if options.Progress != nil && done < total {
			options.Progress(done, total)
		}
	}
	addDone(0)
	var group errgroup.Group
	group.SetLimit(maxParallelRuns)
	for i := range total {
		trace := options.Traces[i/len(schedulers())]
		scheduler := schedulers()[i%len(schedulers())]
		group.Go(func() error {
			runs[i], faults[i] = play(ctx, program, ref, trace, scheduler, options.Smooth)
			addDone(1)
			return nil
		})
	}
	_ = group.Wait() // The errors are in faults.
	return runs, faults
}

// stepsReached runs the schedulers with no game. It returns the fewest fixed steps
// that any of them takes, and the most time that any simulates, in steps.
func stepsReached(options Options) (fewest, most int, err error) {
	fewest = -1
	for _, trace := range options.Traces {
		for _, name := range schedulers() {
			config := session.Scheduler(name, options.Smooth)
			scheduler, err := loop.New(config, emptyGame{})
			if err != nil {
				return 0, 0, err
			}
			scheduler.Start()
			for _, frame := range trace.Measured {
				scheduler.Advance(frame)
			}
			stats := scheduler.Stats()
			most = max(most, tickAt(stats.Simulated.Seconds()*session.StepsPerSecond))
			hasFixedStep := config.Rate != 0
			if hasFixedStep && (fewest < 0 || stats.Steps < fewest) {
				fewest = stats.Steps
			}
		}
	}
	return fewest, most, nil
}

type emptyGame struct{}

func (emptyGame) Update(float64)    {}
func (emptyGame) Render(loop.Frame) {}
