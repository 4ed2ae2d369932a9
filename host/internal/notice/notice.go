// Package notice holds what the host tells the player in passing, and draws it over the field.
package notice

import (
	"slices"
	"time"

	"windfall/host/internal/text"
	"windfall/host/internal/ui"
)

// Level says how much a notice matters, and so how and for how long it shows.
type Level int

const (
	// News shows for a moment, in place of the news before it.
	News Level = iota
	// Warning shows for a while.
	Warning
	// ScriptWarning is a Warning about the scripts or the assets. It goes at the next save, which may have mended it.
	ScriptWarning
	// Error is only logged here. It lasts until it is mended, so it is shown in a Banner.
	Error
)

// Color returns the ink of a level's text.
func (l Level) Color() ui.Color {
	return [...]ui.Color{News: ui.Mint, Warning: ui.Gold, ScriptWarning: ui.Gold, Error: ui.Alarm}[l]
}

const (
	newsTime    = 1500 * time.Millisecond
	warningTime = 10 * time.Second
	// maxWarnings is how many show at once. The log has them all.
	maxWarnings = 4
)

// List is the notices that are on screen.
type List struct {
	Now func() time.Time
	// Log hears of every notice, with all of its text.
	Log func(level Level, text string)
	// FindLink makes the file and line in a notice open the editor.
	FindLink ui.LinkFinder

	news     notice
	warnings []notice
}

type notice struct {
	level Level
	text  string
	until time.Time
}

// Add shows a notice, and logs it.
func (l *List) Add(level Level, words string) {
	if level == ScriptWarning {
		// Its other lines quote the script, which is too much to hold over a game.
		l.AddBrief(level, text.FirstLine(words), words)
	} else {
		l.AddBrief(level, words, words)
	}
}

// AddBrief is Add for a notice that has fewer words on screen than in the log.
func (l *List) AddBrief(level Level, brief, full string) {
	now := l.Now()
	isOnScreen := level == News && brief == l.news.text && now.Before(l.news.until)
	if !isOnScreen {
		l.Log(level, full)
	}
	switch level {
	case News:
		l.news = notice{level, brief, now.Add(newsTime)}
	case Warning, ScriptWarning:
		others := slices.DeleteFunc(l.warnings, func(n notice) bool { return n.text == brief })
		others = others[max(len(others)-maxWarnings+1, 0):]
		l.warnings = append(others, notice{level, brief, now.Add(warningTime)})
	}
}

// Clear takes the notices of one level off the screen.
func (l *List) Clear(level Level) {
	if level == News {
		l.news = notice{}
	}
	l.warnings = slices.DeleteFunc(l.warnings, func(n notice) bool { return n.level == level })
}

// Warnings returns those that have not been cleared or pushed out, the newest first. Their time may be up.
func (l *List) Warnings() (texts []string) {
	for _, n := range slices.Backward(l.warnings) {
		texts = append(texts, n.text)
	}
	return texts
}

// Draw adds the notices whose time is not up, from a height down.
func (l *List) Draw(c *ui.Canvas, top float32) {
	now := l.Now()
	for _, n := range l.warnings {
		if now.Before(n.until) {
			top = n.draw(c, top, l.FindLink)
		}
	}
	if now.Before(l.news.until) {
		l.news.draw(c, top, l.FindLink)
	}
}
