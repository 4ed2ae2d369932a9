package app

import (
	"cmp"
	"errors"
	"fmt"

	"windfall/host/internal/notice"
	"windfall/host/internal/session"
	"windfall/host/internal/text"
)

// problems works out, afresh in each frame, what is wrong with the scripts on show.
// No screen keeps or clears a problem, so a fault stays in the banner for as long as it is not fixed.
type problems struct {
	app *App
	// reported is the problem that the log has last heard of.
	reported error
}

// problem is an error, and the banner that shows it.
type problem struct {
	err    error
	banner notice.Banner
}

func errorProblem(err error, headline string) *problem {
	return &problem{err, notice.Banner{Level: notice.Error, Headline: headline, Details: err.Error()}}
}

// shownError returns why the scripts on show cannot run, or nil.
func (p *problems) shownError() error {
	a := p.app
	if watched := findReplay(a); watched != nil {
		return watched.session.Fault()
	}
	return cmp.Or(a.edits.scriptsOfRun().refusal, a.session.Fault())
}

// current returns the problem that matters most, or nil.
func (p *problems) current() *problem {
	a := p.app
	if watched := findReplay(a); watched != nil {
		if fault := watched.shownFault(); fault != nil {
			return errorProblem(fault, "The replay cannot go on: its scripts fail here.")
		}
		return nil
	}
	if a.session.Fault() != nil {
		return p.faultInRun()
	}
	if refusal := a.edits.scriptsOfRun().refusal; refusal != nil {
		return errorProblem(refusal, p.refusalHeadline())
	}
	return p.faultToCome()
}

func (p *problems) faultInRun() *problem {
	a := p.app
	fault, refusal := a.session.Fault(), a.edits.scriptsOfRun().refusal
	where := "Paused at the last good step."
	if a.session.Run().InPast() {
		where = "This run goes on to a fault."
	}
	if refusal == nil {
		return errorProblem(fault, where+" Save a fix to go on, or press "+a.keys.ofCommand(restartCommand)+" to restart.")
	}
	both := errorProblem(refusal, where+" This edit was not applied, so the fault is not fixed.")
	if firstLine := text.FirstLine(fault.Error()); firstLine != text.FirstLine(refusal.Error()) {
		both.banner.Details = "The fault: " + firstLine + "\nThe edit:  " + both.banner.Details
	}
	return both
}

func (p *problems) refusalHeadline() string {
	a := p.app
	scripts := a.edits.scriptsOfRun()
	_, failedToStart := errors.AsType[startError](scripts.refusal)
	switch {
	case !hasRun(a) && a.mods.anyIsOn():
		return "The rules cannot start. Save a fix, or switch a mod off, and the game begins."
	case !hasRun(a):
		return "The rules cannot start. Save a fix and the game begins."
	case failedToStart && scripts.newest == scripts.lastGood:
		return "The rules could not start that run."
	}
	return "This edit was not applied. The old rules play on."
}

// faultToCome returns a fault that only a branch has met. The run has the scripts all the same.
func (p *problems) faultToCome() *problem {
	a := p.app
	warning := func(fault error, headline string) *problem {
		return &problem{fault, notice.Banner{Level: notice.Warning, Headline: headline, Details: fault.Error()}}
	}
	if preview := a.session.Preview(); preview != nil {
		if step, fault := preview.Fault(); fault != nil {
			seconds := float64(step) / session.StepsPerSecond
			return warning(fault, fmt.Sprintf("This edit was applied, but it will fail %.2f s from where your run stands.", seconds))
		}
	}
	if fault := a.screens.base().traits().copyFault; fault != nil {
		return warning(fault, "This copy of the run has failed. Your run has not.")
	}
	return nil
}

// report logs each problem once.
func (p *problems) report() {
	p.reportProfile()
	current := p.current()
	if current == nil {
		p.reported = nil
		return
	}
	if current.err == p.reported {
		return
	}
	p.reported = current.err
	if current.banner.Level == notice.Warning {
		// Without its headline, it would read as a fault of the run.
		p.log(notice.Warning, current.banner.Headline+"\n"+current.err.Error())
	} else {
		p.log(notice.Error, current.err.Error())
	}
}

// reportProfile tells of the problems with the player's files.
func (p *problems) reportProfile() {
	for _, problem := range p.app.profile.TakeProblems() {
		p.app.notices.AddBrief(notice.Warning, problem.Message, problem.Error())
	}
}

// log puts a notice in the console and, unless it is only news, on the terminal.
func (p *problems) log(level notice.Level, words string) {
	a := p.app
	a.panels.console.Add(a.screens.shownSession().Playhead().Tick(), words, level.Color())
	if level != notice.News {
		a.options.Report(errors.New(words))
	}
}
