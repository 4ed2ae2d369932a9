package session

import (
	"time"

	"windfall/host/internal/text"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm/script"
)

// loopRest is how long a loop stays on its last tick, which is the one that the player wanted to see.
const loopRest = 400 * time.Millisecond

// Loop keeps a playhead going round a range of ticks, and plays that range again under other rules.
type Loop struct {
	playhead *Playhead
	steps    *timeline.LoopRange
	rested   time.Duration
}

// StartLoop loops that many steps before the tick on show. It returns nil if there are none.
func (p *Playhead) StartLoop(steps int) *Loop {
	p.session.UpdateHistory()
	looped := p.session.run.LoopRange(p.Tick(), steps)
	if looped == nil {
		return nil
	}
	p.activate()
	p.loop = &Loop{playhead: p, steps: looped}
	p.loop.restart()
	return p.loop
}

// End lets the playhead out of the loop, and drops a resimulation that is under way.
func (l *Loop) End() { l.playhead.loop = nil }

// Resimulate plays the loop's inputs under a program, over the next frames. A Resimulated event tells how that went.
// It does nothing if the loop shows those scripts already.
func (l *Loop) Resimulate(program *script.Program) {
	if !l.steps.Shows(program) {
		l.steps.Resimulate(program)
	}
}

// IsTryingEdit reports whether the loop still shows the scripts from before a save.
func (l *Loop) IsTryingEdit() bool { return l.steps.IsTryingEdit() }

// Trails returns the trails of the last resimulation, and where the one before it went differently.
func (l *Loop) Trails() (latest, old timeline.Trails) { return l.steps.Trails() }

func (l *Loop) restart() {
	from, _ := l.steps.Span()
	l.rested = 0
	l.playhead.Seek(from)
}

func (l *Loop) restAtEnd(elapsed time.Duration) {
	l.rested += elapsed
	if l.rested >= loopRest {
		l.restart()
	}
}

// workOnResimulation does a slice of the resimulation, and reports whether it has ended.
func (l *Loop) workOnResimulation() (ended bool) {
	var program *script.Program
	var refusal error
	l.playhead.session.await(func() { program, refusal = l.steps.Work() })
	if program == nil {
		return false
	}
	if refusal == nil {
		l.restart()
	}
	l.playhead.session.emitOutput(program, refusal)
	l.playhead.session.emit(Resimulated{program, refusal})
	l.emitPrinted()
	return true
}

// execute adds a statement at the tick on show. The playhead stays there.
func (l *Loop) execute(statement string) (err error) {
	tick := l.playhead.Tick()
	l.playhead.session.await(func() { err = l.steps.Execute(statement, tick) })
	l.emitPrinted()
	l.playhead.Seek(tick)
	return err
}

// emitPrinted gives the lines of the whole loop at once, since going round it is silent.
func (l *Loop) emitPrinted() {
	s := l.playhead.session
	printed := l.steps.TakePrinted()
	for _, line := range printed.Lines {
		s.emit(Printed{line.Text, line.Tick})
	}
	if printed.LeftOut > 0 {
		_, end := l.steps.Span()
		s.emit(Printed{"(" + text.Count(printed.LeftOut, "more line") + " of the loop left out)", end})
	}
}
