package timeline

import "windfall/host/internal/rules"

// docs/reference/console.md states these limits on a printout.
const (
	maxPrintoutLines = 1000
	maxPrintoutBytes = 1 << 20
)

// Printout is what the scripts printed on a branch. A nil one discards it.
type Printout struct {
	Lines []PrintedLine
	// LeftOut counts the lines that came after a limit was reached.
	LeftOut int

	bytes int
	out   rules.Output
}

// PrintedLine is a line, and the tick at which it came.
type PrintedLine struct {
	Tick int
	Text string
}

// output returns where the next step should print.
func (p *Printout) output() *rules.Output {
	if p == nil {
		return nil
	}
	return &p.out
}

// take keeps the lines of that step, and drops its sounds and warnings.
func (p *Printout) take(tick int) {
	if p == nil {
		return
	}
	for _, line := range p.out.Lines {
		if len(p.Lines) == maxPrintoutLines || p.bytes > maxPrintoutBytes {
			p.LeftOut++
			continue
		}
		p.Lines = append(p.Lines, PrintedLine{tick, line})
		p.bytes += len(line)
	}
	p.out = rules.Output{}
}
