package app

import (
	"strconv"
	"strings"
	"time"

	"windfall/host/internal/scene"
	"windfall/host/internal/text"
)

// The overlays' colours, as 0xRRGGBBAA.
const (
	cream = 0xFFF1D6FF
	gold  = 0xFFD04AFF
	muted = 0xD9B8C4FF
	alarm = 0xFF7A6BFF
	mint  = 0xA8E08AFF
	panel = 0x24112BEB
	veil  = 0x1A0C22A0
)

const (
	middleX = scene.Width / 2
	middleY = scene.Height / 2
)

// canvas gathers an overlay.
type canvas struct{ items []scene.Item }

func (c *canvas) box(left, top, w, h, corner float32, fill uint32) {
	c.items = append(c.items, scene.Box(left, top, w, h, corner, scene.Color(fill)))
}

func (c *canvas) label(s string, x, y, size float32, font scene.Font, align scene.Align, ink uint32) {
	c.items = append(c.items, scene.Label(s, x, y, size, font, align, scene.Color(ink)))
}

func (a *App) scene() scene.Scene {
	c := canvas{a.overlay[:0]}
	if progress := a.session.Progress(); progress.Finished {
		c.card("Game over", "Score "+strconv.FormatFloat(progress.Score, 'g', 14, 64), "Space or Enter: one more go")
	} else if a.session.Paused() && a.session.Fault() == nil {
		c.card("Paused", "", "Esc: resume      F5: restart      F3: stats")
	}
	if a.stats.visible {
		a.stats.draw(&c, a.session.Stats())
	}
	if trouble := a.Trouble(); trouble != nil {
		c.banner(a.headline(), trouble)
	} else if a.platform.Now().Before(a.notice.until) {
		c.toast(a.notice.text)
	}
	a.overlay = c.items
	view := a.session.Scene()
	view.Overlay = c.items
	return view
}

func (a *App) headline() string {
	switch {
	case !a.session.Started():
		return "The rules cannot start. Save a fix and the game begins."
	case a.session.Fault() != nil:
		return "Paused at the last good step. Save a fix to go on, or press F5 to restart."
	}
	return "This edit was not applied. The old rules play on."
}

func (c *canvas) card(title, detail, hint string) {
	height := float32(190)
	if detail != "" {
		height += 64
	}
	top := middleY - height/2
	c.box(0, 0, scene.Width, scene.Height, 0, veil)
	c.box(middleX-300, top, 600, height, 24, panel)
	c.label(title, middleX, top+68, 60, scene.Bold, scene.Center, cream)
	c.label(detail, middleX, top+142, 40, scene.Bold, scene.Center, gold)
	c.label(hint, middleX, top+height-46, 24, scene.Regular, scene.Center, muted)
}

// banner sits at the top, so the game stays playable under it.
func (c *canvas) banner(headline string, trouble error) {
	const size, columns, maxLines, lineHeight = 20, 100, 12, 26
	lines := text.Wrap(strings.ReplaceAll(text.Printable(trouble.Error()), "\t", " "), columns)
	lines = lines[:min(len(lines), maxLines)]
	height := float32(66 + lineHeight*len(lines))
	c.box(12, 12, scene.Width-24, height, 14, panel)
	c.box(22, 26, 5, height-28, 2, alarm)
	c.label(headline, 42, 40, 24, scene.Bold, scene.Left, alarm)
	for i, line := range lines {
		c.label(line, 42, float32(76+lineHeight*i), size, scene.Mono, scene.Left, cream)
	}
}

// notice is a line that shows for a moment.
type notice struct {
	text  string
	until time.Time
}

func (a *App) announce(s string) {
	a.notice = notice{text.Printable(s), a.platform.Now().Add(1500 * time.Millisecond)}
}

func (c *canvas) toast(s string) {
	const size, monoAdvance = 20, 0.6
	width := float32(len([]rune(s)))*size*monoAdvance + 40
	c.box(middleX-width/2, 104, width, 40, 20, panel)
	c.label(s, middleX, 124, size, scene.Mono, scene.Center, mint)
}
