package app

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"windfall/host/internal/scene"
	"windfall/host/internal/text"
	"windfall/host/internal/ui"
)

const (
	newsSpan    = 1500 * time.Millisecond
	warningSpan = 10 * time.Second

	// maxWarnings is how many show at once. The console has them all.
	maxWarnings = 3
	// underHUD is where notices and panes begin.
	underHUD = 96

	monoSize, monoLineHeight = 20, 26
)

// notices are lines that show for a while: the latest news, and every warning.
type notices struct {
	news     notice
	warnings []notice
}

type notice struct {
	text  string
	until time.Time
	// isAdvice is set for one about the scripts or assets, which the next save may mend.
	isAdvice bool
}

func (n *notices) dropAdvice() {
	n.warnings = slices.DeleteFunc(n.warnings, func(n notice) bool { return n.isAdvice })
}

func (a *App) announce(news string) {
	if shown := a.notices.news; news != shown.text || !a.platform.Now().Before(shown.until) {
		a.log(news, ui.Mint)
	}
	a.notices.news = notice{text: news, until: a.platform.Now().Add(newsSpan)}
}

func (a *App) report(err error, ink ui.Color) {
	a.options.Report(err)
	a.log(err.Error(), ink)
}

func (a *App) showProfileProblems() {
	for _, problem := range a.profile.TakeProblems() {
		a.report(problem, ui.Gold)
		a.notify(problem.Message)
	}
}

func (a *App) complain(err error) {
	a.report(err, ui.Gold)
	a.notify(err.Error())
}

func (a *App) advise(err error) {
	a.report(err, ui.Gold)
	a.notify(text.FirstLine(err.Error()))
	a.notices.warnings[len(a.notices.warnings)-1].isAdvice = true
}

// notify shows a warning, once however often it comes.
func (a *App) notify(warning string) {
	others := slices.DeleteFunc(a.notices.warnings, func(n notice) bool { return n.text == warning })
	a.notices.warnings = append(others[max(len(others)-maxWarnings+1, 0):], notice{text: warning, until: a.platform.Now().Add(warningSpan)})
}

// shownTrouble is what the banner is about, or nil.
func (a *App) shownTrouble() error {
	if v := a.viewer; v != nil && v.atEnd() {
		return cmp.Or(a.Trouble(), v.finalFault)
	}
	return a.Trouble()
}

// underBanner returns where the room under the HUD and the banner begins.
func (a *App) underBanner() float32 {
	if trouble := a.shownTrouble(); trouble != nil {
		return bannerHeight(bannerLines(trouble)) + 20
	}
	return underHUD
}

// drawNotices keeps to the top, so the game stays playable under them.
func (a *App) drawNotices(c *ui.Canvas) {
	now, top, trouble := a.platform.Now(), a.underBanner(), a.shownTrouble()
	if trouble != nil {
		banner(c, a.headline(), trouble)
	} else if a.showsTitle() {
		top = 16 // there is no HUD, but there is a logo
	}
	a.notices.warnings = slices.DeleteFunc(a.notices.warnings, func(n notice) bool { return !now.Before(n.until) })
	if below := a.underConsole(); below > 0 { // the console has the rest
		top = below
	} else {
		for _, warning := range a.notices.warnings {
			top = toast(c, top, warning.text, ui.Gold)
		}
		if news := a.notices.news; trouble == nil && now.Before(news.until) {
			top = toast(c, top, news.text, ui.Mint)
		}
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
	case !a.session.Started() && a.inMenu():
		return "The rules cannot start. Save a fix, or switch a mod off, and the game begins."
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

func bannerLines(trouble error) []string { return monoLines(trouble.Error(), 100) }

func bannerHeight(lines []string) float32 { return float32(66 + monoLineHeight*len(lines)) }

func banner(c *ui.Canvas, headline string, trouble error) {
	lines := bannerLines(trouble)
	height := bannerHeight(lines)
	c.Box(12, 12, scene.Width-24, height, 14, ui.Panel)
	c.Box(22, 26, 5, height-28, 2, ui.Alarm)
	c.Label(headline, 42, 40, 24, scene.Bold, scene.Left, ui.Alarm)
	for i, line := range lines {
		c.Label(line, 42, float32(76+monoLineHeight*i), monoSize, scene.Mono, scene.Left, ui.Cream)
	}
}

// toast returns where the next notice may begin.
func toast(c *ui.Canvas, top float32, s string, ink ui.Color) float32 {
	lines, columns := monoLines(s, 90), 0
	for _, line := range lines {
		columns = max(columns, utf8.RuneCountInString(line))
	}
	width, height := float32(columns)*monoSize*ui.MonoAdvance+40, float32(14+monoLineHeight*len(lines))
	c.Card(ui.MiddleX-width/2, top, width, height, 20)
	for i, line := range lines {
		c.Label(line, ui.MiddleX, top+float32(20+monoLineHeight*i), monoSize, scene.Mono, scene.Center, ink)
	}
	return top + height + 8
}
