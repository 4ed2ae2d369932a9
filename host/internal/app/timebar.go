package app

import (
	"fmt"
	"math"
	"strings"

	"windfall/host/internal/input"
	"windfall/host/internal/session"
	"windfall/host/internal/ui"
)

// timebar returns the bar of the deck on show.
func (a *App) timebar() ui.Timebar {
	d := a.shownDeck()
	from, to := d.session.Span()
	bar := ui.Timebar{
		From: from, To: to, Position: d.session.Position(), Marks: d.marks(), Seek: d.session.Seek,
		Clock: clock(d.tick()) + " / " + clock(to), Hint: a.hint(),
		Close: ui.BarButton{Label: "Menu", Width: 68, Press: a.leaveTimeline},
		Buttons: []ui.BarButton{
			{Label: "Play", Width: 68, Press: a.playOn},
			{Label: "−1", Width: 44, Press: func() { a.stepTick(-1) }},
			{Label: "+1", Width: 44, Press: func() { a.stepTick(1) }},
			{Label: speedName(d.speed), Width: 60, Lit: d.speed != 0, Press: d.cycleSpeed},
			{Label: "Loop", Width: 64, Lit: d.looping, Press: a.toggleLoop},
		},
	}
	if a.viewer != nil {
		bar.Buttons = bar.Buttons[:len(bar.Buttons)-1]
		bar.Close.Label, bar.Close.Press = "Close", a.stopWatching
		if bar.Buttons[0].Press = a.viewer.togglePlay; d.rolling {
			bar.Buttons[0].Label = "Pause"
		}
	}
	return bar
}

// clock writes ticks as minutes and seconds. Hundredths tell any two ticks apart.
func clock(tick int) string {
	const rate = session.StepsPerSecond
	return fmt.Sprintf("%d:%02d.%02d", tick/rate/60, tick/rate%60, tick%rate*100/rate)
}

func speedName(speed int) string {
	if speed < 0 {
		return fmt.Sprint("×1/", 1<<-speed)
	}
	return fmt.Sprint("×", 1<<speed)
}

func (a *App) hint() string {
	d := a.shownDeck()
	if d.session.Behind() && !d.rolling && !d.rewinding {
		return fmt.Sprintf("Seeking… %.0f%%", 100*float64(d.session.Progress().Tick)/math.Max(d.session.Position(), 1))
	}
	if news := d.markedHere(); news != "" && !d.rolling && !d.rewinding && !a.inMenu() {
		return news
	}
	step, confirm, back, loop := "["+a.keyName(',')+"] ["+a.keyName('.')+"]", "Enter", "Esc", "F2"
	if a.deviceInUse() == input.Gamepad {
		step, confirm, back, loop = "LB RB", "A", "B", "Y"
	}
	var parts []string
	switch {
	case a.viewer != nil:
		parts = []string{confirm + " plays or pauses", "← → seek", step + " step", "↑ ↓ speed", back + " closes"}
	case d.rewinding && !d.open:
		parts = []string{"Let go to play on from here"}
	case d.looping && !d.rolling:
		parts = []string{loop + " goes on looping", step + " step", "Move to take over", back + " leaves"}
	case d.looping:
		parts = []string{"Save a script to replay this under the new rules", "Move to take over", "F6 F7 speed", back + " leaves"}
	case a.inMenu():
		parts = []string{"← → go through the run", step + " step", "F2 loops the last five seconds"}
	default:
		parts = []string{confirm + " plays on from here", "← → seek", step + " step", "↑ ↓ speed", loop + " loops", back + " menu"}
	}
	return strings.Join(parts, "     ·     ")
}

// markedHere says what the marks under the playhead are.
func (d *deck) markedHere() string {
	var news []string
	history := d.session.History()
	for _, fault := range history.Faults {
		if fault.Tick == d.tick() {
			news = []string{"Fault: " + fault.Message}
		}
	}
	if last := history.At(d.tick()).Edits - 1; last >= 0 && history.Edits[last].Tick == d.tick() {
		news = append(news, reloadNews(history.Edits[last].Paths()))
	}
	return strings.Join(news, "     ·     ")
}
