package app

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"windfall/host/internal/profile"
	"windfall/host/internal/scene"
	"windfall/host/internal/text"
	"windfall/host/internal/ui"
)

const (
	newsSpan    = 1500 * time.Millisecond
	warningSpan = 10 * time.Second

	monoSize, monoAdvance, monoLineHeight = 20, 0.6, 26
)

// notices are lines that show for a while: the latest news, and every warning.
type notices struct {
	news     notice
	warnings []notice
}

type notice struct {
	text  string
	until time.Time
}

func (a *App) announce(news string) {
	a.notices.news = notice{news, a.platform.Now().Add(newsSpan)}
}

func (a *App) warn(problem profile.Problem) {
	a.options.Report(problem)
	a.notify(problem.Message)
}

func (a *App) complain(err error) {
	a.options.Report(err)
	a.notify(err.Error())
}

// notify shows a warning, once however often it comes.
func (a *App) notify(warning string) {
	others := slices.DeleteFunc(a.notices.warnings, func(n notice) bool { return n.text == warning })
	a.notices.warnings = append(others, notice{warning, a.platform.Now().Add(warningSpan)})
}

// drawNotices keeps to the top, so the game stays playable under them.
func (a *App) drawNotices(c *ui.Canvas) {
	now, top := a.platform.Now(), float32(96)
	trouble := a.Trouble()
	if trouble != nil {
		top = banner(c, a.headline(), trouble)
	} else if a.showsTitle() {
		top = 16 // there is no HUD, but there is a logo
	}
	a.notices.warnings = slices.DeleteFunc(a.notices.warnings, func(n notice) bool { return !now.Before(n.until) })
	for _, warning := range a.notices.warnings {
		top = toast(c, top, warning.text, ui.Gold)
	}
	if news := a.notices.news; trouble == nil && now.Before(news.until) {
		top = toast(c, top, news.text, ui.Mint)
	}
	if status := a.status(); status != "" {
		toast(c, top, status, ui.Cream)
	}
}

// status is a notice that lasts as long as its cause.
func (a *App) status() string {
	switch {
	case a.viewer != nil:
		return a.viewer.caption()
	case a.deck.rewinding:
		return "◄◄ Rewind"
	case a.pausedAway() && a.session.Fault() == nil:
		return "Paused"
	case a.live() && a.deck.speed < 0:
		return "Slow motion " + speedName(a.deck.speed) + ". F7 is faster"
	}
	return ""
}

func (a *App) headline() string {
	switch {
	case a.viewer != nil:
		return "The replay cannot go on: its scripts fail here."
	case !a.session.Started():
		return "The rules cannot start. Save a fix and the game begins."
	case a.session.Fault() != nil:
		return "Paused at the last good step. Save a fix to go on, or press F5 to restart."
	case a.newest == a.running:
		return "The rules could not start that run."
	}
	return "This edit was not applied. The old rules play on."
}

func monoLines(s string, columns int) []string {
	const maxLines = 12
	lines := text.Wrap(strings.ReplaceAll(text.Printable(s), "\t", " "), columns)
	return lines[:min(len(lines), maxLines)]
}

// banner returns where the next notice may begin.
func banner(c *ui.Canvas, headline string, trouble error) float32 {
	lines := monoLines(trouble.Error(), 100)
	height := float32(66 + monoLineHeight*len(lines))
	c.Box(12, 12, scene.Width-24, height, 14, ui.Panel)
	c.Box(22, 26, 5, height-28, 2, ui.Alarm)
	c.Label(headline, 42, 40, 24, scene.Bold, scene.Left, ui.Alarm)
	for i, line := range lines {
		c.Label(line, 42, float32(76+monoLineHeight*i), monoSize, scene.Mono, scene.Left, ui.Cream)
	}
	return height + 20
}

// toast returns where the next notice may begin.
func toast(c *ui.Canvas, top float32, s string, ink ui.Color) float32 {
	lines, columns := monoLines(s, 90), 0
	for _, line := range lines {
		columns = max(columns, utf8.RuneCountInString(line))
	}
	width, height := float32(columns)*monoSize*monoAdvance+40, float32(14+monoLineHeight*len(lines))
	c.Card(ui.MiddleX-width/2, top, width, height, 20)
	for i, line := range lines {
		c.Label(line, ui.MiddleX, top+float32(20+monoLineHeight*i), monoSize, scene.Mono, scene.Center, ink)
	}
	return top + height + 8
}
