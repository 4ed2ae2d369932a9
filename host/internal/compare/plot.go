package compare

import (
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strings"
)

// The plot has a row of two panels for each trace.
const (
	plotWidth    = 900
	headerHeight = 84
	rowHeight    = 112
	panelWidth   = 330
	panelHeight  = 76
	droppedLeft  = 150
	judderLeft   = 550
	// judderFrames is how many frames the right panel shows.
	judderFrames = 90
)

// Each scheduler has a colour and, for those who cannot tell colours apart, a stroke of its own.
func strokeOf(scheduler string) string {
	return map[string]string{
		"variable": `stroke="#c2410c" stroke-width="1"`,
		"capped":   `stroke="#0e9f8e" stroke-width="3.5" stroke-dasharray="2 4"`,
		"fixed":    `stroke="#3b2a8c" stroke-width="2"`,
	}[scheduler]
}

type plot struct{ strings.Builder }

// SVG draws, for each trace, the time that each scheduler drops and the judder of its frames.
func (r Report) SVG() string {
	var p plot
	height := headerHeight + rowHeight*len(r.Runs)/len(schedulers())
	fmt.Fprintf(&p, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" fill="#333">`+"\n", plotWidth, height)
	p.WriteString("<title>Dropped time and judder under each scheduler</title>\n" + `<rect width="100%" height="100%" fill="#fffdf8"/>` + "\n")
	for i, name := range schedulers() {
		x := droppedLeft + 130*float64(i)
		p.line(strokeOf(name), []point{{x, 22}, {x + 32, 22}})
		p.label(x+40, 27, 14, "start", name)
	}
	p.label(judderLeft, 27, 14, "start", r.describeSmoothing())
	p.label(droppedLeft, 62, 14, "start", "Time dropped so far")
	p.label(judderLeft, 62, 14, "start", "Judder: shown motion less true frame time")
	top := float64(headerHeight) - 6
	for runs := range slices.Chunk(r.Runs, len(schedulers())) {
		p.label(14, top+panelHeight/2+5, 14, "start", shortName(runs[0].Trace))
		p.dropped(runs, top)
		p.judder(runs, top)
		top += rowHeight
	}
	p.WriteString("</svg>\n")
	return p.String()
}

func shortName(trace string) string {
	if letters := []rune(oneLine(trace)); len(letters) > 13 {
		return "…" + string(letters[len(letters)-12:])
	}
	return oneLine(trace)
}

func (p *plot) dropped(runs []Run, top float64) {
	length, most := 1.0, 1.0
	for _, run := range runs {
		length = max(length, run.trueSeconds)
		most = max(most, math.Ceil(run.DroppedSeconds))
	}
	p.panel(droppedLeft, top, "0", fmt.Sprintf("%.0f s", most), "0", fmt.Sprintf("%.0f s", length))
	for _, run := range runs {
		points := slices.Compact(slices.Concat([]point{{}}, run.drops, []point{{run.trueSeconds, run.DroppedSeconds}}))
		for i, at := range points {
			points[i] = point{droppedLeft + panelWidth*at.x/length, top + panelHeight*(1-at.y/most)}
		}
		p.line(strokeOf(run.Scheduler), points)
	}
}

func (p *plot) judder(runs []Run, top float64) {
	most := 2.0
	for _, run := range runs {
		for _, judder := range run.firstJudders {
			most = max(most, math.Ceil(math.Abs(judder)*1000))
		}
	}
	p.panel(judderLeft, top, fmt.Sprintf("−%.0f ms", most), fmt.Sprintf("+%.0f ms", most), "after 1 s", fmt.Sprint(judderFrames, " frames"))
	for _, run := range runs {
		var points []point
		for i, judder := range run.firstJudders {
			points = append(points, point{judderLeft + panelWidth*float64(i)/(judderFrames-1), top + panelHeight/2*(1-judder*1000/most)})
		}
		p.line(strokeOf(run.Scheduler), points)
	}
}

type point struct{ x, y float64 }

// panel draws a frame, and what its edges stand for.
func (p *plot) panel(left, top float64, lowest, highest, first, last string) {
	fmt.Fprintf(p, `<rect x="%g" y="%g" width="%d" height="%d" fill="#f3eee4"/>`+"\n", left, top, panelWidth, panelHeight)
	p.label(left-6, top+10, 11, "end", highest)
	p.label(left-6, top+panelHeight, 11, "end", lowest)
	p.label(left, top+panelHeight+15, 11, "start", first)
	p.label(left+panelWidth, top+panelHeight+15, 11, "end", last)
}

func (p *plot) line(stroke string, points []point) {
	p.WriteString(`<polyline fill="none" stroke-linejoin="round" ` + stroke + ` points="`)
	for _, at := range points {
		fmt.Fprintf(p, "%.1f,%.1f ", at.x, at.y)
	}
	p.WriteString("\"/>\n")
}

func (p *plot) label(x, y float64, size int, anchor, words string) {
	fmt.Fprintf(p, `<text x="%g" y="%g" font-size="%d" text-anchor="%s">`, x, y, size, anchor)
	_ = xml.EscapeText(p, []byte(words)) // Writing to a Builder cannot fail.
	p.WriteString("</text>\n")
}
