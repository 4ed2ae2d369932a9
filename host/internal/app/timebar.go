package app

import (
	"fmt"

	"windfall/host/internal/replay"
	"windfall/host/internal/session"
	"windfall/host/internal/ui"
)

// timebar returns the parts of a bar that all screens share. Its hint is empty unless there is something to say of this tick.
func (t *transport) timebar(play ui.BarButton) ui.Timebar {
	from, to := t.playhead.Span()
	return ui.Timebar{
		From: from, To: to, Position: t.playhead.Position(), Marks: t.marks(), Seek: t.seek,
		Clock: clock(t.playhead.Tick()) + " / " + clock(to),
		Hint:  t.describeTick(),
		Buttons: []ui.BarButton{
			play,
			{Label: "−1", Width: 44, Press: func() { t.step(backwards) }},
			{Label: "+1", Width: 44, Press: func() { t.step(forwards) }},
			{Label: t.speed.String(), Width: 60, Lit: !t.speed.isNormal(), Press: t.speed.cycle},
		},
	}
}

// runTimebar returns the bar of the player's run.
func runTimebar(a *App, t *transport) ui.Timebar {
	bar := t.timebar(ui.BarButton{Label: "Play", Width: 68, Press: a.runs.playOn})
	isLooping := is[*loopScreen](a.screens.base())
	bar.Buttons = append(bar.Buttons, ui.BarButton{Label: "Loop", Width: 64, Lit: isLooping, Press: func() { toggleLoop(a) }})
	bar.Close = ui.BarButton{Label: "Menu", Width: 68, Press: a.runs.showMenu}
	return bar
}

// transportHints names the keys that work any timeline.
func transportHints(a *App) string {
	return joinHints(
		a.keys.ofCommands(seekBackCommand, seekOnCommand)+" seek",
		a.keys.ofCommands(stepBackCommand, stepOnCommand)+" step",
		a.keys.ofCommands(fasterCommand, slowerCommand)+" speed",
	)
}

// describeTick says how far a long seek has got, or what the marks under a playhead that stands still are.
func (t *transport) describeTick() string {
	if t.direction != still {
		return ""
	}
	if t.playhead.Seeking() {
		return fmt.Sprintf("Seeking… %.0f%%", 100*float64(t.session.Progress().Tick)/max(t.playhead.Position(), 1))
	}
	history, tick := t.session.Run().History(), t.playhead.Tick()
	var fault, reload string
	for _, f := range history.Faults {
		if f.Tick == tick {
			fault = "Fault: " + f.Message
		}
	}
	if last := history.At(tick).Edits - 1; last >= 0 && history.Edits[last].Tick == tick {
		reload = describeEdit(history.Edits[last])
	}
	return joinHints(fault, reload)
}

func describeEdit(edit replay.Edit) string {
	if edit.IsStatement() {
		return "Console: " + edit.Statement
	}
	return reloadNews(edit.Paths())
}

// clock writes ticks as minutes and seconds. Hundredths tell any two ticks apart.
func clock(tick int) string {
	const rate = session.StepsPerSecond
	seconds := tick / rate
	return fmt.Sprintf("%d:%02d.%02d", seconds/60, seconds%60, tick%rate*100/rate)
}
