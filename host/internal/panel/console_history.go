package panel

// historyPlace is the place among the earlier lines that the arrows have reached.
type historyPlace struct {
	// stepsBack is 0 on the new line, and unfinished is what stood there when the arrows left it.
	stepsBack  int
	unfinished string
}

// step goes so many lines back, or forward if that is negative. It returns what the prompt should hold in place of current.
func (p *historyPlace) step(lines []string, back int, current string) string {
	if p.stepsBack == 0 {
		p.unfinished = current
	}
	p.stepsBack = min(max(p.stepsBack+back, 0), len(lines))
	if p.stepsBack == 0 {
		return p.unfinished
	}
	return lines[len(lines)-p.stepsBack]
}
