package panel

import (
	"fmt"
	"time"

	"windfall/host/internal/session"
	"windfall/host/internal/ui"
	"windfall/loop"
)

const (
	statsLines  = 6
	graphFrames = 120
	// The graph is three steps high, with a line at one step.
	stepHeight  = 22
	graphHeight = 3 * stepHeight
	graphGap    = 6
)

// Stats shows the scheduler at work.
type Stats struct {
	// Profile returns the button that opens the profile.
	Profile func() ui.PaneButton

	// samples is a ring, whose oldest is at next.
	samples [graphFrames]sample
	next    int
}

type sample struct {
	frame loop.Frame
	inLua time.Duration
}

// Needs implements Panel.
func (s *Stats) Needs() Needs {
	return Needs{Side: Right, Height: ui.PaneHeight(statsLines) + graphHeight + graphGap + ui.PaneButtonHeight}
}

// Handle implements Panel.
func (s *Stats) Handle(ui.Gesture, ui.Rect) {}

// Record notes a frame, and the time that its steps took.
func (s *Stats) Record(frame loop.Frame, inLua time.Duration) {
	s.samples[s.next] = sample{frame, inLua}
	s.next = (s.next + 1) % graphFrames
}

func (s *Stats) framesAgo(frames int) sample {
	return s.samples[(s.next+graphFrames-1-frames)%graphFrames]
}

// Draw implements Panel.
func (s *Stats) Draw(v View) {
	const valueColumn = 15
	totals, latest := v.Session.Stats(), s.framesAgo(0).frame
	pane := v.pane("Stats")
	pane.Draw(v.Canvas, 0, 0)
	for i, line := range [statsLines]struct{ name, value string }{
		{"fps", fmt.Sprintf("%.1f", totals.FPS)},
		{"steps a frame", fmt.Sprint(latest.Steps)},
		{"alpha", fmt.Sprintf("%.2f", latest.Alpha)},
		{"panics", fmt.Sprint(totals.Panics)},
		{"dropped", fmt.Sprintf("%.3f s", totals.Dropped.Seconds())},
		{"in Lua", fmt.Sprintf("%.2f ms", s.meanInLua().Seconds()*1000)},
	} {
		pane.Write(v.Canvas, i, 0, line.name, ui.Muted)
		pane.Write(v.Canvas, i, valueColumn, line.value, ui.Cream)
	}
	foot := pane.Foot(0)
	s.drawGraph(v.Canvas, foot.Left, foot.Width, foot.Top-graphGap)
	v.Canvas.Buttons(foot, s.Profile())
}

// meanInLua averages over half a second or so, because one frame's figure changes too fast to read.
func (s *Stats) meanInLua() time.Duration {
	const frames = 30
	var total time.Duration
	for i := range frames {
		total += s.framesAgo(i).inLua
	}
	return total / frames
}

func (s *Stats) drawGraph(c *ui.Canvas, left, width, floor float32) {
	barWidth := width / graphFrames
	for i := range graphFrames {
		bar := func(length time.Duration, fill ui.Color) {
			height := min(float32(length.Seconds())*session.StepsPerSecond*stepHeight, graphHeight)
			c.Box(left+barWidth*float32(i), floor-height, barWidth, height, 0, fill)
		}
		sample := s.framesAgo(graphFrames - 1 - i)
		if sample.frame.Steps > 2 {
			bar(sample.frame.Measured, ui.Alarm)
		} else {
			bar(sample.frame.Measured, ui.Mint)
		}
		bar(sample.inLua, ui.Gold)
	}
	c.Box(left, floor-stepHeight, width, 1, 0, ui.Cream)
}
