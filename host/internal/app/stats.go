package app

import (
	"fmt"
	"time"

	"windfall/host/internal/scene"
	"windfall/host/internal/session"
	"windfall/host/internal/ui"
	"windfall/loop"
)

const graphFrames, statsTop = 120, 170

// statsOverlay shows the scheduler at work.
type statsOverlay struct {
	visible bool
	// history is a ring, whose oldest sample is at next.
	history [graphFrames]sample
	next    int
}

type sample struct {
	frame loop.Frame
	inLua time.Duration
}

func (s *statsOverlay) record(frame loop.Frame, inLua time.Duration) {
	s.history[s.next] = sample{frame, inLua}
	s.next = (s.next + 1) % graphFrames
}

// back returns the sample of that many frames ago.
func (s *statsOverlay) back(frames int) sample {
	return s.history[(s.next+graphFrames-1-frames)%graphFrames]
}

func (s *statsOverlay) draw(c *ui.Canvas, top float32, totals loop.Stats) {
	const left, width, rowHeight = 12, 2*graphFrames + 32, 24
	latest := s.back(0)
	rows := [][2]string{
		{"fps", fmt.Sprintf("%.1f", totals.FPS)},
		{"steps a frame", fmt.Sprint(latest.frame.Steps)},
		{"alpha", fmt.Sprintf("%.2f", latest.frame.Alpha)},
		{"panics", fmt.Sprint(totals.Panics)},
		{"dropped", fmt.Sprintf("%.3f s", totals.Dropped.Seconds())},
		{"in Lua", fmt.Sprintf("%.2f ms", s.meanInLua().Seconds()*1000)},
	}
	graphTop := top + float32(24+rowHeight*len(rows))
	c.Box(left, top, width, graphTop-top+graphHeight+16, 14, ui.Panel)
	for i, row := range rows {
		y := top + float32(24+rowHeight*i)
		c.Label(row[0], left+16, y, 18, scene.Mono, scene.Left, ui.Muted)
		c.Label(row[1], left+width-16, y, 18, scene.Mono, scene.Right, ui.Cream)
	}
	s.drawGraph(c, left+16, graphTop+graphHeight)
}

// meanInLua averages over half a second or so: one frame's figure is unreadable.
func (s *statsOverlay) meanInLua() time.Duration {
	const frames = 30
	var total time.Duration
	for i := range frames {
		total += s.back(i).inLua
	}
	return total / frames
}

// The graph is three steps high, with a line at one step.
const (
	stepHeight  = 22
	graphHeight = 3 * stepHeight
)

func (s *statsOverlay) drawGraph(c *ui.Canvas, left, floor float32) {
	bar := func(x float32, d time.Duration, fill ui.Color) {
		height := min(float32(d.Seconds())*session.StepsPerSecond*stepHeight, graphHeight)
		c.Box(x, floor-height, 2, height, 0, fill)
	}
	for i := range graphFrames {
		x, sample := left+float32(2*i), s.back(graphFrames-1-i)
		if sample.frame.Steps > 2 {
			bar(x, sample.frame.Measured, ui.Alarm)
		} else {
			bar(x, sample.frame.Measured, ui.Mint)
		}
		bar(x, sample.inLua, ui.Gold)
	}
	c.Box(left, floor-stepHeight, 2*graphFrames, 1, 0, ui.Cream)
}
