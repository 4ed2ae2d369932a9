package app

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"windfall/host/internal/rules"
	"windfall/host/internal/session"
	"windfall/host/internal/text"
	"windfall/host/internal/timeline"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/trace"
)

// consolePrompt runs what is typed into the console.
type consolePrompt struct{ app *App }

// offerLine puts a line such as "state.lives = 3" on the prompt, and gives the console the keyboard.
func (p consolePrompt) offerLine(line string) {
	panels := p.app.panels
	panels.console.SetLine(line)
	p.app.keyboard.giveTo(panels.dock.SlotOf(panels.console))
}

// History implements panel.Interpreter.
func (p consolePrompt) History() []string { return p.app.profile.ConsoleLines() }

// Complete implements panel.Interpreter.
func (p consolePrompt) Complete(line string) (begun string, names []string) {
	if run := p.app.screens.shownSession().Run(); run != nil {
		return run.Complete(line)
	}
	return "", nil
}

const consoleHelp = `state.lives            Gives a value at the tick on show
state.lives = 5        Changes the run, which then counts as practice
= f()                  Gives what a call returns, and drops what it changes
watch state.score      Plots a value over the whole run. [ and ] go to changes
when state.lives < 2   Goes to the tick where that is first true
why state.lives        Goes to the tick and the line that last changed it
unwatch, clear         Remove the plots, and empty the console`

// Enter implements panel.Interpreter.
func (p consolePrompt) Enter(line string) {
	a := p.app
	console := a.panels.console
	console.Echo(a.screens.shownSession().Playhead().Tick(), line)
	a.profile.AddConsoleLine(line)

	word, rest, _ := strings.Cut(line, " ")
	rest = strings.TrimSpace(rest)
	var err error
	switch {
	case line == "help":
		console.Reply(consoleHelp, ui.Cream)
	case line == "clear":
		console.Clear()
	case a.screens.shownSession().Run() == nil:
		err = errors.New("there is no run to ask, since the scripts have not started")
	case word == "watch":
		err = a.watches.add(rest)
	case word == "when":
		err = a.watches.addAndFindTrue(rest)
	case word == "unwatch":
		err = a.watches.removeNamed(rest)
	case word == "why":
		err = p.askWhy(rest)
	default:
		err = p.runLua(line)
	}
	if err != nil {
		console.Reply(describeMistake(err), ui.Alarm)
	}
}

func (p consolePrompt) askWhy(source string) error {
	path, err := trace.ParsePath(source)
	if err != nil {
		return err
	}
	panels := p.app.panels
	panels.show(panels.tree)
	panels.tree.Reveal(path)
	p.app.inquiry.ask(path)
	return nil
}

func (p consolePrompt) runLua(source string) error {
	a := p.app
	line, err := rules.ParseLine(source)
	if err != nil {
		return err
	}
	shown := a.screens.shownSession()
	reply, err := shown.Enter(line)
	a.stepper.deliver(shown.TakeEvents())
	if err != nil {
		return err
	}
	if reply.Effect == session.Recorded || reply.Effect == session.Shown {
		p.showChange(reply.Effect)
	}
	if len(reply.Values) > 0 {
		a.panels.console.Reply(strings.Join(reply.Values, ",  "), ui.Cream)
	}
	if reply.Suggestion != "" {
		a.panels.console.Reply("Nothing has that name now"+reply.Suggestion, ui.Muted)
	}
	if len(reply.Forgotten) > 0 {
		p.tellOfForgotten(reply.Forgotten)
	}
	if news := p.describeEffect(line, reply); news != "" {
		a.panels.console.Reply(news, ui.Mint)
	}
	return nil
}

// showChange closes the pause menu, as a save does, so that the change can be seen.
func (p consolePrompt) showChange(effect session.Effect) {
	screens := &p.app.screens
	if screens.top().traits().closesOnSave {
		openStandby(p.app)
	}
	// A replay that played on would drop the change before anyone had seen it.
	if t := screens.base().traits().transport; t != nil && effect == session.Shown {
		t.direction = still
	}
}

func (p consolePrompt) describeEffect(line *rules.Line, reply session.Reply) string {
	screens := &p.app.screens
	switch {
	case reply.Effect == session.Dropped:
		return "That was a question, so what it changed is dropped"
	case reply.Effect == session.Shown && screens.shownSession() != screens.session:
		return "Changed until the playhead moves. The replay stays as it was recorded"
	case reply.Effect == session.Shown:
		return "Changed. Play on from here to keep that; moving the playhead drops it"
	case reply.Effect == session.Recorded && !screens.hasPlayersRun():
		return "Changed, in the demo"
	case reply.Effect == session.Recorded:
		return "Changed. This run is practice now, and saves no more data"
	case !line.IsExpression && len(reply.Forgotten) == 0 && len(reply.Values) == 0:
		return "That changed nothing in state"
	}
	return ""
}

// tellOfForgotten opens the slider of the first path that has one, since that is the way to change it for good.
func (p consolePrompt) tellOfForgotten(paths []string) {
	panels := p.app.panels
	advice := "Keep it in state, or edit the script"
	if slices.ContainsFunc(paths, p.app.tuner.reveal) {
		advice = "Drag its slider, which is open now, to change it in the script"
	}
	names := text.Shorten(strings.Join(paths, ", "), 2*maxNewsLength)
	panels.console.Reply(fmt.Sprintf("Not changed: %s. It is outside state, so a rewind would forget it. %s", names, advice), ui.Gold)
}

// describeMistake does not quote a typed line, which stands just above.
func describeMistake(err error) string {
	if next, ok := errors.AsType[timeline.NextStepError](err); ok {
		return "Nothing was changed, since a step after that would fail:\n" + next.Error()
	}
	if fault, ok := errors.AsType[*script.Fault](err); ok && fault.File == rules.ConsoleFile {
		return fault.Message
	}
	return err.Error()
}
