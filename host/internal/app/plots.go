package app

import (
	"fmt"
	"math"

	"windfall/host/internal/rules"
	"windfall/host/internal/timeline"
	"windfall/host/internal/ui"
)

// bottomBar returns what lies under the field and the panels: the plots of the watches, and the timeline's bar. Either may be missing, but not both.
func bottomBar(a *App) ui.Timebar {
	var bar ui.Timebar
	watches := a.watches.shown()
	if base := a.screens.base(); base.traits().hasTimebar {
		bar = base.timebar()
		a.clips.addToBar(&bar)
		if a.keyboard.holder != nil {
			// The keys that the usual hint names go to a panel now.
			bar.Hint = joinHints(base.traits().transport.describeTick(), a.keyboard.status())
		}
	} else {
		bar = barForPlots(a)
	}
	for _, watch := range watches {
		bar.Plots = append(bar.Plots, plotOf(a, watch))
	}
	return bar
}

// bottomBarHeight returns the height of bottomBar, without the cost of making the bar.
func bottomBarHeight(a *App) float32 {
	height := ui.PlotHeight * float32(len(a.watches.shown()))
	if a.screens.base().traits().hasTimebar {
		height += ui.TimebarHeight
	}
	return height
}

// barForPlots is for a screen that has no timeline. A click on a plot opens the timeline.
func barForPlots(a *App) ui.Timebar {
	playhead := a.screens.shownSession().Playhead()
	from, to := playhead.Span()
	seek := func(tick int) {
		if canMovePlayhead(a) {
			movePlayhead(a, func(t *transport) { t.seek(tick) })
		}
	}
	return ui.Timebar{OnlyPlots: true, From: from, To: to, Position: min(playhead.Position(), float64(to)), Seek: seek}
}

func plotOf(a *App, watch *timeline.Watch) ui.Plot {
	w := &a.watches
	value, hasFailed := describeWatch(watch, a.screens.shownSession().Playhead().Tick(), a.screens.isLive())
	return ui.Plot{
		Name: watch.Expression(), Value: value, HasFailed: hasFailed,
		IsChosen: watch == w.chosen && len(w.list) > 1,
		Choose:   func() { w.chosen = watch },
		At:       func(tick int) ui.Sample { return sampleOf(watch.At(tick), watch.At(max(tick-1, 0))) },
		Buttons: []ui.BarButton{
			{Label: "◄", Width: 40, Press: func() { w.goToChange(watch, backwards) }},
			{Label: "►", Width: 40, Press: func() { w.goToChange(watch, forwards) }},
			{Label: "First true", Width: 104, Press: func() { w.goToFirstTrue(watch) }},
			{Label: "×", Width: 36, Press: func() { w.remove(watch) }},
		},
	}
}

// describeWatch gives a watch's value at a tick. In play the history is a little behind, so the latest value stands in.
func describeWatch(watch *timeline.Watch, tick int, isLive bool) (words string, hasFailed bool) {
	for isLive && tick > 0 && watch.At(tick).Kind == rules.Unread {
		tick--
	}
	switch reading := watch.At(tick); {
	case reading.Kind == rules.Failed:
		return reading.Text, true
	case reading.Kind == rules.NumberValue && reading.Number != math.Trunc(reading.Number):
		return fmt.Sprintf("%.7g", reading.Number), false
	case reading.Kind != rules.Unread:
		return reading.String(), false
	case watch.Err() != nil:
		return watch.Err().Error(), true
	}
	return "Playing the run again…", false
}

func sampleOf(reading, before rules.Reading) ui.Sample {
	switch reading.Kind {
	case rules.Unread:
		return ui.Sample{Kind: ui.Unknown}
	case rules.NumberValue:
		return ui.Sample{Kind: ui.Level, Level: reading.Number}
	case rules.BooleanValue:
		return ui.Sample{Kind: ui.Switch, Level: reading.Number}
	case rules.OtherValue:
		return ui.Sample{Kind: ui.Band, IsNew: reading != before && before.Kind != rules.Unread}
	}
	return ui.Sample{Kind: ui.Gap}
}
