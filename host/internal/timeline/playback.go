package timeline

import (
	"windfall/host/internal/input"
	"windfall/host/internal/replay"
)

// playback plays a list of inputs on a branch, a slice at a time, and notes where everything goes.
type playback struct {
	branch *Branch
	// inputs are those still to play.
	inputs []input.Step
	// statements are those still to run, each at its tick.
	statements []replay.Edit
	trails     Trails
	// printed gathers what the scripts print, unless it is nil.
	printed *Printout

	done bool
	// fault is why it ended early, if it did.
	fault error
}

// work plays for one slice.
func (p *playback) work() {
	limit := p.branch.follower.work + workPerSlice
	for !p.done && p.branch.follower.work < limit {
		p.fault = p.playNext()
		p.done = p.done || p.fault != nil
	}
}

// freeVM lets the branch's VM go. The playback can still go on.
func (p *playback) freeVM() {
	if err := p.branch.freeVM(); err != nil && !p.done {
		p.done = true
		p.fault = err
	}
}

func (p *playback) playNext() error {
	if len(p.statements) > 0 && p.statements[0].Tick == p.branch.Progress().Tick && !p.branch.Progress().Finished {
		statement := p.statements[0].Statement
		p.statements = p.statements[1:]
		return p.branch.Execute(statement)
	}
	if len(p.inputs) == 0 || p.branch.Progress().Finished {
		p.done = true
		// A state that cannot be saved is a fault too, and only saving it tells.
		return p.branch.checkpoint()
	}
	if err := p.branch.step(Step{p.inputs[0], FixedDT}, p.printed.output()); err != nil {
		return err
	}
	p.printed.take(p.branch.Progress().Tick)
	p.inputs = p.inputs[1:]
	p.trails.add(p.branch.Progress().Tick, p.branch.follower.sim.items)
	return nil
}
