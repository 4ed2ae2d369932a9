package app

import (
	"math"

	"windfall/host/internal/ghost"
	"windfall/host/internal/notice"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/number"
)

// shownRace returns the race that the field shows, or nil.
func shownRace(a *App) *ghost.Race {
	p := a.runs.practice
	if p == nil || p.hidesGhost || a.screens.shownSession() != a.session {
		return nil
	}
	return p.race
}

// followGhost is the ghost's part of a frame. It comes after the run has moved.
func followGhost(a *App) {
	p := a.runs.practice
	if p == nil || p.hidesGhost && !a.session.Progress().Finished {
		return
	}
	a.waiter.await(func() { p.race.Follow(a.session.Run(), a.session.Playhead().Tick()) })
	if problem := p.race.Problem(); problem != nil && !p.toldOfProblem {
		p.toldOfProblem = true
		a.notices.Add(notice.Warning, problem.Error())
	}
}

func toggleGhost(a *App) { a.runs.practice.hidesGhost = !a.runs.practice.hidesGhost }

// drawLead adds a small card at the field's left edge, under where games keep their own score.
func drawLead(c *ui.Canvas, standing ghost.Standing) {
	const left, top, height, padding, minWidth, maxWidth = 16, 150, 68, 16, 110, 300
	headline, ink := describeLead(standing)
	large := ui.Style{Size: 28, Ink: ink}
	caption := describeGhost(standing)
	small := ui.Style{Size: 18, Font: scene.Regular, Ink: ui.Cream}

	width := min(max(c.Width(headline, large), c.Width(caption, small), minWidth), maxWidth)
	middle := left + padding + width/2
	c.Box(left, top, width+2*padding, height, 16, ui.Panel.WithAlpha(0xDC))
	c.LabelWithin(width, headline, middle, top+24, large)
	c.LabelWithin(width, caption, middle, top+51, small)
}

// describeLead has a sign as well as a colour, for players who cannot tell green from red.
func describeLead(standing ghost.Standing) (string, ui.Color) {
	switch lead, isKnown := standing.Lead(); {
	case !isKnown:
		return "Race", ui.Cream
	case lead > 0:
		return "▲ +" + formatPoints(lead), ui.Mint
	case lead < 0:
		return "▼ −" + formatPoints(-lead), ui.Alarm
	}
	return "Tied", ui.Cream
}

func describeGhost(standing ghost.Standing) string {
	points := formatPoints(standing.Ghost.Points)
	switch {
	case standing.GhostHasEnded && standing.Ghost.IsKnown:
		return "Ghost ended on " + points
	case standing.GhostHasEnded:
		return "Ghost has ended"
	case standing.Ghost.IsKnown:
		return "Ghost " + points
	}
	return "Ghost is playing"
}

// verdict says how a finished run did against the ghost's last score.
func verdict(standing ghost.Standing) (string, ui.Color) {
	points := formatPoints(standing.Ghost.Points)
	switch lead, isKnown := standing.Lead(); {
	case !standing.GhostHasEnded:
		return "The ghost is still playing…", ui.Muted
	case !isKnown:
		return "The ghost's run ends without a score", ui.Muted
	case lead > 0:
		return "You beat the ghost's " + points + " by " + formatPoints(lead), ui.Mint
	case lead < 0:
		return "The ghost's " + points + " wins by " + formatPoints(-lead), ui.Alarm
	}
	return "A tie with the ghost", ui.Cream
}

// formatPoints keeps two decimals, since a score that grows with the time would otherwise have fourteen digits.
func formatPoints(points float64) string { return number.Format(math.Round(points*100) / 100) }
